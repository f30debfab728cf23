//! Is each move one that the map allows, at the cost that the map gives it?

use super::audit::{Audit, FEW_WAYS};
use super::case::{Case, when};
use super::ground::{Ground, ends};
use super::jumps;
use super::report::{Finding, Kind};
use crate::explain::{apart, number};
use crate::map::{Cell, Grid, Neighbour};
use crate::{Event, LandmarkId, Node, Side, Step};

impl<'a> Audit<'a> {
    /// The ways from the current parent to a landmark; a map may have several.
    #[inline]
    fn ways_to(&self, at: LandmarkId) -> impl Iterator<Item = &Neighbour> {
        let mut ways = self.ways.as_slice();
        if ways.len() > FEW_WAYS {
            ways = &ways
                [ways.partition_point(|it| it.at < at)..ways.partition_point(|it| it.at <= at)];
        }
        ways.iter().filter(move |way| way.at == at)
    }

    #[inline(always)]
    pub fn check_move(&mut self, step: u32, parent: Node<'a>, child: Node<'a>) {
        let case = self.case;
        let Some(ground) = &case.ground else { return };
        let adds_up =
            |way: &Neighbour| case.tolerance.same(child.z(), parent.z() + ground.value(way.ticks));
        if !self.ways_to(child.at()).any(adds_up) {
            self.check_unusual_move(step, ground, parent, child);
        }
    }

