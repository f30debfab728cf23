//! Was every neighbour queued, or left out for a good reason?

use super::audit::Audit;
use super::case::{Case, when};
use super::pruning::{Loss, loss_hint, shortfall};
use super::report::{Finding, Kind};
use crate::explain::number;
use crate::map::Neighbour;
use crate::{Algorithm, LandmarkId, Node, Outcome, Step, Verdict};

impl<'a> Audit<'a> {
    /// Runs once the step's children are queued, so a neighbour is accounted for exactly when some
    /// node has reached it as cheaply. That covers those on the node's own path too.
    #[inline]
    pub fn check_neighbours(&mut self, step: Step<'a>, node: Node<'a>) {
        match self.case.rules.algorithm {
            Some(Algorithm::Jps) => return self.check_jump_points(step, node),
            Some(Algorithm::Exhaustive) => return self.check_every_path(step, node),
            _ => {}
        }
        for i in 0..self.ways.len() {
            let way = self.ways[i];
            if let Some(offer) = self.better_offer(node, way) {
                self.left_out(step, node, way.at, offer);
            }
        }
    }

    /// The measure that a move from a node would give, if no node has got there as cheaply.
    #[inline(always)]
    pub fn better_offer(&self, node: Node<'_>, way: Neighbour) -> Option<f64> {
        let (case, ground) = (self.case, self.case.ground.as_ref()?);
        let offer =
            case.measure(node) + if case.by_depth() { 1.0 } else { ground.value(way.ticks) };
        let holder = self.holder(way.at, node.side());
        holder.is_none_or(|it| case.worse(case.measure(it), offer)).then_some(offer)
    }

    /// An exhaustive search may leave out only what would make a loop.
    fn check_every_path(&mut self, step: Step<'a>, node: Node<'a>) {
        let Some(ground) = &self.case.ground else { return };
        let mut queued: Vec<_> = step.pushed().map(Node::at).collect();
        queued.sort_unstable();
        for i in 0..self.ways.len() {
            let way = self.ways[i];
            if queued.binary_search(&way.at).is_err() && node.lineage().all(|it| it.at() != way.at)
            {
                self.left_out(step, node, way.at, node.z() + ground.value(way.ticks));
            }
        }
    }

    /// Whether a step with no children may have passed over a stale entry, whose better twin is
    /// still waiting. Rounding can leave the two in either order.
    fn gives_way(&self, step: Step<'a>, node: Node<'a>) -> bool {
        let waits = |it: Node<'_>| {
            let extends = it.verdict().is_some_and(Verdict::extends);
            it.id().0 < step.node_count()
                && it.left().is_none_or(|left| left > step.number() && extends)
        };
        step.pushed().len() == 0 && self.equals(node).any(waits)
    }

    /// Judges a step that did not queue `at`, although it could have with the measure `offer`.
    pub fn left_out(&mut self, step: Step<'a>, node: Node<'a>, at: LandmarkId, offer: f64) {
        let (case, number) = (self.case, step.number());
        let exhaustive = case.is(Algorithm::Exhaustive);
        let loss = match self.holder(at, node.side()) {
            Some(_) if !exhaustive => self.loss(number, at, node.side()),
            _ => Loss::Fault,
        };
        let hopeless =
            !exhaustive && case.best(number).is_some_and(|best| !case.worse(best, offer));
        if loss == Loss::Allowed
            || hopeless
            || self.has_suspect(at)
            || self.is_suspect(node)
            || self.may_be_over_bound(node, offer)
            || !exhaustive && self.gives_way(step, node)
            || number == case.run.step_count() && ends_within_a_step(case)
        {
            return;
        }
        if self.late_children {
            return self.ledger.unchecked(
                "Missed neighbours: the trace does not queue a node's children all in its own step.",
            );
        }
        if case.is(Algorithm::Beam) && case.run.header().unit.is_none() {
            return self
                .ledger
                .unchecked("Neighbours that the beam left out: the trace does not give their h.");
        }
        let holder = self.holder(at, node.side()).filter(|_| !exhaustive);
        self.ledger_for(loss).fault(number, Kind::MissedNeighbour, || {
            describe(case, step, node, at, offer, holder).marking([at])
        });
    }
}

/// Whether the search may have stopped part of the way through its last step's neighbours.
fn ends_within_a_step(case: &Case<'_>) -> bool {
    let took_goal = case.run.tally(case.run.step_count()).of(Verdict::Goal) > 0;
    case.run.outcome() != Outcome::Unreachable && !took_goal
        || case.run.outcome() == Outcome::Incomplete
        || case.run.bests().last().is_some_and(|best| best.step == case.run.step_count())
}

