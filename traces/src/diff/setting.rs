//! Whether two runs searched the same map between the same endpoints. What one leaves out, such as
//! its map, is no difference; nor are positions, which no search looks at.

use super::{Difference, Kind, Pair};
use crate::explain::precision::agree;
use crate::explain::profile::described;
use crate::explain::{Sentence, apart, count, number};
use crate::map::{Cell, Grid, Terrain};
use crate::{LandmarkId, Map, check};

pub(super) fn differences(pair: &Pair<'_>) -> Vec<Difference> {
    let found = [
        (Kind::Map, "Different maps", maps(pair)),
        (Kind::Endpoints, "Different endpoints", endpoints(pair)),
    ];
    let difference = |(kind, lead, how): (_, _, Option<String>)| {
        let sentence = Sentence::led(lead, &how?);
        Some(Difference { steps: [0, 0], kind, tie: false, nodes: [None, None], sentence })
    };
    found.into_iter().filter_map(difference).collect()
}

/// `X in a, Y in b.`
fn each(pair: &Pair<'_>, [a, b]: [String; 2]) -> String {
    format!("{a} in {}, but {b} in {}.", pair.labels[0], pair.labels[1])
}

fn endpoints(pair: &Pair<'_>) -> Option<String> {
    let joint = |run, at| pair.landmarks.joint(run, at);
    let starts = [0, 1].map(|run| pair.voices[run].start().map(|at| joint(run, at)));
    let goals = [0, 1].map(|run| {
        let goals = pair.runs()[run].header().goals.iter().map(|&at| joint(run, at));
        goals.collect::<std::collections::BTreeSet<_>>()
    });
    let differ = (starts[0] != starts[1] && starts.iter().all(Option::is_some))
        || (goals[0] != goals[1] && goals.iter().all(|goals| !goals.is_empty()));
    differ.then(|| each(pair, pair.voices.each_ref().map(|voice| voice.problem())))
}

fn maps(pair: &Pair<'_>) -> Option<String> {
    let declared = [pair.runs()[0].map()?, pair.runs()[1].map()?];
    unlike(pair, declared)?;
    // Move costs that a map leaves open are those that its run uses.
    let repriced = pair.runs().map(check::repriced_grid);
    unlike(pair, [0, 1].map(|run| repriced[run].as_ref().map_or(declared[run], |(map, _)| map)))
}

fn unlike(pair: &Pair<'_>, maps: [&Map; 2]) -> Option<String> {
    let size = |grid: &Grid| (grid.width(), grid.height(), grid.moves().diagonals);
    match maps.map(|map| &map.terrain) {
        [a, b] if a == b => None,
        [Terrain::Grid(a), Terrain::Grid(b)] if size(a) == size(b) => grids(pair, [a, b]),
        [Terrain::Graph(_), Terrain::Graph(_)]
            if maps[0].landmark_count() == maps[1].landmark_count() =>
        {
            graphs(pair, maps)
        }
        _ => Some(each(pair, maps.map(described))),
    }
}

fn grids(pair: &Pair<'_>, grids: [&Grid; 2]) -> Option<String> {
    let cells = grids[0].cells().iter().zip(grids[1].cells()).enumerate();
    let mut changed = cells.filter(|(_, (a, b))| a != b);
    if let Some((at, (&a, &b))) = changed.next() {
        let kind = |cell: Cell| match cell {
            Cell::WALL => "a wall".into(),
            Cell::WATER => "water".into(),
            Cell::FREE => "free".into(),
            _ => format!("of cost {}", cell.factor()),
        };
        let name = pair.voices[0].name(LandmarkId(at as u32));
        let all = Some(changed.count() + 1).filter(|&all| all > 1);
        let all = all.map_or(String::new(), |all| format!(" In all, {} cells differ.", count(all)));
        return Some(format!("{name} is {}{all}", each(pair, [a, b].map(kind))));
    }
    let [a, b] =
        grids.map(|grid| <[_; 2]>::from(grid.move_ticks()).map(|it| grid.unit().value(it)));
    let diagonals = grids[0].moves().diagonals;
    let corners = grids.map(|grid| format!("--corners {}", grid.moves().corners));
    let mut moves =
        ["straight", "diagonal"].into_iter().enumerate().take(1 + usize::from(diagonals));
    match moves.find(|&(it, _)| !agree(a[it], b[it])) {
        Some((it, way)) => {
            Some(format!("a {way} move costs {}", each(pair, apart(a[it], b[it]).into())))
        }
        None => (diagonals && corners[0] != corners[1]).then(|| each(pair, corners)),
    }
}

fn graphs(pair: &Pair<'_>, maps: [&Map; 2]) -> Option<String> {
    let mut neighbours = Vec::new();
    (0..maps[0].landmark_count() as u32).map(LandmarkId).find_map(|at| {
        let name = || pair.voices[0].name(at);
        let Some(twin) = pair.landmarks.in_b(at).filter(|&twin| maps[1].contains(twin)) else {
            return Some(format!("only the map of {} has {}.", pair.labels[0], name()));
        };
        let ways = [(0, at), (1, twin)].map(|(run, from)| {
            maps[run].neighbours(from, &mut neighbours);
            let way = |at, ticks| (pair.landmarks.joint(run, at), maps[run].unit().value(ticks));
            neighbours.iter().map(|next| way(next.at, next.ticks)).collect()
        });
        let [a, b] = pair.first_unlike(ways, |way| *way)?;
        let (to, costs) = match (a, b) {
            (Some((to, a)), Some((_, b))) => (to, <[_; 2]>::from(apart(a, b)).map(Some)),
            _ => (a.or(b)?.0, [a, b].map(|way| way.map(|(_, cost)| number(cost)))),
        };
        let costs = costs.map(|cost| cost.map_or("is missing".into(), |it| format!("costs {it}")));
        Some(format!("the connection from {} to {} {}", name(), pair.name(to), each(pair, costs)))
    })
}
