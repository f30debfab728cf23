//! Writes a run for Posthoc, with one id for each node of the tree.

use std::io::{BufWriter, Write};

use serde_json::{Value, json};

use crate::Result;
use crate::event::{Details, Event, NodeId, Side};
use crate::format::{Form, settings};
use crate::map::{LandmarkId, Map, Position};
use crate::run::{Node, Run};

/// A drawing other than a grid is this many times as wide as its markers' size.
const SPAN: f64 = 100.0;

pub fn write(run: &Run, out: &mut dyn Write, form: Form) -> Result<()> {
    let out = BufWriter::with_capacity(1 << 16, out);
    let mut export =
        Export { run, out, yaml: form == Form::PosthocYaml, size: marker_size(run), first: true };
    export.head()?;
    let header = run.header();
    let node_at = |at: LandmarkId| run.nodes_at(at).first().map(|&node| run.node(node));
    let found = run.bests().last().map(|best| run.node(best.node));
    for (kind, at) in header
        .start
        .iter()
        .map(|&at| ("source", at))
        .chain(header.goals.iter().map(|&at| ("destination", at)))
    {
        let node =
            found.filter(|node| kind == "destination" && node.at() == at).or_else(|| node_at(at));
        let id = node.map_or(format!("{kind} {}", run.name(at)), id);
        export.event(export.keys(kind, id, at))?;
    }
    for step in 0..=run.step_count() {
        export.step(step)?;
    }
    if let Some(end) = run.end() {
        let stated = end.path.as_deref().and_then(|path| run.find_path(path));
        let mut keys = match stated.or(found) {
            Some(node) => export.node_keys("end", node),
            None => object(json!({ "type": "end", "id": "end" })),
        };
        keys.insert("outcome".into(), json!(end.outcome));
        let names = |path: &[LandmarkId]| path.iter().map(|&at| json!(run.name(at))).collect();
        keys.extend(end.path.as_deref().map(|path| ("path".into(), names(path))));
        keys.extend(end.cost.map(|cost| ("cost".into(), json!(cost))));
        export.event(keys)?;
    }
    export.tail()
}

/// Never a number: Posthoc loses a node whose id is 0.
fn id(node: Node<'_>) -> String {
    format!("n{}", node.id())
}

fn object(value: Value) -> Details {
    serde_json::from_value(value).unwrap_or_default()
}

/// With y downward.
fn point(run: &Run, at: LandmarkId) -> Option<(f64, f64)> {
    let flip = |it: Position| (it.x, 0.0 - it.y);
    match (run.own_landmark(at), run.map().and_then(Map::grid)) {
        (Some(landmark), _) => landmark.position.map(flip),
        (None, Some(grid)) => Some(grid.xy(at)).map(|(x, y)| (x.into(), y.into())),
        (None, None) => run.map()?.graph()?.landmarks()[at.index()].position.map(flip),
    }
}

/// The size of a landmark's marker; none if some node has no position.
fn marker_size(run: &Run) -> Option<f64> {
    let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
    for node in run.nodes() {
        let (x, y) = point(run, node.at())?;
        (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
    }
    Some((high[0] - low[0]).max(high[1] - low[1]) / SPAN).map(|it| if it > 0.0 { it } else { 1.0 })
}

struct Export<'a, W> {
    run: &'a Run,
    out: W,
    yaml: bool,
    size: Option<f64>,
    first: bool,
}

