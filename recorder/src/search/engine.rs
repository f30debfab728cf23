//! The one search loop. Algorithms differ only in the [`Plan`] that it follows and the [`Space`]
//! that gives it neighbours.

use std::hint::{black_box, select_unpredictable};

use searchreel_traces::cost::weighted;
use searchreel_traces::{
    Algorithm, End, Event, Fate, GoalTest, Header, LandmarkId, Measure, Meet, NodeId, Order,
    Outcome, Pop, Prune, Push, Result, Ruling, Side, Ticks, TieBreak, Unit, Until, Verdict,
};

use super::frontier::{Frontier, order};
use super::holders::{Holder, Holders};
use super::plan::{Plan, Trust};
use super::report::Report;
use super::score::{Finished, Route, Score};
use super::space::Space;
use super::tree::{Branch, Entry, Place, Tree};

/// One search, under way.
///
/// With `LEAN`, which is for a plan that equals its [`lean`](Plan::lean) form, the compiler knows
/// those rules and leaves the others out of the loop.
pub(super) struct Engine<'a, S, R, const LEAN: bool> {
    plan: Plan,
    unit: Unit,
    header: &'a Header,
    space: &'a mut S,
    report: R,
    frontier: Frontier,
    tree: Tree,
    holders: Holders,
    score: Score,
    /// Iterative deepening: this round's bound, and the least value that went over it.
    bound: u64,
    next_bound: Option<u64>,
    /// Every node of a two-sided search, or of this round of iterative deepening.
    history: Option<Vec<Entry>>,
}

impl<'a, S: Space, R: Report, const LEAN: bool> Engine<'a, S, R, LEAN> {
    pub fn new(plan: Plan, header: &'a Header, unit: Unit, space: &'a mut S, report: R) -> Self {
        let landmarks = space.landmark_count();
        Self {
            plan,
            unit,
            header,
            space,
            report,
            frontier: Frontier::new(&plan),
            tree: Tree::new(landmarks, plan.needs_ancestors(), plan.tie_break == TieBreak::Name),
            holders: Holders::new(landmarks, plan.bidirectional),
            score: Score::default(),
            bound: u64::MAX,
            next_bound: None,
            history: (plan.bidirectional || plan.deepens()).then(Vec::new),
        }
    }

    #[inline(always)]
    fn plan(&self) -> Plan {
        if LEAN { self.plan.lean() } else { self.plan }
    }

    #[inline(always)]
    fn side(&self, place: Place) -> Side {
        if self.plan().bidirectional { place.side() } else { Side::Forward }
    }

    /// Searches to the end, and reports that too.
    pub fn run(mut self, trust: Trust) -> Result<Finished> {
        let outcome = match (self.search()?, self.score.best) {
            (false, _) => Outcome::Stopped,
            (true, Some(_)) => Outcome::Found,
            (true, None) => Outcome::Unreachable,
        };
        let optimal = outcome == Outcome::Found && self.plan().guarantees_best(trust);
        self.report.event(Event::End(End::new(outcome, optimal)))?;
        let path = self.score.best.map(|best| best.landmarks(&self.tree));
        Ok(Finished { outcome, optimal, path, score: self.score })
    }

    /// Returns false if a limit cut the search short.
    fn search(&mut self) -> Result<bool> {
        let max_nodes = self.plan().max_nodes();
        match self.header.start {
            Some(start) if self.plan().deepens() => {
                self.restart(self.space.h(start, Side::Forward))?
            }
            _ => self.queue_roots()?,
        }
        while self.score.best.is_none() || self.plan().until == Until::Optimal {
            for dropped in
                self.frontier.settle(order(self.plan().tie_break, &self.tree, self.space))
            {
                self.report.event(Event::Drop(dropped.node))?;
            }
            let Some(active) =
                self.frontier.pop(order(self.plan().tie_break, &self.tree, self.space))
            else {
                match self.next_bound.take().filter(|_| self.score.best.is_none()) {
                    Some(bound) => self.restart(bound)?,
                    None => break,
                }
                continue;
            };
            if self.score.steps == self.plan().max_steps || self.score.nodes > max_nodes {
                return Ok(false);
            }
            self.read_ahead();
            self.step(&active)?;
        }
        Ok(true)
    }

    /// Reads the cells that the next steps will need. One after another, their cache misses would
    /// take half the search's time; like this they overlap.
    #[inline(always)]
    fn read_ahead(&self) {
        let Some(grid) = self.space.grid() else { return };
        let last = grid.cells().len() as u32 - 1;
        for &Entry { at, place, .. } in self.frontier.upcoming() {
            black_box(grid.exits(at));
            for cell in [at.0.saturating_sub(grid.width()), at.0, last.min(at.0 + grid.width())] {
                black_box(
                    self.holders.holder(self.holders.slot(LandmarkId(cell), self.side(place))).node,
                );
            }
        }
    }

