//! Two runs in lockstep, marked where they part, closing with both on one map and in one tree.

use searchreel_traces::diff::{Diff, Landmarks};
use searchreel_traces::explain::{Sentence, count, counted};
use searchreel_traces::{Answer, LandmarkId, Node, Run, Verdict};

use super::cast::Cast;
use super::field::Field;
use super::lane::map_panel;
use super::options::{Options, Panel};
use super::page::Page;
use super::{Act, with_page};
use crate::canvas::Canvas;
use crate::geometry::Rect;
use crate::marks::{Line, Look, Ring};
use crate::panels::Card;
use crate::panels::caption::Emblem;
use crate::panels::chart::Chart;
use crate::panels::legend::{Legend, Shown, Swatch};
use crate::panels::map::{MapPanel, Shading, Stop};
use crate::panels::tree::{Forest, TreePanel};
use crate::scene::Scene;
use crate::theme::GUTTER;
use crate::timeline::{Moment, Phase};
use crate::view::{Overlay, Pin, best_routes, route};

/// The closing frame's panels.
struct Summary<'a> {
    map: Option<(MapPanel<'a>, Overlay<Stop>)>,
    tree: (TreePanel<'a>, Vec<Option<Look>>, Overlay<u32>),
    charts: [Chart; 2],
    legend: Legend,
    caption: Sentence,
}

pub(super) struct Duel<'a> {
    page: Page,
    cast: Cast<'a>,
    field: Field<'a>,
    legend: Legend,
    /// The step at which the runs part, and why; or in what sense they do not.
    parting: Option<u32>,
    verdict: Sentence,
    /// None unless there is a closing frame, since merging huge trees is slow.
    summary: Option<Summary<'a>>,
}

/// The step at which both runs show the difference.
pub(super) fn parting(diff: &Diff<'_>) -> Option<u32> {
    diff.parting.as_ref().map(|parting| parting.steps[0].max(parting.steps[1]))
}

impl<'a> Duel<'a> {
    pub fn new(runs: [&'a Run; 2], diff: &Diff<'_>, closes: bool, options: &Options) -> Self {
        let cast = Cast::new(&runs, &diff.labels, options);
        let parting = parting(diff).map(|step| step.min(cast.steps()));
        let header = cast.header(parting, options);
        let legend = |shown: Shown| {
            let mut legend = Legend::of(&runs, shown);
            if parting.is_some() {
                legend.add(Swatch::Ring(Ring::Fault), "they part");
            }
            legend
        };
        let guess = [legend(Shown { map_marks: true, ..Shown::default() }), closing_legend(diff)];
        let (page, field, legend) = with_page(header, &guess, options, |room| {
            let field = Field::new(&cast, room, options);
            let legend = legend(field.shown());
            (field, legend)
        });
        let summary = closes.then(|| Summary::new(&cast, diff, parting, page.body, options));
        let verdict =
            diff.setting.iter().fold(Sentence::default(), |all, it| all.then(it.sentence.clone()));
        Self { page, cast, field, legend, parting, verdict: verdict.then(diff.verdict()), summary }
    }
}

impl<'a> Summary<'a> {
    fn new(
        cast: &Cast<'a>,
        diff: &Diff<'_>,
        parting: Option<u32>,
        room: Rect,
        options: &Options,
    ) -> Self {
        let runs = cast.runs();
        let landmarks = Landmarks::new(runs[0], runs[1]);
        let shared =
            |run: usize, at: LandmarkId| if run == 0 { Some(at) } else { landmarks.in_a(at) };
        let map = runs[0].map().filter(|_| options.shows(Panel::Map));
        let (drawings, side) = match room.w > room.h {
            true => room.split_left(room.w - GUTTER - (room.w * 0.21).max(320.0), GUTTER),
            false => room.split_top(room.h - GUTTER - 280.0, GUTTER),
        };
        let (left, right) = match drawings.w > drawings.h {
            true => drawings.split_left(drawings.w * 0.54, GUTTER),
            false => drawings.split_top(drawings.h * 0.52, GUTTER),
        };
        let map = map.map(|map| {
            let mut looks = vec![Look::Unreached; runs[0].landmark_count()];
            diff.extended.both.iter().for_each(|at| looks[at.index()] = Look::Extended);
            diff.extended.only_a.iter().for_each(|at| looks[at.index()] = Look::Only(0));
            let only_b = diff.extended.only_b.iter().filter_map(|&at| shared(1, at));
            only_b.for_each(|at| looks[at.index()] = Look::Only(1));
            let answer = |(index, run): (usize, &&Run)| {
                let stops = run.answer()?.path.into_iter().filter_map(|at| shared(index, at));
                Some((Line::Answer(index), stops.map(Stop::from).collect()))
            };
            let overlay = Overlay {
                routes: runs.iter().enumerate().filter_map(answer).collect(),
                pins: Vec::new(),
            };
            let (shading, card) = (Shading::Fixed(&looks), Card::framed(left));
            (map_panel(&cast.actors[0], map, shading, card, options), overlay)
        });
        let forest = Forest::merged(runs.clone(), options.tree.detail, shared);
        let (looks, mut overlay) = merged_looks(&runs, &forest);
        for (run, node) in
            diff.parting.iter().flat_map(|parting| parting.nodes.into_iter().enumerate())
        {
            let pin =
                |at: u32| Some(Pin { at, look: looks[at as usize]?, ring: Some(Ring::Fault) });
            overlay.pins.extend(node.and_then(|node| forest.slot(run, node)).and_then(pin));
        }
        overlay.pins.dedup_by_key(|pin| pin.at);
        let card = Card::framed(if map.is_some() { right } else { drawings });
        let tree = TreePanel::merged(cast.actors.clone(), forest, card, &looks, options.style());

        let caption = conclusion(cast, diff, parting);
        Self {
            map,
            tree: (tree, looks, overlay),
            charts: cast.charts(side, options),
            legend: closing_legend(diff),
            caption,
        }
    }
}

fn closing_legend(diff: &Diff<'_>) -> Legend {
    let mut legend = Legend::default();
    for (run, label) in diff.labels.iter().enumerate() {
        legend.add(
            Swatch::Mark(Look::Only(run)),
            format!("{} by {label}", if run == 0 { "extended only" } else { "only" }),
        );
    }
    legend.add(Swatch::Mark(Look::Extended), "by both");
    legend.add(Swatch::Mark(Look::Unreached), "by neither");
    legend.add(Swatch::Mark(Look::Goal), "goal");
    if diff.parting.is_some() {
        legend.add(Swatch::Ring(Ring::Fault), "they part");
    }
    for (run, label) in diff.labels.iter().enumerate() {
        legend.add(Swatch::Line(Line::Answer(run)), format!("path of {label}"));
    }
    legend
}

/// Who extended each slot, and each run's best path.
fn merged_looks(runs: &[&Run], forest: &Forest<'_>) -> (Vec<Option<Look>>, Overlay<u32>) {
    let mut looks = vec![Some(Look::Unreached); forest.len()];
    let mut overlay = Overlay::default();
    for (index, run) in runs.iter().enumerate() {
        for (node, slot) in
            run.nodes().filter_map(|node| Some((node, forest.slot(index, node.id())?)))
        {
            let look = &mut looks[slot as usize];
            *look = match (node.verdict(), *look) {
                (Some(Verdict::Goal), _) => Some(Look::Goal),
                (Some(verdict), Some(Look::Unreached)) if verdict.extends() => {
                    Some(Look::Only(index))
                }
                (Some(verdict), Some(Look::Only(0))) if verdict.extends() && index == 1 => {
                    Some(Look::Extended)
                }
                (_, look) => look,
            };
        }
        for half in answer_routes(run) {
            let slots = half.iter().filter_map(|node| forest.slot(index, node.id()));
            overlay.routes.push((Line::Answer(index), slots.collect()));
        }
    }
    (looks, overlay)
}

/// The nodes of a run's answer. A program may state another path than the best that it took out.
fn answer_routes(run: &Run) -> Vec<Vec<Node<'_>>> {
    let Some(Answer { path, .. }) = run.answer() else { return Vec::new() };
    match run.bests().last().filter(|best| run.path_of(best) == path) {
        Some(best) => best_routes(run, best).collect(),
        None => run.find_path(&path).map(route).into_iter().collect(),
    }
}