    #[inline(never)]
    fn check_unusual_move(
        &mut self,
        step: u32,
        ground: &Ground<'_>,
        parent: Node<'a>,
        child: Node<'a>,
    ) {
        let case = self.case;
        let (from, to) = ends(parent, child);
        let direct = self.ways_to(child.at()).map(|way| way.ticks).min();
        let jump = || ground.jump(from, to).filter(|_| case.may_jump());
        let Some(cost) = direct.or_else(jump).map(|ticks| ground.value(ticks)) else {
            return self.illegal_move(step, parent, child);
        };
        // After one wrong z, the program may go on from the wrong value or from the right one.
        let bases = [Some(parent.z()), self.other_z.get(&parent.id()).copied()];
        let adds =
            |cost: f64| bases.iter().flatten().any(|z| case.tolerance.same(child.z(), z + cost));
        if adds(cost) || case.by_depth() && adds(1.0) {
            return;
        }
        self.suspect(child);
        self.other_z.insert(child.id(), parent.z() + cost);
        self.ledger.fault(step, Kind::WrongCost, || {
            let (logged, right) = apart(child.z(), parent.z() + cost);
            // The terms get as many decimals as it took to tell the sums apart.
            let decimals = |text: &str| text.split_once('.').map_or(0, |(_, it)| it.len());
            let decimals = decimals(&logged).max(decimals(&right)).max(decimals(&number(cost)));
            let term = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value);
            let message = format!(
                "{} is queued from {} with z {logged}, but {1} has z {} and the move costs {}, \
                 which makes {right}.",
                child.name(),
                parent.name(),
                term(parent.z()),
                term(cost),
            );
            let hint = cost_hint(case, parent, child, cost);
            Finding::new(step, Kind::WrongCost, message).hint(hint).about_move(child)
        });
    }

    fn illegal_move(&mut self, step: u32, parent: Node<'a>, child: Node<'a>) {
        let case = self.case;
        let (from, to) = ends(parent, child);
        let spans = |((x, y), (to_x, to_y)): ((i64, i64), (i64, i64))| {
            x.abs_diff(to_x).max(y.abs_diff(to_y)) > 1
        };
        let is_far = case.xy(from).zip(case.xy(to)).is_some_and(spans);
        if is_far && case.rules.algorithm.is_none() && case.rules.other_algorithm.is_some() {
            return self
                .ledger
                .unchecked("Moves at any angle between cells that are not neighbours.");
        }
        let (reason, hint) = match self.ledger.has(Kind::IllegalMove) {
            true => Default::default(),
            false if lacks_parents(case, parent, child) => (
                why_illegal(case, from, to).0,
                "A push counts as a child of the last pop. In a recursive search, give each push \
                 its \"parent\".",
            ),
            false => why_illegal(case, from, to),
        };
        let message = format!("{} is queued from {}, but {reason}.", child.name(), parent.name());
        self.illegal(
            Finding::new(step, Kind::IllegalMove, message).hint(hint).about_move(child),
            child,
        );
    }

    fn illegal(&mut self, mut finding: Finding, node: Node<'_>) {
        self.suspect(node);
        if !self.ledger.has(Kind::IllegalMove)
            && let Some((reading, hint)) = misreading(self.case)
        {
            self.misread_grid = true;
            finding.message += &format!(" With {reading}, every move of the trace would be legal.");
            finding = finding.hint(hint);
        }
        self.ledger.add(finding);
    }

    pub fn check_root(&mut self, step: u32, root: Node<'a>) {
        let case = self.case;
        // A two-sided search that does not log its sides has the goal as a second root.
        let is_goal = case.is_goal(root.at());
        let expected = match root.side() {
            Side::Forward if case.two_sided && is_goal => None,
            Side::Forward => case.start.filter(|&start| start != root.at()).map(|it| ("start", it)),
            Side::Backward => case.goals.first().filter(|_| !is_goal).map(|&it| ("goal", it)),
        };
        if let Some((end, expected)) = expected {
            let message = format!(
                "The search begins at {}, but the {end} is {}.",
                root.name(),
                case.name(expected)
            );
            let finding = Finding::new(step, Kind::IllegalMove, message).hint(
                "Look at what the caller passes as the start, and at the trace's first line.",
            );
            self.illegal(finding.about(root), root);
        }
        if root.z() != 0.0 {
            self.suspect(root);
            self.other_z.insert(root.id(), 0.0);
            let message = format!(
                "The search begins at {} with z {}, but nothing has been traversed yet.",
                root.name(),
                number(root.z())
            );
            let hint = match root.f() {
                Some(0.0) => "Its f is 0: f and z (or g) seem to be swapped where they are logged.",
                _ => {
                    "Set the start's z to 0. It may be left over from an earlier search, or hold h."
                }
            };
            self.ledger.add(Finding::new(step, Kind::WrongCost, message).hint(hint).about(root));
        }
    }

    /// Checks the values that a program logged as it took a node out.
    pub fn check_taken_values(&mut self, step: Step<'a>, node: Node<'a>) {
        let Some(Event::Pop(pop)) = step.extras().next() else { return };
        let (case, step) = (self.case, step.number());
        // A stale entry is often logged with its landmark's best values instead of its own.
        let holder = self.holder(node.at(), node.side()).unwrap_or(node);
        let differs = |logged: f64, value: fn(Node<'a>) -> Option<f64>| {
            [node, holder]
                .into_iter()
                .all(|it| value(it).is_some_and(|it| !case.tolerance.same(it, logged)))
        };
        let wrong = match (pop.z, pop.f) {
            (Some(z), _) if differs(z, |it| Some(it.z())) => {
                Some((Kind::WrongCost, "z", z, node.z()))
            }
            (_, Some(f)) if differs(f, Node::f) && node.parent().is_some() => {
                node.f().map(|queued| (Kind::WrongPriority, "f", f, queued))
            }
            _ => None,
        };
        let known = self.is_suspect(node);
        if let Some(z) = pop.z {
            self.other_z.entry(node.id()).or_insert(z);
        }
        let Some((kind, value, taken, queued)) = wrong.filter(|_| !known) else { return };
        self.suspect(node);
        self.ledger.fault(step, kind, || {
            let (taken, queued) = apart(taken, queued);
            let message = format!(
                "{} is taken out with {value} {taken}, but it was queued {} with {value} {queued}.",
                node.name(),
                when(node.queued()),
            );
            Finding::new(step, kind, message).about(node).hint(format!(
                "Something changed its {value} while it waited. If that was a decrease-key, log it \
                 as an \"update\"; if not, look for a node object that is shared or overwritten."
            ))
        });
    }
}

/// Whether a recursive search names no parents, and has gone back up its path to queue this child.
fn lacks_parents(case: &Case<'_>, parent: Node<'_>, child: Node<'_>) -> bool {
    let follows_pop = |it: Node<'_>| it.parent().is_none_or(|up| up.taken() == Some(it.queued()));
    let leads = |up: Node<'_>| case.ground.as_ref()?.leg(up.at(), child.at());
    case.recurses()
        && case.run.nodes().all(follows_pop)
        && parent.lineage().find_map(leads).is_some()
}