    /// Begins a round of iterative deepening.
    #[cold]
    fn restart(&mut self, bound: u64) -> Result<()> {
        self.bound = bound;
        for entry in self.history.iter_mut().flat_map(|round| round.drain(..)) {
            self.holders.clear(self.holders.slot(entry.at, Side::Forward));
        }
        self.report.event(Event::Restart(Some(match self.plan().measure {
            Measure::Depth => bound as f64,
            Measure::Z => self.unit.value(bound),
        })))?;
        self.queue_roots()
    }

    #[cold]
    fn queue_roots(&mut self) -> Result<()> {
        let first = self.score.nodes;
        let start = self.header.start.iter().map(|&at| (at, Side::Forward));
        let goals = self.header.goals.iter().filter(|_| self.plan().bidirectional);
        let roots: Vec<_> = start.chain(goals.map(|&at| (at, Side::Backward))).collect();
        for (at, side) in roots {
            let root = self.queue(Branch::GROUND, Place::root(side), at, 0);
            self.report.event(Event::Push(push(
                &self.plan(),
                self.unit,
                self.space,
                &root,
                None,
            )))?;
        }
        self.meet(first)
    }

    #[inline(always)]
    fn step(&mut self, active: &Entry) -> Result<()> {
        self.score.steps += 1;
        self.report.event(Event::Pop(Pop::new(active.node)))?;
        let sum = match self.plan().order {
            Order::LeastSum if self.plan().weight.is_none() => active.key,
            Order::LeastZ => active.z,
            _ => active.z + self.space.h(active.at, self.side(active.place)),
        };
        if self.plan().uses_h {
            self.score.note_sum(sum);
        }
        let first_child = self.score.nodes;
        let (verdict, rival) = match self.judge(active, sum) {
            Some(ruling) => ruling,
            None => (self.extend(active)?, None),
        };
        self.score.tally.add(verdict);
        self.report.event(Event::Verdict(Ruling::new(verdict, rival)))?;
        if self.plan().bidirectional { self.meet(first_child) } else { Ok(()) }
    }

    #[inline(always)]
    fn measure(&self, z: Ticks, place: Place) -> u64 {
        match self.plan().measure {
            Measure::Depth => u64::from(place.depth()),
            Measure::Z => z,
        }
    }

    /// The verdict and rival of a node that is not to be extended. `sum` is its z + h.
    #[inline(always)]
    fn judge(&mut self, active: &Entry, sum: Ticks) -> Option<(Verdict, Option<NodeId>)> {
        let (side, measure) = (self.side(active.place), self.measure(active.z, active.place));
        // The least that a path through this node can measure.
        let reach = self.measure(sum, active.place);
        if reach > self.bound {
            self.next_bound = Some(self.next_bound.map_or(reach, |next| next.min(reach)));
            return Some((Verdict::OverBound, None));
        }
        if self.space.is_goal(active.at, side) {
            if side == Side::Forward {
                self.score.offer(Route { forward: *active, backward: None, measure });
            }
            return Some((Verdict::Goal, None));
        }
        if let Some(best) = self.score.best.as_ref().filter(|best| self.cannot_beat(best, reach)) {
            return Some((Verdict::NonOptimal, Some(best.forward.node)));
        }
        let slot = self.holders.slot(active.at, side);
        let rival = match self.plan().prune {
            Prune::Detours | Prune::Early => {
                let holder = self.holders.holder(slot);
                let spared = self.plan().keep_ties && holder.measure == measure;
                (holder.node != active.node && !spared).then_some(holder.node)
            }
            Prune::Extended => self.holders.close(slot, active.node),
            Prune::Visited | Prune::None => None,
        };
        rival.map(|rival| (Verdict::Detour, Some(rival)))
    }

    fn cannot_beat(&self, best: &Route, reach: u64) -> bool {
        // With no h, both sides have got this far, so any path still to be found is twice as long.
        let reach = reach << u32::from(self.plan().bidirectional && !self.plan().uses_h);
        match self.plan().measure {
            _ if self.plan().algorithm == Algorithm::Exhaustive => false,
            Measure::Depth => reach >= best.measure,
            Measure::Z => reach > best.measure,
        }
    }