impl<W: Write> Export<'_, W> {
    fn on_cells(&self) -> bool {
        self.run.map().is_some_and(|map| map.grid().is_some())
    }

    fn head(&mut self) -> Result<()> {
        let fill = "${{ color[$.type] ?? '#b0b0b0' }}";
        // Our own types leave every landmark the colour that it has.
        let alpha =
            "${{ ['skipping', 'sides-meeting', 'round-starting'].includes($.type) ? 0 : 1 }}";
        let (x, y) = ("${{ $.x }}", "${{ $.y }}");
        let mut rules = settings::write(self.run.header());
        // Values are exact only on their own map, which is left out.
        rules.retain(|key, _| key != "decimals");
        let mut keys = object(json!({ "version": "1.4.0", "searchreel_rules": rules }));
        if self.on_cells() {
            let cell = json!({ "$": "rect", "x": x, "y": y, "width": 1, "height": 1, "fill": fill, "alpha": alpha });
            let pivot = json!({ "x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1 });
            keys.extend(object(json!({ "views": { "main": [cell] }, "pivot": pivot })));
        } else if let Some(size) = self.size {
            let from = json!({ "x": "${{ $.px ?? $.x }}", "y": "${{ $.py ?? $.y }}" });
            let line = json!({ "$": "path", "points": [from, { "x": x, "y": y }], "line-width": size / 2.0, "fill": fill, "alpha": alpha });
            let dot = json!({ "$": "circle", "x": x, "y": y, "radius": size * 1.5, "fill": fill, "alpha": alpha });
            let pivot = json!({ "x": x, "y": y, "scale": size * 3.0 });
            keys.extend(object(json!({ "views": { "main": [line, dot] }, "pivot": pivot })));
        }
        write!(self.out, "{}", if self.yaml { "" } else { "{" })?;
        for (key, value) in keys {
            match self.yaml {
                true => writeln!(self.out, "{key}: {}", flow(&value)),
                false => writeln!(self.out, "\"{key}\": {value},"),
            }?;
        }
        Ok(write!(self.out, "{}", if self.yaml { "events:" } else { "\"events\": [" })?)
    }

    fn tail(mut self) -> Result<()> {
        let text = match (self.yaml, self.first) {
            (true, true) => " []",
            (true, false) => "",
            (false, _) => "\n]}",
        };
        writeln!(self.out, "{text}")?;
        Ok(self.out.flush()?)
    }

    fn event(&mut self, keys: Details) -> Result<()> {
        let (value, first) = (Value::Object(keys), std::mem::take(&mut self.first));
        Ok(match self.yaml {
            true => write!(self.out, "\n  - {}", flow(&value)),
            false => write!(self.out, "{}\n{value}", if first { "" } else { "," }),
        }?)
    }

    fn keys(&self, kind: &str, id: String, at: LandmarkId) -> Details {
        let mut keys = object(json!({ "type": kind, "id": id, "at": self.run.name(at) }));
        keys.extend(
            point(self.run, at)
                .into_iter()
                .flat_map(|(x, y)| [("x".into(), json!(x)), ("y".into(), json!(y))]),
        );
        keys
    }

    fn node_keys(&self, kind: &str, node: Node<'_>) -> Details {
        let mut keys = self.keys(kind, id(node), node.at());
        keys.insert("pId".into(), json!(node.parent().map(id)));
        let from =
            node.parent().filter(|_| !self.on_cells()).and_then(|it| point(self.run, it.at()));
        let numbers = [
            ("g", Some(node.z())),
            ("h", node.h()),
            ("f", node.f().or_else(|| self.priority(node))),
            ("px", from.map(|it| it.0)),
            ("py", from.map(|it| it.1)),
        ];
        keys.extend(numbers.into_iter().filter_map(|(key, it)| Some((key.into(), json!(it?)))));
        keys.extend((node.side() == Side::Backward).then(|| ("side".into(), json!(node.side()))));
        keys
    }

    /// What the queue is sorted by, where that is a distance.
    fn priority(&self, node: Node<'_>) -> Option<f64> {
        use crate::rules::Order::{LeastH, LeastSum, LeastZ};
        let order = self.run.header().rules.algorithm?.order();
        let is_known = order == LeastZ || matches!(order, LeastH | LeastSum) && node.h().is_some();
        is_known.then(|| self.run.rank(node)[0])
    }

    fn step(&mut self, number: u32) -> Result<()> {
        let (run, step) = (self.run, self.run.step(number));
        let mut pushed = step.pushed();
        let closing = |export: &Self, node: NodeId| export.node_keys("closing", run.node(node));
        for (index, event) in step.events().enumerate() {
            match event {
                Event::Pop(pop) => {
                    let mut keys = self.node_keys("expanding", run.node(pop.node));
                    keys.extend(
                        [("g", pop.z), ("f", pop.f)]
                            .into_iter()
                            .filter_map(|(key, it)| Some((key.into(), json!(it?)))),
                    );
                    self.event(keys)?;
                }
                Event::Push(push) => {
                    if let Some(old) = push.replaces {
                        let mut keys = closing(self, old);
                        keys.insert("replaced".into(), true.into());
                        self.event(keys)?;
                    }
                    let kind = if push.replaces.is_some() { "updating" } else { "generating" };
                    pushed.next().map_or(Ok(()), |node| self.event(self.node_keys(kind, node)))?;
                }
                Event::Skip(skip) => {
                    let mut keys = self.keys("skipping", format!("s{number}.{index}"), skip.at);
                    keys.extend(object(
                        json!({ "pId": step.node().map(id), "reason": skip.reason.word() }),
                    ));
                    self.event(keys)?;
                }
                Event::Verdict(ruling) => {
                    let mut keys =
                        step.node().map(|node| closing(self, node.id())).unwrap_or_default();
                    keys.insert("verdict".into(), json!(ruling.verdict));
                    keys.extend(ruling.reason.map(|reason| ("reason".into(), json!(reason))));
                    self.event(keys)?;
                }
                Event::Drop(node) => self.event(closing(self, node))?,
                Event::Meet(meet) => {
                    let mut keys = self.node_keys("sides-meeting", run.node(meet.forward));
                    keys.insert("backward".into(), id(run.node(meet.backward)).into());
                    self.event(keys)?;
                }
                Event::Restart(bound) => {
                    let id = format!("r{number}.{index}");
                    self.event(object(
                        json!({ "type": "round-starting", "id": id, "bound": bound }),
                    ))?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// JSON is YAML, once the characters that YAML forbids or breaks lines at are escaped.
fn flow(value: &Value) -> String {
    let mut text = String::new();
    for c in value.to_string().chars() {
        match c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
        {
            true => text += &format!("\\u{:04x}", u32::from(c)),
            false => text.push(c),
        }
    }
    text
}
