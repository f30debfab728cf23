//! The paths of the search. Only extended nodes are stored: a queued one is an [`Entry`] that
//! hangs from one of them.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use searchreel_traces::{LandmarkId, NodeId, Side, Ticks};

use super::table::Table;

/// An extended node's place in the [`Tree`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Branch(u32);

impl Branch {
    /// What the roots hang from.
    pub const GROUND: Self = Self(0);

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// The landmark of [`Branch::GROUND`], and so the one that a root comes from.
pub(super) const NOWHERE: LandmarkId = LandmarkId(u32::MAX);

/// A node with all that its step needs, so that taking it out looks nothing up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    /// What the queue sorts by, apart from depth and ties.
    pub key: u64,
    pub z: Ticks,
    pub node: NodeId,
    pub at: LandmarkId,
    pub parent: Branch,
    pub place: Place,
}

/// A depth and a side in one word, which keeps an [`Entry`] at 32 bytes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Place(u32);

impl Place {
    pub fn root(side: Side) -> Self {
        Self(u32::from(side == Side::Backward))
    }

    #[inline]
    pub fn below(self) -> Self {
        Self(self.0 + 2)
    }

    #[inline]
    pub fn depth(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    pub fn side(self) -> Side {
        if self.0 & 1 == 0 { Side::Forward } else { Side::Backward }
    }
}

/// What makes ancestors quick to find.
#[derive(Debug, Clone, Copy)]
struct Link {
    /// The number of landmarks on its path.
    level: u32,
    /// An ancestor, chosen in the skew-binary way: any other is O(log n) hops away.
    jump: Branch,
    /// The branch before it at the same landmark.
    earlier: Branch,
}

/// The extended nodes.
pub(super) struct Tree {
    /// The parent and the landmark of each, and how many there are.
    branches: Table<2>,
    count: u32,
    /// Empty unless a rule asks for ancestors.
    links: Vec<Link>,
    /// For each landmark, its latest branch and its level when it was last on the marked path.
    landmarks: Table<2>,
    /// One path, by level, and the work it took to get there from the one before.
    marked: Vec<Branch>,
    last_move: usize,
    /// When paths are compared by name, those that read the same share a branch.
    shared: Option<FxHashMap<(Branch, LandmarkId), Branch>>,
}

impl Tree {
    /// A tree that can answer [`on_path`](Self::on_path) if `ancestors` is set, and
    /// [`compare_paths`](Self::compare_paths) if `names` is.
    pub fn new(landmarks: usize, ancestors: bool, names: bool) -> Self {
        let linked = ancestors || names;
        let ground = Link { level: 0, jump: Branch::GROUND, earlier: Branch::GROUND };
        let mut branches = Table::new(landmarks + 1);
        branches.set(Branch::GROUND.index(), [Branch::GROUND.0, NOWHERE.0]);
        Self {
            branches,
            count: 1,
            links: if linked { vec![ground] } else { Vec::new() },
            landmarks: Table::new(landmarks),
            marked: vec![Branch::GROUND],
            last_move: 0,
            shared: names.then(FxHashMap::default),
        }
    }

    /// Makes room for a new landmark.
    pub fn add_landmark(&mut self, at: LandmarkId) {
        self.landmarks.reach(at.index());
    }

    #[inline]
    pub fn at(&self, branch: Branch) -> LandmarkId {
        LandmarkId(self.branches.get(branch.index())[1])
    }

    #[inline]
    fn parent(&self, branch: Branch) -> Branch {
        Branch(self.branches.get(branch.index())[0])
    }

    #[inline]
    fn link(&self, branch: Branch) -> Link {
        self.links[branch.index()]
    }

    /// Stores a node that is being extended.
    #[inline(always)]
    pub fn grow(&mut self, parent: Branch, at: LandmarkId) -> Branch {
        let branch = Branch(self.count);
        if !self.links.is_empty()
            && let Some(twin) = self.link_up(branch, parent, at)
        {
            return twin;
        }
        self.branches.reach(branch.index());
        self.branches.set(branch.index(), [parent.0, at.0]);
        self.count += 1;
        branch
    }