    /// Queues or skips each neighbour.
    #[inline(always)]
    fn extend(&mut self, active: &Entry) -> Result<Verdict> {
        let from = self.tree.at(active.parent);
        let branch = self.tree.grow(active.parent, active.at);
        let place = active.place.below();
        let (plan, mut leads_on) = (self.plan(), false);
        for next in self.space.neighbours(active, from)? {
            if let Some(landmark) = self.space.introduce(next.at) {
                self.tree.add_landmark(next.at);
                self.holders.add_landmark(next.at);
                self.report.event(Event::Landmark(Box::new(landmark)))?;
            }
            let z = active.z + next.ticks;
            let holder = self.holders.holder(self.holders.slot(next.at, self.side(place)));
            let (beaten, reason) = match plan.prune {
                Prune::Early if plan.keep_ties => {
                    (self.measure(z, place) > holder.measure, Fate::Detour)
                }
                Prune::Early => (self.measure(z, place) >= holder.measure, Fate::Detour),
                Prune::Visited => (holder.exists(), Fate::Visited),
                Prune::Detours | Prune::Extended | Prune::None => (false, Fate::OnPath),
            };
            let is_near = (next.at == from) | (next.at == active.at);
            if beaten {
                leads_on |= !is_near;
                let fate = select_unpredictable(is_near, Fate::OnPath, reason);
                self.report.skipped(next.at, fate, holder.node)?;
            } else if plan.needs_ancestors()
                && (is_near || holder.exists() && self.tree.on_path(branch, next.at))
            {
                self.report.skipped(next.at, Fate::OnPath, holder.node)?;
            } else {
                leads_on = true;
                let child = self.queue(branch, place, next.at, z);
                self.report
                    .queued(|| push(&plan, self.unit, self.space, &child, Some(active.node)))?;
            }
        }
        Ok(if leads_on { Verdict::Extended } else { Verdict::DeadEnd })
    }

    /// Makes a node and puts it in the queue.
    #[inline(always)]
    fn queue(&mut self, parent: Branch, place: Place, at: LandmarkId, z: Ticks) -> Entry {
        let h = || self.space.h(at, self.side(place));
        let key = match (self.plan().order, self.plan().weight) {
            (Order::LeastZ, _) => z,
            (Order::LeastSum, None) => z + h(),
            // Such sums can outgrow the digits of the number that a reader sorts by.
            (Order::LeastSum, Some(weight)) => self.unit.value(z + weighted(h(), weight)).to_bits(),
            (Order::LeastH | Order::DeepestThenH | Order::ShallowestThenH, _) => h(),
            (Order::Deepest | Order::Shallowest, _) => 0,
        };
        let entry = Entry { key, z, node: NodeId(self.score.nodes), at, parent, place };
        self.score.nodes += 1;
        let (slot, measure) = (self.holders.slot(at, self.side(place)), self.measure(z, place));
        if measure < self.holders.holder(slot).measure {
            self.holders.hold(slot, Holder { measure, node: entry.node });
        }
        if !LEAN && let Some(history) = &mut self.history {
            history.push(entry);
        }
        if self.plan().goal_test == GoalTest::Queued && self.space.is_goal(at, Side::Forward) {
            self.score.offer(Route { forward: entry, backward: None, measure });
        }
        self.frontier.push(entry, order(self.plan().tie_break, &self.tree, self.space));
        entry
    }

    /// Joins the nodes from `first` on to the other side's holders, and reports the best of those
    /// paths if it is the best so far.
    fn meet(&mut self, first: u32) -> Result<()> {
        let Some(nodes) = self.history.as_ref().filter(|_| self.plan().bidirectional) else {
            return Ok(());
        };
        let meetings = nodes[first as usize..].iter().filter_map(|&new| {
            let is_forward = new.place.side() == Side::Forward;
            let far_side = new.place.side().opposite();
            let holder = self.holders.holder(self.holders.slot(new.at, far_side));
            let far = holder.exists().then(|| nodes[holder.node.index()])?;
            let (forward, backward) = if is_forward { (new, far) } else { (far, new) };
            Some((self.measure(new.z, new.place) + holder.measure, forward, backward))
        });
        match meetings.min_by_key(|&(measure, ..)| measure) {
            Some((measure, forward, backward))
                if self.score.offer(Route { forward, backward: Some(backward), measure }) =>
            {
                self.report
                    .event(Event::Meet(Meet { forward: forward.node, backward: backward.node }))
            }
            _ => Ok(()),
        }
    }
}

/// The event that queues a node, spelled out.
fn push<S: Space>(
    plan: &Plan,
    unit: Unit,
    space: &S,
    node: &Entry,
    parent: Option<NodeId>,
) -> Push {
    let side = node.place.side();
    let h = (plan.uses_h && !S::H_IN_HEADER).then(|| unit.value(space.h(node.at, side)));
    Push { side, h, ..Push::new(parent, node.at, unit.value(node.z)) }
}