/// What each run found, and at what effort.
fn conclusion(cast: &Cast<'_>, diff: &Diff<'_>, parting: Option<u32>) -> Sentence {
    let told = |index: usize| {
        let (actor, label) = (&cast.actors[index], &diff.labels[index]);
        let extended = counted(actor.run.tally(actor.run.step_count()).extended(), "node");
        let number = |cost: f64| actor.voice.number(cost);
        let earlier = match actor.run.bests() {
            [first, _, ..] => {
                format!(", after one of {} at step {}", number(first.cost), count(first.step))
            }
            _ => String::new(),
        };
        match actor.run.priced_answer().and_then(|answer| answer.cost) {
            Some(cost) => {
                format!("{label} extends {extended} for a path of {}{earlier}", number(cost))
            }
            None => format!("{label} extends {extended} and has no path"),
        }
    };
    let lead = match parting {
        Some(0) => "They part at the start".to_owned(),
        Some(step) => format!("They part at step {}", count(step)),
        None => "They never part".to_owned(),
    };
    Sentence::led(lead, &format!("{}; {}.", told(0), told(1)))
}

impl Act for Duel<'_> {
    fn title(&self) -> String {
        self.page.header.line()
    }

    fn scene(&self, moment: Moment, options: &Options) -> Scene {
        let mut canvas = Canvas::new(options.style());
        if let Some(summary) = self.summary.as_ref().filter(|_| moment.phase == Phase::Closing) {
            let Summary { map, tree: (tree, looks, paths), charts, legend, caption } = summary;
            map.iter().for_each(|(map, paths)| map.draw(&mut canvas, "Map", None, paths));
            tree.draw_slots(&mut canvas, "Both trees", looks, paths, 0);
            charts.iter().for_each(|chart| chart.draw(&mut canvas, moment.step));
            return self.page.finish(canvas, moment, (None, caption), legend);
        }
        let here = self.parting == Some(moment.step) && moment.phase != Phase::Question;
        self.field.draw(
            &mut canvas,
            &self.cast,
            moment,
            if here { Ring::Fault } else { Ring::Active },
            options,
        );
        let emblem =
            here.then_some(Emblem { look: Look::NonOptimal, ring: Some(Ring::Fault), tag: "≠" });
        let so_far = Sentence::led("In step so far", "the two runs have not parted.");
        let past = || Sentence::default().quiet(self.verdict.to_string());
        let sentence = match self.parting {
            Some(step) if moment.step > step => past(),
            Some(_) if !here => so_far,
            _ => self.verdict.clone(),
        };
        self.page.finish(canvas, moment, (emblem, &sentence), &self.legend)
    }
}