fn describe(
    case: &Case<'_>,
    step: Step<'_>,
    node: Node<'_>,
    at: LandmarkId,
    offer: f64,
    holder: Option<Node<'_>>,
) -> Finding {
    let skip = step.skipped().find(|skip| skip.at == at);
    let fate = match skip.as_ref().map(|skip| skip.reason.word()) {
        None => "is not queued".into(),
        Some("") => "is skipped".into(),
        Some(reason) => format!("is skipped as {reason:?}"),
    };
    let relation = if case.is(Algorithm::Jps) { "the jump point" } else { "its neighbour" };
    let opening = format!("{} is extended, but {relation} {} {fate}", node.name(), case.name(at));
    let (message, hint) = match holder {
        Some(holder) => {
            let (comparison, cause) = shortfall(case, step.number(), offer, holder, node, at);
            (
                format!("{opening}, although {comparison}.{cause}"),
                loss_hint(case, step.number(), holder),
            )
        }
        None if case.is(Algorithm::Exhaustive) => (
            format!("{opening}, although it is not on this path."),
            "An exhaustive search keeps no visited set: leave out only what is on the node's own path.",
        ),
        None => {
            let since = match case.run.round_of(node.id()).filter(|round| round.step > 0) {
                Some(round) => format!("since the restart {}", when(round.step)),
                None => "yet".into(),
            };
            let value = format!("{} {}", case.measure_name(), number(offer));
            let message =
                format!("{opening}. It would have {value}, and nothing has reached it {since}.");
            (message, unreached_hint(case, node, at))
        }
    };
    Finding::new(step.number(), Kind::MissedNeighbour, message).hint(hint).about(node)
}

/// Looks through the whole run for a pattern in what it leaves out.
fn unreached_hint(case: &Case<'_>, node: Node<'_>, at: LandmarkId) -> &'static str {
    const MARKS: &str = "Look at the test that leaves neighbours out. If it reads a visited or \
        closed mark, or a stored z, that may be left over from an earlier search: reset them all.";
    if case.is(Algorithm::Jps) {
        return "Look at the test for forced neighbours, and at the directions scanned after a turn.";
    }
    if case.deepens() && case.run.nodes_at(at).first().is_some_and(|&first| first < node.id()) {
        return "An earlier round reached it: clear the visited marks at each restart.";
    }
    let moves = || case.run.nodes().filter_map(|child| Some((child.parent()?.at(), child.at())));
    let offset = |(from, to)| {
        let ((x, y), (to_x, to_y)) = case.xy(from).zip(case.xy(to))?;
        Some((to_x - x, to_y - y))
    };
    let (Some(missed), Some((x, y))) = (offset((node.at(), at)), case.xy(at)) else {
        let listed = case.run.map().and_then(|map| map.graph()).map(|graph| graph.connections());
        let mut ends: Vec<_> = listed.into_iter().flatten().map(|it| (it.from, it.to)).collect();
        ends.sort_unstable();
        let as_listed = |it| ends.binary_search(&it).is_ok();
        return match moves().nth(1).is_some()
            && moves().all(as_listed)
            && !as_listed((node.at(), at))
        {
            true => {
                "Connections are only ever followed in the direction that the map lists them. \
                     Add each both ways, or declare the map directed."
            }
            false => MARKS,
        };
    };
    let is_diagonal = |(dx, dy): (i64, i64)| dx != 0 && dy != 0;
    let cells = || case.run.nodes().filter_map(|it| case.xy(it.at()));
    let edge = case.run.map().and_then(|map| map.grid()).is_some_and(|grid| {
        let (right, bottom) = (i64::from(grid.width()) - 1, i64::from(grid.height()) - 1);
        (x == 0 || x == right) && cells().all(|it| it.0 != x)
            || (y == 0 || y == bottom) && cells().all(|it| it.1 != y)
    });
    // A short run shows no pattern.
    match moves().nth(7).is_some() {
        true if is_diagonal(missed) && !moves().filter_map(offset).any(is_diagonal) => {
            "The search never moves diagonally. If it is not meant to, declare \"moves\": 4 in the map."
        }
        true if edge => {
            "The search never enters that edge of the grid: look for a bounds test that is off by one."
        }
        true if moves().all(|it| offset(it) != Some(missed)) => {
            "The search never moves in that direction: look at the list of offsets."
        }
        _ => MARKS,
    }
}
