//! Adds ordinary steps to a run many at a time, which is most of the work of loading a trace.

use std::thread;

use super::marks::Pattern;
use super::{BLOCK, NONE, Nodes, RunBuilder, Steps};
use crate::event::{Fate, NodeId, Verdict};
use crate::map::Map;
use crate::rules::GoalTest;

/// From this many steps on, it pays to fill the columns of nodes and of steps on two threads.
const WORTH_A_THREAD: usize = 1 << 12;

/// A whole ordinary step.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PlainStep {
    pub node: NodeId,
    pub pattern: Pattern,
    pub rival: Option<NodeId>,
}

impl RunBuilder {
    /// The pattern of each kind of step that can have one, given its shorthands and its verdict.
    pub(crate) fn patterns<'a>(
        &mut self,
        steps: impl Iterator<Item = Option<(&'a [Fate], Verdict)>>,
    ) -> Vec<Option<Pattern>> {
        self.run.marks.patterns(steps)
    }

    /// Does what the events of these steps would do, and returns how many of them it took. It stops
    /// short of a step that has to be refused, so that its events can say why.
    pub(crate) fn plain_steps(&mut self, plain: &[PlainStep]) -> usize {
        let is_ready = self.judged
            && self.run.end.is_none()
            && self.run.header.rules.goal_test != GoalTest::Queued;
        let (first_step, first_node) = (self.run.step_count() + 1, self.run.node_count());
        let Some(map) = self.run.header.map.as_deref().filter(|_| is_ready) else { return 0 };
        let (nodes, steps, marks) = (&mut self.run.nodes, &mut self.run.steps, &mut self.run.marks);
        let mut grow_steps = || {
            steps.extend(plain, first_node);
            marks.extend(plain.iter().map(|step| step.pattern));
        };
        // Not rayon: all of its threads may be waiting for traces to load.
        let taken = thread::scope(|scope| {
            match plain.len() >= WORTH_A_THREAD {
                true => drop(scope.spawn(grow_steps)),
                false => grow_steps(),
            }
            nodes.extend(plain, first_step, map)
        });
        steps.truncate(first_step as usize + taken);
        marks.truncate(first_step as usize + taken);
        for (number, &verdict) in steps.verdict.iter().enumerate().skip(first_step as usize) {
            if number.is_multiple_of(BLOCK) {
                self.run.tallies.push(self.tally);
            }
            self.tally.add(verdict);
        }
        self.note_queued(first_node);
        if let Some(last) = plain[..taken].last() {
            self.activate(last.node, last.pattern.fates.into());
        }
        taken
    }
}

impl Nodes {
    /// Returns the number of steps before the first impossible one.
    fn extend(&mut self, plain: &[PlainStep], first_step: u32, map: &Map) -> usize {
        let unit = map.unit();
        for (taken, &PlainStep { node, pattern, rival }) in plain.iter().enumerate() {
            let row = node.index();
            let count = || self.at.len() + pattern.queued.count_ones() as usize;
            if self.left.get(row) != Some(&NONE) || rival.is_some_and(|it| it.index() >= count()) {
                return taken;
            }
            let (at, depth, ticks) = (self.at[row], self.depth[row] + 1, unit.ticks(self.z[row]));
            let side = self.side(row);
            let lacks = |last| map.way(at, side, last).is_none();
            if usize::from(pattern.fates).checked_sub(1).is_some_and(lacks) {
                return taken;
            }
            self.left[row] = first_step + taken as u32;
            let mut queued = pattern.queued;
            while queued != 0
                && let Some(next) = map.way(at, side, queued.trailing_zeros() as usize)
            {
                let z = unit.value(ticks.saturating_add(next.ticks));
                self.push(node.0, next.at, side, z, depth);
                queued &= queued - 1;
            }
        }
        plain.len()
    }
}

impl Steps {
    fn extend(&mut self, plain: &[PlainStep], mut next_node: u32) {
        self.node.extend(plain.iter().map(|step| step.node.0));
        self.verdict.extend(plain.iter().map(|step| step.pattern.verdict));
        self.rival.extend(plain.iter().map(|step| step.rival.map_or(NONE, |rival| rival.0)));
        self.first_push.extend(plain.iter().map(|step| {
            let first = next_node;
            next_node += step.pattern.queued.count_ones();
            first
        }));
    }

    fn truncate(&mut self, rows: usize) {
        self.verdict.truncate(rows);
        for column in [&mut self.node, &mut self.rival, &mut self.first_push] {
            column.truncate(rows);
        }
    }
}