/// Names the slip that would give exactly this z.
fn cost_hint(case: &Case<'_>, parent: Node<'_>, child: Node<'_>, cost: f64) -> String {
    let factor = |node: Node<'_>| {
        let cell = case.run.map()?.grid()?.cells().get(node.at().index())?;
        Some(f64::from(cell.factor()))
    };
    let (z, h, parent_h) = (parent.z(), child.h(), parent.h());
    let bare = factor(child).map(|factor| cost / factor);
    let is_diagonal = case.xy(parent.at()).zip(case.xy(child.at()));
    let is_diagonal = is_diagonal.is_some_and(|(a, b)| a.0 != b.0 && a.1 != b.1);
    let straight = case
        .ground
        .as_ref()
        .and_then(|ground| Some(ground.value(ground.map.grid()?.move_ticks().0) * factor(child)?));
    let slips = [
        (Some(cost), "That is the move's cost alone: add the parent's z."),
        (Some(z), "That is the parent's z alone: add the move's cost."),
        (
            format!("{z}{}", number(cost)).parse().ok(),
            "That is the two written one after the other, as + joins strings: turn the costs into \
             numbers where the map is read.",
        ),
        (h.map(|h| z + cost + h), "That includes its h: keep z apart from the priority z + h."),
        (
            parent_h.map(|h| z + h + cost),
            "That builds on the parent's z + h: add to its z, not to its priority.",
        ),
        (
            straight.filter(|_| is_diagonal).map(|it| z + it),
            "That prices a diagonal move as a straight one.",
        ),
        (bare.map(|bare| z + bare), "That leaves out the cost of the cell entered."),
        (
            bare.zip(factor(parent)).map(|(bare, it)| z + bare * it),
            "That charges for the cell left, not for the cell entered.",
        ),
        (Some(z + 1.0), "That counts the move as 1: add the connection's cost."),
        (Some((z + cost).floor()), "That is rounded down: z may be kept in an integer."),
        (
            child.replaces().map(|old| case.run.node(old).z()),
            "That is its old z: an update must set z as well as the parent.",
        ),
    ];
    let fits = |(z, _): &&(Option<f64>, &str)| z.is_some_and(|z| case.tolerance.same(z, child.z()));
    let general = "Look at the line that adds a move's cost to the parent's z.";
    slips.iter().find(fits).map_or(general, |(_, hint)| hint).into()
}

/// Why there is no move between two landmarks, and where to look.
pub fn why_illegal(case: &Case<'_>, from: LandmarkId, to: LandmarkId) -> (String, &'static str) {
    let (Some(ground), Some(map)) = (&case.ground, case.run.map()) else {
        return Default::default();
    };
    let stranger = [to, from].into_iter().find(|&at| !map.contains(at));
    match (map.grid(), stranger) {
        (Some(grid), None) => why_not_on_grid(case, grid, from, to),
        (Some(grid), Some(at)) => (
            format!("{} is off the {} × {} grid", case.name(at), grid.width(), grid.height()),
            "Look at the bounds test on neighbours: in some languages an index of -1 is no error.",
        ),
        (None, Some(at)) => (
            format!("the map has no landmark {}", case.name(at)),
            "Log landmarks by the names that the map gives them.",
        ),
        (None, None) if ground.leg(to, from).is_some() => (
            format!("the connection leads only from {} to {}", case.name(to), case.name(from)),
            "Look at where the graph is built: a one-way connection is followed both ways.",
        ),
        (None, None) => (
            "the map has no connection between them".into(),
            "Look at whose neighbours the loop goes through, and at where the graph is built.",
        ),
    }
}

