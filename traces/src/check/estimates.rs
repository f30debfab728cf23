//! Is h admissible, and is it consistent?

use std::borrow::Cow;

use super::audit::Audit;
use super::case::{Case, spell_path};
use super::distances::{Distances, Truth};
use super::ground::Ground;
use super::report::{Finding, Kind, Report};
use super::tolerance::Tolerance;
use crate::explain::{apart, count, counted, number};
use crate::{Header, LandmarkId, Node, Side};

/// The most places that a map's report spells out for each kind of fault.
const LISTED: usize = 20;

/// Words for an h that falls by more than a move costs.
pub fn fall(from: &str, to: &str, h: f64, next_h: f64, cost: f64) -> String {
    let (fall, cost) = apart(h - next_h, cost);
    format!(
        "from {from} to {to} it falls by {fall}, from {} to {}, but the move costs only {cost}",
        number(h),
        number(next_h)
    )
}

/// Words for an h above the true distance.
fn overestimate(name: &str, h: f64, truth: f64, path: &[LandmarkId], spelled: &str) -> String {
    let (h, truth) = apart(h, truth);
    match path.len() {
        1 => format!("h at {name} is {h}, but the search ends there, so it must be 0."),
        _ => format!("h at {name} is {h}, but the rest of the way costs only {truth}: {spelled}."),
    }
}

/// Checks the h of every node of a run.
pub fn check(audit: &mut Audit<'_>, truth: &Truth<'_>) {
    let case = audit.case;
    if !case.uses_h() {
        return;
    }
    let distances = |node: Node<'_>| match node.side() {
        Side::Forward => Some(&truth.forward),
        Side::Backward => truth.backward.as_ref(),
    };
    let (mut over, mut overs, mut steep, mut any) = (None, 0, None, false);
    for node in case.run.nodes().filter(|&node| !audit.is_suspect(node)) {
        let Some(h) = case.h(node) else { continue };
        any = true;
        // An h worked out from f is only as precise as f.
        let blur = if node.h().is_some() { 0.0 } else { 2.0 * node.z() + h };
        let rest = distances(node).and_then(|it| Some((it, it.from(node.at())?)));
        if let Some((distances, rest)) =
            rest.filter(|(_, it)| case.tolerance.exceeds(blur + h, blur + it))
        {
            over.get_or_insert((node, h, distances, rest));
            overs += 1;
        }
        if let Some(parent) = node.parent().filter(|&it| steep.is_none() && !audit.is_suspect(it)) {
            let falls =
                |&it: &f64| case.tolerance.exceeds(blur + parent.z() + it, blur + node.z() + h);
            steep = case.h(parent).filter(falls).map(|parent_h| (parent, node, parent_h, h));
        }
    }
    if let Some((node, h, distances, rest)) = over {
        let path = distances.path(node.at());
        let message = overestimate(&node.name(), h, rest, &path, &case.path(&path));
        if case.seeks_best() {
            let finding = Finding::new(node.queued(), Kind::Inadmissible, message)
                .hint(hint(case, node, h, rest))
                .about(node)
                .proved_by(path);
            audit.ledger.add(Finding { count: overs, ..finding });
        } else {
            let algorithm = case.algorithm();
            audit.ledger.note(format!("{message} This {algorithm} search does not rely on that."));
        }
    } else if let Some((parent, node, h, next_h)) = steep {
        if audit.not_reopened.is_clean() {
            let fall = fall(&parent.name(), &node.name(), h, next_h, node.z() - parent.z());
            audit
                .ledger
                .note(format!("h is inconsistent: {fall}. A landmark may need extending twice."));
        }
    } else if any {
        audit.ledger.confirm("h never overestimates, and is consistent along every move made.");
    }
}

