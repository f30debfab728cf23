//! One pass through the steps, with what the search should have known at each.

use rustc_hash::FxHashMap;

use super::answer::Quality;
use super::case::Case;
use super::ground::AHEAD;
use super::ledger::Ledger;
use super::reached::Reached;
use super::report::{Finding, Kind, Report};
use crate::explain::counted;
use crate::map::Neighbour;
use crate::{Algorithm, LandmarkId, Node, NodeId, Prune, Side, Step, Verdict};

/// Past this many neighbours, they are sorted to be looked up.
pub const FEW_WAYS: usize = 16;

/// The state of an audit. Each kind of check adds its methods in a file of its own.
pub struct Audit<'a> {
    pub case: &'a Case<'a>,
    pub ledger: Ledger,
    /// The moves from the node whose children are being checked.
    pub ways: Vec<Neighbour>,
    /// The sorted moves of parents with many, kept for their late children.
    hub_ways: FxHashMap<NodeId, Vec<Neighbour>>,
    /// For each side.
    reached: [Reached; 2],
    /// Nodes before this one belong to earlier rounds.
    pub round_start: u32,
    pub bound: Option<f64>,
    /// The node with the least value of those cut by the bound in this round.
    pub least_cut: Option<(f64, NodeId)>,
    /// Nodes with a fault in their values, and their landmarks. What follows from those values is
    /// not reported again.
    suspect_nodes: Vec<bool>,
    suspect_landmarks: Vec<bool>,
    /// The z that each node with a wrong cost should have had, or was taken out with.
    pub other_z: FxHashMap<NodeId, f64>,
    /// For each side, how far the steps have been scanned for one of the other side's.
    pub next_step_across: [u32; 2],
    /// Whether one mistake about coordinates accounts for every move.
    pub misread_grid: bool,
    /// Whether some children are queued after their parent's step, as a recursive search does.
    pub late_children: bool,
    /// The first better way that the rules allowed the search to ignore.
    pub allowed_loss: Option<u32>,
    /// Better ways to extended landmarks that were ignored: faults only if the answer suffered.
    pub not_reopened: Ledger,
    /// The first step that extended a landmark at no gain, and how many did.
    pub repeats: Option<(u32, u32)>,
}

impl<'a> Audit<'a> {
    /// Checks every move, cost, priority, neighbour and verdict.
    pub fn of(case: &'a Case<'a>) -> Self {
        let run = case.run;
        let table = |needed: bool| Reached::new(if needed { run.landmark_count() } else { 0 });
        let mut audit = Self {
            case,
            ledger: Ledger::default(),
            ways: Vec::new(),
            reached: [table(true), table(case.two_sided)],
            round_start: 0,
            bound: None,
            least_cut: None,
            suspect_nodes: vec![false; run.node_count() as usize],
            suspect_landmarks: vec![false; run.landmark_count()],
            other_z: FxHashMap::default(),
            next_step_across: [0; 2],
            misread_grid: false,
            late_children: has_late_children(case),
            hub_ways: FxHashMap::default(),
            allowed_loss: None,
            not_reopened: Ledger::default(),
            repeats: None,
        };
        audit.state_limits();
        audit.check_endpoints();
        for first in (0..=run.step_count()).step_by(AHEAD) {
            let steps = (first..run.step_count() + 1).take(AHEAD).map(|number| run.step(number));
            if let Some(ground) = &case.ground {
                let actives = steps.clone().filter_map(Step::node).map(Node::at);
                ground.fetch(audit.reached[Side::Forward as usize].table(), actives);
            }
            steps.for_each(|step| audit.step(step));
        }
        audit
    }

    #[inline]
    fn step(&mut self, step: Step<'a>) {
        let (number, active) = (step.number(), step.node());
        let known = self.case.rules.algorithm.is_some();
        let has_extras = step.extras().next().is_some();
        if let Some(active) = active {
            self.find_ways(active);
            if has_extras {
                self.check_taken_values(step, active);
            }
        }
        for child in step.pushed() {
            let Some(parent) = child.parent() else { continue };
            if active.is_some_and(|active| active.id() == parent.id()) {
                self.check_move(number, parent, child);
            } else {
                self.check_late_move(number, parent, child);
            }
            self.check_priority(number, child);
            self.enqueue(number, child);
        }
        if let (Some(active), Some(verdict), true) = (active, step.verdict(), known) {
            let verdict = self.true_verdict(step, active, verdict);
            self.check_verdict(step, active, verdict);
            if verdict.extends() {
                self.extend(number, active);
                self.check_neighbours(step, active);
            } else if verdict == Verdict::Goal {
                self.extend(number, active);
            }
        }
        if has_extras && known {
            self.check_drops(step);
            self.check_restart(step);
        }
        for root in step.pushed().filter(|node| node.parent().is_none()) {
            self.check_root(number, root);
            self.open_round(root);
            self.enqueue(number, root);
        }
    }

    fn check_late_move(&mut self, step: u32, parent: Node<'a>, child: Node<'a>) {
        let active_ways = std::mem::take(&mut self.ways);
        match self.hub_ways.remove(&parent.id()) {
            Some(ways) => self.ways = ways,
            None => self.find_ways(parent),
        }
        self.check_move(step, parent, child);
        let ways = std::mem::replace(&mut self.ways, active_ways);
        if ways.len() > FEW_WAYS {
            self.hub_ways.insert(parent.id(), ways);
        }
    }