fn why_not_on_grid(
    case: &Case<'_>,
    grid: &Grid,
    from: LandmarkId,
    to: LandmarkId,
) -> (String, &'static str) {
    let ((x, y), (to_x, to_y)) = (grid.xy(from), grid.xy(to));
    let (dx, dy) = (x.abs_diff(to_x), y.abs_diff(to_y));
    let is_wall = |at: &LandmarkId| grid.cells()[at.index()] == Cell::WALL;
    if let Some(wall) = [to, from].into_iter().find(is_wall) {
        let hint = "Look at the test for walls: it must look at the cell entered.";
        return (format!("{} is a wall", case.name(wall)), hint);
    }
    let walls: Vec<_> = walls_beside(grid, from, to).map(|at| case.name(at)).collect();
    let squeezes = |child: Node<'_>| {
        child.parent().is_some_and(|it| walls_beside(grid, it.at(), child.at()).count() == 2)
    };
    match (dx, dy, walls.as_slice()) {
        (0, 0, _) => (
            "that is the same cell".into(),
            "Leave the offset 0,0 out of the loop over neighbours.",
        ),
        (2.., ..) | (_, 2.., _) if case.may_jump() => (
            "no clear line of moves joins them".into(),
            "Look at the scan: it must stop at the first cell that it cannot enter.",
        ),
        (2.., ..) | (_, 2.., _) if dx + 1 == grid.width() || dy + 1 == grid.height() => (
            "they lie at opposite edges of the grid".into(),
            "An index wraps round: test x and y against the bounds before using them.",
        ),
        (2.., ..) | (_, 2.., _) => (
            "they are not neighbours".into(),
            "Look at the offsets of the neighbours, and check that a pop is logged before its pushes.",
        ),
        (1, 1, _) if !grid.moves().diagonals => (
            "that is a diagonal move and the map has 4 moves".into(),
            "If diagonals are meant, declare \"moves\": 8 in the map.",
        ),
        (1, 1, [a, b]) => (
            format!("that squeezes between the walls at {a} and {b}"),
            "Before a diagonal move, test the two cells beside it. If squeezing is meant, declare \
             \"corners\": \"both\" in the map.",
        ),
        (1, 1, [wall]) => (
            format!("that cuts the corner of the wall at {wall}"),
            match case.run.nodes().any(squeezes) {
                true => {
                    "Before a diagonal move, test the two cells beside it. Other moves squeeze \
                     between two walls; if all this is meant, declare \"corners\": \"both\" in the map."
                }
                false => {
                    "Before a diagonal move, test the two cells beside it. If cutting is meant, \
                     declare \"corners\": \"one\" in the map."
                }
            },
        ),
        _ => ("water connects only to water".into(), "Look at the test for which cells connect."),
    }
}

/// The walls that a diagonal move passes; none for any other move.
fn walls_beside(grid: &Grid, from: LandmarkId, to: LandmarkId) -> impl Iterator<Item = LandmarkId> {
    let ((x, y), (to_x, to_y)) = (grid.xy(from), grid.xy(to));
    let is_diagonal = (x.abs_diff(to_x), y.abs_diff(to_y)) == (1, 1);
    let beside = [(to_x, y), (x, to_y)].map(|(x, y)| grid.at(x.into(), y.into()));
    let is_wall = |at: &LandmarkId| grid.cells()[at.index()] == Cell::WALL;
    beside.into_iter().flatten().filter(move |_| is_diagonal).filter(is_wall)
}

/// A way to misread the grid under which every move of the run is legal, and where to look.
fn misreading(case: &Case<'_>) -> Option<(&'static str, &'static str)> {
    type Reading = fn(i64, i64, i64) -> (i64, i64);
    const READINGS: [(Reading, &str, &str); 3] = [
        (
            |x, y, _| (y, x),
            "x and y swapped",
            "A cell is [x, y], column first, while rows are indexed grid[y][x]. Look for a swap \
             where the grid is read or built, or where cells are logged.",
        ),
        (
            |x, y, height| (x, height - 1 - y),
            "y counted from the bottom",
            "Row 0 is the top one. Flip y where cells are logged, or list the rows the other way up.",
        ),
        (
            |x, y, _| (x - 1, y - 1),
            "x and y counted from 1",
            "The top left cell is 0,0. Subtract 1 where cells are logged.",
        ),
    ];
    let grid = case.run.map()?.grid()?;
    let moves = || case.run.nodes().filter_map(|child| Some((child.parent()?.at(), child.at())));
    moves().next()?;
    let fits = |read: Reading| {
        let cell = |at| {
            let (x, y) = case.xy(at)?;
            let (x, y) = read(x, y, grid.height().into());
            grid.at(x, y)
        };
        let is_move = |(from, to)| match case.may_jump() {
            true => jumps::cost(grid, from, to).is_some(),
            false => grid.neighbours(from).any(|way| way.at == to),
        };
        moves().all(|(from, to)| cell(from).zip(cell(to)).is_some_and(is_move))
    };
    // Moves that are legal as they stand say nothing about how the grid was read.
    let found = READINGS.iter().find(|(read, ..)| fits(*read)).filter(|_| !fits(|x, y, _| (x, y)));
    found.map(|&(_, reading, hint)| (reading, hint))
}
