//! Whether B's order of extensions is one that A's rules allow, however ties are broken.

use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::Choice;
use super::extensions::{Move, Order, difference};
use super::replay::{Replay, Way};
use super::{Difference, Kind, Pair};
use crate::explain::Voice;
use crate::explain::precision::agree;
use crate::map::Landmark;
use crate::{
    Algorithm, Error, Header, LandmarkId, Node, NodeId, Outcome, Push, Result, Side, Verdict,
};

/// A name in a handwritten answer can stand for several tied paths. Readings are tried until they
/// have made this many moves in all.
const PATIENCE: usize = 500_000;

/// The most tied paths that one name is taken to stand for.
const MAX_READINGS: usize = 64;

/// The first nodes of a trace, which show whether it moves as its map does.
const SAMPLE: usize = 200;

/// A move that the rules do not allow.
struct Foul {
    /// The number of extensions before it.
    extension: usize,
    kind: Kind,
    how: String,
}

/// Which of several tied paths a name is read as, at each name that has a choice.
#[derive(Default)]
struct Readings {
    /// The one picked, and how many there were.
    picks: Vec<(usize, usize)>,
    next: usize,
}

impl Readings {
    fn pick(&mut self, options: &[NodeId]) -> Option<NodeId> {
        if options.len() < 2 {
            return options.first().copied();
        }
        if self.next == self.picks.len() {
            self.picks.push((0, options.len()));
        }
        self.next += 1;
        Some(options[self.picks[self.next - 1].0])
    }

    /// Moves on to the next reading, if there is one.
    fn advance(&mut self) -> bool {
        self.next = 0;
        while self.picks.pop_if(|(picked, of)| *picked + 1 == *of).is_some() {}
        self.picks.last_mut().map(|(picked, _)| *picked += 1).is_some()
    }
}

struct Referee<'p, 'a> {
    pair: &'p Pair<'a>,
    ours: &'p Order<'a>,
    theirs: &'p Order<'a>,
    header: Header,
    /// Whether the map gives a node's neighbours. Otherwise the traces show them.
    uses_map: bool,
}

pub(super) fn parting(pair: &Pair<'_>, orders: &[Order<'_>; 2]) -> Result<Option<Difference>> {
    let referee = Referee::new(pair, orders)?;
    let (mut readings, mut furthest, mut moves) = (Readings::default(), None::<Foul>, 0);
    loop {
        let Some(foul) = referee.follow(&mut readings)? else { return Ok(None) };
        moves += foul.extension + 1;
        if furthest.as_ref().is_none_or(|it| foul.extension > it.extension) {
            furthest = Some(foul);
        }
        if moves > PATIENCE || !readings.advance() {
            return Ok(furthest.map(|it| difference(orders, it.extension, it.kind, false, &it.how)));
        }
    }
}