    /// Links a new branch to its ancestors, unless it has a twin to share: then returns that.
    fn link_up(&mut self, branch: Branch, parent: Branch, at: LandmarkId) -> Option<Branch> {
        let first = self.shared.as_mut().map(|it| *it.entry((parent, at)).or_insert(branch));
        if first.is_some_and(|first| first != branch) {
            return first;
        }
        let above = self.link(parent);
        let far = self.link(above.jump);
        let even = above.level - far.level == far.level - self.link(far.jump).level;
        let jump = if even { far.jump } else { parent };
        let [earlier, level] = self.landmarks.get(at.index());
        self.landmarks.set(at.index(), [branch.0, level]);
        self.links.push(Link { level: above.level + 1, jump, earlier: Branch(earlier) });
        None
    }

    /// The landmarks from a node up to its root.
    pub fn lineage(&self, entry: &Entry) -> impl Iterator<Item = LandmarkId> {
        let above = std::iter::successors(Some(entry.parent), |&it| Some(self.parent(it)));
        let above = above.take_while(|&it| it != Branch::GROUND).map(|it| self.at(it));
        std::iter::once(entry.at).chain(above)
    }

    /// The ancestor at a level, or the branch itself if it is no deeper.
    #[inline]
    fn ancestor(&self, mut branch: Branch, level: u32) -> Branch {
        while self.link(branch).level > level {
            let jump = self.link(branch).jump;
            branch = if self.link(jump).level >= level { jump } else { self.parent(branch) };
        }
        branch
    }

    /// Whether a landmark is on a branch's path.
    ///
    /// Most landmarks are extended once, and one ancestor test settles it. For one that was
    /// extended often, marking the whole path is cheaper, and nearly free in a depth-first search.
    #[inline]
    pub fn on_path(&mut self, branch: Branch, at: LandmarkId) -> bool {
        if self.marked.last() != Some(&branch) {
            let mut candidate = Branch(self.landmarks.get(at.index())[0]);
            for _ in 0..3 + self.last_move / 16 {
                if candidate == Branch::GROUND {
                    return false;
                }
                let link = self.link(candidate);
                if self.ancestor(branch, link.level) == candidate {
                    return true;
                }
                candidate = link.earlier;
            }
            self.mark(branch);
        }
        let [_, level] = self.landmarks.get(at.index());
        self.marked.get(level as usize).is_some_and(|&it| self.at(it) == at)
    }

    fn mark(&mut self, mut branch: Branch) {
        let deepest = self.link(branch).level as usize;
        self.marked.resize(deepest + 1, Branch::GROUND);
        let mut level = deepest;
        while self.marked[level] != branch {
            let row = self.at(branch).index();
            self.marked[level] = branch;
            self.landmarks.set(row, [self.landmarks.get(row)[0], level as u32]);
            (branch, level) = (self.parent(branch), level - 1);
        }
        self.last_move = deepest - level;
    }

    /// Compares two paths name by name; a path comes before its own extensions.
    pub fn compare_paths(
        &self,
        a: &Entry,
        b: &Entry,
        names: impl Fn(LandmarkId, LandmarkId) -> Ordering,
    ) -> Ordering {
        let depth = a.place.depth().min(b.place.depth());
        let cut = |entry: &Entry| match entry.place.depth() == depth {
            true => (entry.parent, entry.at),
            false => {
                let ancestor = self.ancestor(entry.parent, depth + 1);
                (self.parent(ancestor), self.at(ancestor))
            }
        };
        let ((mut left, left_at), (mut right, right_at)) = (cut(a), cut(b));
        if left == right {
            return names(left_at, right_at).then(a.place.depth().cmp(&b.place.depth()));
        }
        while self.parent(left) != self.parent(right) {
            let jumps = (self.link(left).jump, self.link(right).jump);
            let parents = (self.parent(left), self.parent(right));
            (left, right) = if jumps.0 == jumps.1 { parents } else { jumps };
        }
        names(self.at(left), self.at(right))
    }
}
