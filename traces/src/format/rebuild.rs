//! Copies of a run that differ from it in their header or their length.

use std::sync::Arc;

use super::names::Names;
use super::read::ReadOptions;
use super::resolver::Resolver;
use crate::event::{Event, Fate, NodeId, Side, Sink, Verdict};
use crate::header::Header;
use crate::map::{Landmark, LandmarkId};
use crate::run::{Node, Run, RunBuilder};
use crate::{Error, Result};

/// Passes on the events that `keep` accepts.
struct Filter<F> {
    builder: RunBuilder,
    keep: F,
}

impl<F: FnMut(&Event) -> Result<bool>> Sink for Filter<F> {
    fn event(&mut self, event: Event) -> Result<()> {
        if (self.keep)(&event)? { self.builder.event(event) } else { Ok(()) }
    }

    fn neighbour(&mut self, fate: Fate) -> Result<()> {
        self.builder.neighbour(fate)
    }
}

/// The opening and the first `steps` steps of a longer run.
pub fn first_steps(run: &Run, mut steps: u32) -> Result<Run> {
    let keep = |event: &Event| {
        let is_pop = matches!(event, Event::Pop(_));
        steps = steps.checked_sub(is_pop.into()).ok_or_else(|| Error::new("enough steps"))?;
        Ok(true)
    };
    let mut copy = Filter { builder: RunBuilder::new(run.header().clone())?, keep };
    // The only error is the one that stops the replay.
    let _ = run.replay(&mut copy);
    Ok(copy.builder.finish())
}

/// The run with its first root as its start, and the goals that it found, unless it has its own.
pub fn with_evident_problem(run: &Run) -> Result<Run> {
    let mut header = run.header().clone();
    let root = run.nodes().find(|node| node.side() == Side::Forward);
    header.start = header.start.or(root.map(Node::at));
    if header.goals.is_empty() {
        let judged = run.steps().filter(|step| step.verdict() == Some(Verdict::Goal));
        header.goals.extend(judged.filter_map(|step| step.node().map(Node::at)));
        header.goals.extend(run.end().and_then(|end| end.path.as_ref()?.last()));
        header.goals.sort_unstable();
        header.goals.dedup();
    }
    // A header can name only landmarks that it knows, so those that events added move into it.
    let own = run.map().map_or(0, |map| map.landmark_count()) as u32..run.landmark_count() as u32;
    header.landmarks = own.filter_map(|at| run.own_landmark(LandmarkId(at))).cloned().collect();
    let keep = |event: &Event| Ok(!matches!(event, Event::Landmark(_)));
    let mut copy = Filter { builder: RunBuilder::new(header)?, keep };
    run.replay(&mut copy)?;
    Ok(copy.builder.finish())
}

/// The run on the map, and with the start and goals, that `options` give. Its values stay its own.
pub fn with_options(run: Run, options: &ReadOptions) -> Result<Run> {
    let old = run.header();
    let is_own =
        |map: &&Arc<_>| old.map.as_ref().is_some_and(|it| Arc::ptr_eq(it, map) || it == *map);
    let new_map = options.map.as_ref().filter(|map| !is_own(map));
    if new_map.is_none() && options.start.is_none() && options.goals.is_empty() {
        return Ok(run);
    }
    let mut header = Header { heuristic: None, ..old.clone() };
    if let Some(map) = new_map {
        (header.map, header.unit, header.landmarks) = (Some(map.clone()), None, Vec::new());
        let mut names = Names::of(&header);
        header.start = old.start.map(|at| names.declare(&run.name(at), &mut header));
        header.goals =
            old.goals.iter().map(|&at| names.declare(&run.name(at), &mut header)).collect();
    }
    options.override_problem(&mut header)?;
    if new_map.is_none() && (header.start, &header.goals) == (old.start, &old.goals) {
        return Ok(run);
    }
    let mut copy = Resolver::full(header)?;
    let events = (0..=run.step_count()).flat_map(|step| run.step(step).events());
    for mut event in events.chain(run.end().cloned().map(Event::End)) {
        let next = NodeId(copy.run().node_count());
        let mut rename = |at: &mut LandmarkId| {
            let name = run.name(*at);
            let own = || run.own_landmark(*at).cloned().unwrap_or_else(|| Landmark::named(&*name));
            *at = copy.find(&name).map_or_else(|| copy.add(own()), Ok)?;
            Ok::<_, Error>(())
        };
        match &mut event {
            Event::Landmark(_) => continue,
            Event::Push(push) => {
                push.h = run.node(next).h();
                rename(&mut push.at)?;
            }
            Event::Skip(skip) => rename(&mut skip.at)?,
            Event::End(end) => {
                end.optimal = false;
                end.path.iter_mut().flatten().try_for_each(rename)?;
            }
            _ => {}
        }
        copy.pass(event)?;
    }
    Ok(copy.into_run())
}