impl<'p, 'a> Referee<'p, 'a> {
    fn new(pair: &'p Pair<'a>, [ours, theirs]: &'p [Order<'a>; 2]) -> Result<Self> {
        let [a, b] = pair.runs();
        let mut header = a.header().clone();
        // A program that logs f takes the least f first, and f − z serves as its h.
        let by_priority = a.nodes().next().and_then(Node::f).map(|_| Algorithm::Astar);
        let Some(algorithm) = header.rules.algorithm.or(by_priority) else {
            return Err(Error::new(
                "the first trace names no known algorithm, so it has no ties to ignore",
            )
            .with_hint("name it with --algo, or use --by extensions"));
        };
        header.rules.algorithm = Some(algorithm);
        header.goals.extend(
            ours.moves.iter().find(|it| it.is_goal && a.header().goals.is_empty()).map(|it| it.at),
        );

        let mut neighbours = Vec::new();
        let mut follows_map = |node: Node<'_>| {
            let Some((parent, map)) = node.parent().zip(a.map()) else { return a.map().is_some() };
            map.contains(parent.at()) && {
                map.neighbours(parent.at(), &mut neighbours);
                let z = |ticks| parent.z() + map.unit().value(ticks);
                neighbours.iter().any(|it| it.at == node.at() && agree(z(it.ticks), node.z()))
            }
        };
        let uses_map = a.map().is_some()
            && algorithm != Algorithm::Jps
            && (pair.voices[0].is_ours() || a.nodes().take(SAMPLE).all(&mut follows_map));

        let own = (0..a.landmark_count() as u32).filter_map(|at| a.own_landmark(LandmarkId(at)));
        header.landmarks = own.cloned().collect();
        if !uses_map && b.nodes().any(|node| pair.landmarks.in_a(node.at()).is_none()) {
            let all = (0..b.landmark_count() as u32).map(LandmarkId);
            header.landmarks.extend(all.map(|at| Landmark::named(b.name(at))));
        }
        Ok(Self { pair, ours, theirs, header, uses_map })
    }

    /// Follows B's moves, under one reading of them, to the first foul.
    fn follow(&self, readings: &mut Readings) -> Result<Option<Foul>> {
        let a = self.pair.runs()[0];
        let root = |it: Node<'_>| Push { h: self.estimate(it), f: None, ..it.push() };
        let bound = a.rounds().first().and_then(|round| round.bound);
        let mut replay =
            Replay::new(self.header.clone(), a.step(0).pushed().map(root).collect(), bound)?;
        // The node of the replay that each extended node of B became.
        let mut twins = FxHashMap::default();
        let mut extension = 0;
        for made in &self.theirs.moves {
            let node = self.theirs.node(made);
            let parent = node.and_then(Node::parent).and_then(|it| twins.get(&it.id()).copied());
            match self.make(&mut replay, made, parent, readings)? {
                _ if made.is_goal => continue,
                Some(twin) => twins.extend(node.map(|node| (node.id(), twin))),
                None => return self.foul(replay, Some(made), extension).map(Some),
            }
            extension += 1;
        }
        let unfinished = matches!(a.outcome(), Outcome::Stopped | Outcome::Incomplete);
        if unfinished && extension >= self.ours.extensions().count() {
            return Ok(None);
        }
        while let Some(head) = self.head(&mut replay)? {
            if !self.clear(&mut replay, head, true)? {
                return self.foul(replay, None, extension).map(Some);
            }
        }
        Ok(None)
    }

    /// A node whose turn it is, unless the search is over.
    fn head(&self, replay: &mut Replay) -> Result<Option<NodeId>> {
        if self.ours.to_goal && !replay.run().bests().is_empty() { Ok(None) } else { replay.head() }
    }

    /// Takes a step that extends nothing, if the rules allow one now. A goal may end the search, so
    /// it goes first only when B has no more moves.
    fn clear(&self, replay: &mut Replay, head: NodeId, ending: bool) -> Result<bool> {
        let verdict = replay.verdict(replay.run().node(head));
        let at_goal = |&at| replay.eligible((at, Side::Forward), None, head, Verdict::Goal).next();
        let goal = || match verdict {
            Verdict::Goal => Some(head),
            _ => self.header.goals.iter().find_map(at_goal),
        };
        let cut = || if verdict.prunes() { Some(head) } else { replay.filler(head) };
        let node = if ending { goal().or_else(cut) } else { cut().or_else(goal) };
        node.map_or(Ok(false), |node| replay.take(node, &[]).map(|()| true))
    }

    /// Makes one of B's moves if its turn comes with no other extension before it.
    fn make(
        &self,
        replay: &mut Replay,
        made: &Move,
        parent: Option<NodeId>,
        readings: &mut Readings,
    ) -> Result<Option<NodeId>> {
        let node = self.theirs.node(made);
        let verdict = if made.is_goal { Verdict::Goal } else { Verdict::Extended };
        while let Some(head) = self.head(replay)? {
            let sides = Side::ALL.iter().filter(|&&side| node.is_none_or(|it| it.side() == side));
            let options =
                sides.flat_map(|&side| replay.eligible((made.at, side), parent, head, verdict));
            let options: Vec<_> = options.take(MAX_READINGS).collect();
            // Parallel connections give paths that only their z tells apart.
            let twin = |node: Node<'_>| {
                let same_z = |id: &&NodeId| agree(replay.run().node(**id).z(), node.z());
                options.iter().find(same_z).or(options.first()).copied()
            };
            if let Some(chosen) = node.map_or_else(|| readings.pick(&options), twin) {
                let ways = self.ways(made.at, replay.run().node(chosen).side(), node);
                return replay.take(chosen, &ways).map(|()| Some(chosen));
            }
            if !self.clear(replay, head, false)? {
                break;
            }
        }
        Ok(None)
    }

    /// A node's h, or what stands for it in the f that it logs.
    fn estimate(&self, node: Node<'_>) -> Option<f64> {
        let by_sum =
            self.header.rules.algorithm.map(Algorithm::order) == Some(crate::Order::LeastSum);
        node.h().or_else(|| Some(node.f()? - if by_sum { node.z() } else { 0.0 }))
    }

    /// The connections from a landmark. `theirs` is B's node there, if B is a trace.
    fn ways(&self, at: LandmarkId, side: Side, theirs: Option<Node<'a>>) -> Vec<Way> {
        let [a, b] = self.pair.runs();
        let ours_at = |at: LandmarkId| {
            let nodes = if at.index() < a.landmark_count() { a.nodes_at(at) } else { &[] };
            nodes.iter().map(|&id| a.node(id)).filter(move |it| it.side() == side)
        };
        let shown = |run: usize, parent: Node<'a>| {
            let children = parent
                .taken()
                .into_iter()
                .flat_map(move |step| self.pair.runs()[run].step(step).pushed());
            children.filter(|it| it.depth() > 0).map(move |child| {
                let at = self.pair.landmarks.joint(run, child.at());
                Way { at, cost: (child.z() - parent.z()).max(0.0), h: self.estimate(child) }
            })
        };
        let by_b = || theirs.into_iter().flat_map(|node| shown(1, node));
        let by_a = || {
            ours_at(at)
                .find(|it| it.verdict().is_some_and(Verdict::extends))
                .into_iter()
                .flat_map(|node| shown(0, node))
        };
        let jumps = |run: &crate::Run| run.header().rules.algorithm == Some(Algorithm::Jps);
        let mut ways: Vec<_> = match a.map().filter(|map| self.uses_map && map.contains(at)) {
            Some(map) => {
                let mut neighbours = Vec::new();
                map.ways(at, side, &mut neighbours);
                neighbours
                    .iter()
                    .map(|it| Way { at: it.at, cost: map.unit().value(it.ticks), h: None })
                    .collect()
            }
            // A jump point's children depend on the way into it, which a tie can change.
            None if jumps(a) && jumps(b) && theirs.is_some() => by_b().collect(),
            None if jumps(a) => by_a().collect(),
            None => {
                let known: FxHashSet<_> = by_a().map(|way| way.at).collect();
                by_a().chain(by_b().filter(|way| !known.contains(&way.at))).collect()
            }
        };
        if self.header.rules.uses_h() {
            ways.retain_mut(|way| {
                let logged = || ours_at(way.at).next().and_then(|node| self.estimate(node));
                let theirs = || way.h.or_else(|| by_b().find(|it| it.at == way.at)?.h);
                way.h = self.header.h(way.at, side).or_else(logged).or_else(theirs);
                way.h.is_some()
            });
        }
        ways
    }

    fn foul(&self, mut replay: Replay, made: Option<&Move>, extension: usize) -> Result<Foul> {
        let head = self.head(&mut replay)?;
        let (run, [ours, theirs]) = (replay.run(), &self.pair.labels);
        let voice = Voice::new(run, self.pair.notation);
        let deed = match made {
            Some(made) => format!("{theirs} extends {}", self.pair.name(made.at)),
            None => format!("{theirs} stops"),
        };
        let Some(head) = head.map(|id| run.node(id)) else {
            let how = format!("{deed}, but by the rules of {ours} the search is over.");
            return Ok(Foul { extension, kind: Kind::Length, how });
        };
        let next = voice.name(head.at());
        let Some(made) = made else {
            let how = format!("{deed}, but by the rules of {ours}, {next} must still be extended.");
            return Ok(Foul { extension, kind: Kind::Length, how });
        };
        let queued = || Side::ALL.iter().flat_map(|&side| replay.at(made.at, side));
        let objection = match queued().find(|&node| replay.verdict(node) == Verdict::Extended) {
            Some(node) => {
                format!("{next} comes first{}", Choice::of(&voice, head, Some(node)).grounds)
            }
            None => format!("no path to it is waiting to be extended, and {next} can go next"),
        };
        Ok(Foul {
            extension,
            kind: Kind::Node,
            how: format!("{deed}, but by the rules of {ours}, {objection}."),
        })
    }
}