/// Names the formula that would give exactly this h.
fn hint(case: &Case<'_>, node: Node<'_>, h: f64, rest: f64) -> &'static str {
    let on_grid = || {
        let ground = case.ground.as_ref()?;
        let grid = ground.map.grid()?;
        let factor = f64::from(grid.cells().get(node.at().index())?.factor());
        let ((x, y), (goal_x, goal_y)) = (case.xy(node.at())?, case.xy(*case.goals.first()?)?);
        let (dx, dy) = (x.abs_diff(goal_x) as f64, y.abs_diff(goal_y) as f64);
        let straight = ground.value(grid.move_ticks().0);
        let is = |cells: f64| case.tolerance.same(node.z() + h, node.z() + cells * straight);
        let octile = dx.max(dy) + (std::f64::consts::SQRT_2 - 1.0) * dx.min(dy);
        if factor > 1.0 && !case.tolerance.exceeds(h / factor, rest) {
            Some(
                "h seems to be multiplied by this cell's cost. The rest of the way may be over cheaper cells: scale h by the least cost on the map.",
            )
        } else if grid.moves().diagonals && is(dx + dy) {
            Some(
                "That is the Manhattan distance, which is too much once diagonal moves are allowed: use the octile distance.",
            )
        } else if is(dx * dx + dy * dy) {
            Some("That is the squared distance: take the square root.")
        } else if is(dx.hypot(dy)) || is(octile) {
            Some(
                "That prices a diagonal at √2 straight moves, more than the search pays for one: use the same costs in h as in z.",
            )
        } else {
            None
        }
    };
    match on_grid() {
        _ if rest == 0.0 => {
            "Look at which two places h measures between: it must be from the neighbour to the goal."
        }
        Some(hint) => hint,
        None if case.goals.len() > 1 => {
            "With several goals, h must be the least of the estimates to each."
        }
        None => {
            "Look at the heuristic: its units must be those of the costs. If it is inflated on \
             purpose, log the plain h and declare the \"weight\"."
        }
    }
}

/// Audits a header's h over its whole map. Each place has its own finding, the worst first, at step 0.
pub fn heuristic(header: &Header) -> Report {
    let mut report = Report::default();
    let Some(map) = header.map.as_deref().filter(|_| header.heuristic.is_some()) else {
        report.unchecked.push("h: there is no map, or no heuristic.".into());
        return report;
    };
    let ground = Ground::plain(Cow::Borrowed(map));
    let tolerance = Tolerance::exact(ground.value(1));
    let distances = Distances::new(&ground, Side::Forward, &header.goals, false, |_, _| false);
    let h = |at| header.h(at, Side::Forward).unwrap_or(0.0);
    let (mut overs, mut falls) = (Worst::default(), Worst::default());
    let mut reachable = 0;
    for at in (0..map.landmark_count() as u32).map(LandmarkId) {
        let here = h(at);
        if let Some(rest) = distances.from(at) {
            reachable += 1;
            if tolerance.exceeds(here, rest) {
                overs.add(here - rest, (at, rest));
            }
        }
        ground.each_way(at, Side::Forward, |way| {
            let cost = ground.value(way.ticks);
            if tolerance.exceeds(here, cost + h(way.at)) {
                falls.add(here - cost - h(way.at), (at, way.at, cost));
            }
        });
    }
    match overs.count {
        0 => report.confirmed.push(format!(
            "h is admissible: it overestimates at none of the {} that lead to the goal.",
            counted(reachable, "landmark")
        )),
        all => report.notes.push(format!(
            "h overestimates at {}{}, so A* may return a path that is not the best.",
            counted(all, "landmark"),
            overs.cut()
        )),
    }
    match falls.count {
        0 => report
            .confirmed
            .push("h is consistent: it never falls by more than a move costs.".into()),
        all => report.notes.push(format!(
            "h is inconsistent on {}{}, so A* must be able to extend a landmark twice.",
            counted(all, "move"),
            falls.cut()
        )),
    }
    report.findings.extend(overs.listed().map(|(at, rest)| {
        let path = distances.path(at);
        let spelled = spell_path(&path, |at| map.name(at));
        let message = overestimate(&map.name(at), h(at), rest, &path, &spelled);
        Finding::new(0, Kind::Inadmissible, message).marking([at]).proved_by(path)
    }));
    report.findings.extend(falls.listed().map(|(from, to, cost)| {
        let fall = fall(&map.name(from), &map.name(to), h(from), h(to), cost);
        Finding::new(0, Kind::Inconsistent, format!("h is too steep: {fall}.")).marking([from, to])
    }));
    report
}

/// The places with the greatest excess, and a count of all.
struct Worst<T> {
    places: Vec<(f64, T)>,
    count: usize,
}

impl<T> Default for Worst<T> {
    fn default() -> Self {
        Self { places: Vec::new(), count: 0 }
    }
}

impl<T> Worst<T> {
    fn add(&mut self, excess: f64, place: T) {
        self.count += 1;
        self.places.insert(self.places.partition_point(|(it, _)| *it >= excess), (excess, place));
        self.places.truncate(LISTED);
    }

    fn cut(&self) -> String {
        match self.count > LISTED {
            true => format!(" (the worst {} are listed)", count(LISTED)),
            false => String::new(),
        }
    }

    fn listed(self) -> impl Iterator<Item = T> {
        self.places.into_iter().map(|(_, place)| place)
    }
}