    #[inline]
    fn find_ways(&mut self, node: Node<'_>) {
        self.ways.clear();
        if let Some(ground) = &self.case.ground {
            ground.each_way(node.at(), node.side(), |way| self.ways.push(way));
        }
        if self.ways.len() > FEW_WAYS {
            self.ways.sort_unstable_by_key(|way| way.at);
        }
    }

    #[inline]
    fn in_round(&self, node: NodeId) -> Option<Node<'a>> {
        (node.0 >= self.round_start).then(|| self.case.run.node(node))
    }

    /// The first of the best nodes queued at a landmark in this round.
    #[inline]
    pub fn holder(&self, at: LandmarkId, side: Side) -> Option<Node<'a>> {
        self.in_round(self.reached[side as usize].holder(at)?)
    }

    /// The best node extended at a landmark in this round.
    #[inline]
    pub fn extended(&self, at: LandmarkId, side: Side) -> Option<Node<'a>> {
        self.in_round(self.reached[side as usize].extended(at)?)
    }

    #[inline(always)]
    fn enqueue(&mut self, step: u32, node: Node<'a>) {
        let case = self.case;
        let holder = self.holder(node.at(), node.side());
        let takes_over = match (holder, node.replaces()) {
            (None, _) => true,
            (Some(holder), Some(old)) if old == holder.id() => {
                self.check_replacement(step, holder, node);
                true
            }
            (Some(holder), _) => case.measure(node) < case.measure(holder),
        };
        if takes_over {
            self.reached[node.side() as usize].hold(node.at(), node.id());
        }
    }

    #[inline(always)]
    fn extend(&mut self, step: u32, node: Node<'a>) {
        let case = self.case;
        match self.extended(node.at(), node.side()) {
            Some(earlier) if case.measure(earlier) <= case.measure(node) => {
                if case.worse(case.measure(node), case.measure(earlier)) && !case.is_goal(node.at())
                {
                    self.repeats.get_or_insert((step, 0)).1 += 1;
                }
            }
            _ => self.reached[node.side() as usize].extend(node.at(), node.id()),
        }
    }

    pub fn suspect(&mut self, node: Node<'_>) {
        self.suspect_nodes[node.id().index()] = true;
        self.suspect_landmarks[node.at().index()] = true;
    }

    #[inline]
    pub fn is_suspect(&self, node: Node<'_>) -> bool {
        self.suspect_nodes[node.id().index()]
    }

    pub fn has_suspect(&self, at: LandmarkId) -> bool {
        self.suspect_landmarks[at.index()]
    }

    /// The report, once it is known how good the answer was.
    pub fn close(mut self, quality: Quality) -> Report {
        for finding in std::mem::take(&mut self.not_reopened).0.findings {
            match quality {
                Quality::Worse => self.ledger.add(finding),
                Quality::Best if self.ledger.is_clean() => self.ledger.note(format!(
                    "Step {} did no harm this time: {}",
                    finding.step, finding.message
                )),
                Quality::Unknown if self.ledger.is_clean() => self.ledger.unchecked(&format!(
                    "Whether step {} did harm: {}",
                    finding.step, finding.message
                )),
                _ => {}
            }
        }
        let (case, clean) = (self.case, self.ledger.is_clean());
        let keeps_all = case.rules.prune == Some(Prune::None) || case.is(Algorithm::Exhaustive);
        if let Some((step, count)) = self.repeats.filter(|_| clean && !keeps_all && !case.deepens())
        {
            self.ledger.note(format!(
                "From step {step} on, {} extended a landmark that a better node had extended \
                 already. That costs only time.",
                counted(count, "step")
            ));
        }
        let mut report = self.ledger.0;
        if self.misread_grid {
            report.findings.retain(|it| it.kind == Kind::IllegalMove);
        }
        let judges_answer = |it: &Finding| it.kind >= Kind::WrongPath;
        report.findings.sort_by_key(|it| (it.step, it.kind));
        // Behind an earlier fault, a guess at what else could spoil an answer would mislead.
        report
            .findings
            .iter_mut()
            .skip(1)
            .filter(|it| judges_answer(it))
            .for_each(|it| it.hint = None);
        if !report.findings.is_empty() {
            report.confirmed.clear();
        } else if report.unchecked.is_empty() {
            let (steps, algorithm) = (counted(case.run.step_count(), "step"), case.algorithm());
            let costs = if case.run.header().z_inferred { "" } else { " costs," };
            let all = format!(
                "Moves,{costs} queue order and pruning are right for {algorithm}, in {steps}."
            );
            report.confirmed.insert(0, all);
        }
        report
    }
}

fn has_late_children(case: &Case<'_>) -> bool {
    let is_late = |step: Step<'_>| {
        let active = step.node().map(Node::id);
        step.pushed().any(|child| child.parent().is_some_and(|it| Some(it.id()) != active))
    };
    case.run.header().unit.is_none() && (case.recurses() || case.run.steps().any(is_late))
}
