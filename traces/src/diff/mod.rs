//! Where two runs part, why, and what it cost.
//!
//! Nodes are matched by their paths and landmarks by their names, never by number.

mod advice;
mod answers;
mod choice;
mod extensions;
mod handwritten;
mod labels;
mod lockstep;
mod matching;
mod pair;
mod referee;
mod replay;
mod report;
mod scoreboard;
mod set;
mod setting;

pub use advice::order_is_settled;
pub use handwritten::Handwritten;
pub use labels::labels;
pub use matching::Landmarks;
pub use set::LandmarkSet;

use crate::explain::{Notation, Sentence};
use crate::words::words;
use crate::{LandmarkId, NodeId, Result, Run};
use extensions::Order;
use pair::Pair;

/// The most names of a path in a sentence.
const PATH_NAMES: usize = 8;

words! {
    /// What is compared.
    #[derive(Default)]
    By {
        /// Each step's node, verdict and children.
        #[default]
        Steps = "steps",
        /// The order of the extended landmarks, up to the first goal if either run stops there.
        Extensions = "extensions",
    }
}

words! {
    /// The way in which two runs first differ.
    Kind {
        /// They take out different nodes.
        Node = "node",
        /// They judge the same node differently.
        Verdict = "verdict",
        /// They queue different children.
        Children = "children",
        /// They give the same node a different z or h.
        Values = "values",
        /// One ends while the other goes on.
        Length = "length",
        /// They take the same steps, or agree in order, but state different results.
        Result = "result",
        /// Their maps differ.
        Map = "map",
        /// Their starts or goals differ.
        Endpoints = "endpoints",
    }
}

/// How to compare.
#[derive(Debug, Clone)]
pub struct Options {
    /// What is compared.
    pub by: By,
    /// Whether B may extend in any order that A's rules allow. This compares by extensions.
    pub ignore_ties: bool,
    /// The letters for the values.
    pub notation: Notation,
    /// What to call A and B if their rules do not tell them apart.
    pub names: [String; 2],
}

impl Default for Options {
    fn default() -> Self {
        let names = ["run 1".into(), "run 2".into()];
        Self { by: By::Steps, ignore_ties: false, notation: Notation::Z, names }
    }
}

/// One way in which two runs differ.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    /// The step in A and in B: one past the last of a run that has ended, and for a handwritten
    /// answer the place in its list. 0 is the opening.
    pub steps: [u32; 2],
    /// What differs.
    pub kind: Kind,
    /// Whether the cause is only a tie.
    pub tie: bool,
    /// The node concerned in A and in B, where there is one.
    pub nodes: [Option<NodeId>; 2],
    /// What each run does, and why.
    pub sentence: Sentence,
}

/// The landmarks that two runs extended.
#[derive(Debug, Clone)]
pub struct Extended {
    /// Those of A alone, in the order it first extended them.
    pub only_a: Vec<LandmarkId>,
    /// The same for B, as B numbers them.
    pub only_b: Vec<LandmarkId>,
    /// Those of both, as A numbers them.
    pub both: LandmarkSet,
}

/// Run A set against run B, or against a handwritten answer.
#[derive(Debug, Clone)]
pub struct Diff<'a> {
    a: &'a Run,
    b: Option<&'a Run>,
    options: Options,
    hint: Option<&'static str>,
    /// What the sentences call A and B.
    pub labels: [String; 2],
    /// How their maps and endpoints differ.
    pub setting: Vec<Difference>,
    /// Where the searches part.
    pub parting: Option<Difference>,
    /// Who extended what, in the steps that were compared.
    pub extended: Extended,
}

impl<'a> Diff<'a> {
    /// Compares two runs. It fails only if ties are to be ignored and A declares no order.
    pub fn of(a: &'a Run, b: &'a Run, options: &Options) -> Result<Self> {
        let called = labels(&[a, b], &options.names);
        let pair = Pair::new([a, b], [0, 1].map(|run| called[run].clone()), options.notation);
        let by_steps = options.by == By::Steps && !options.ignore_ties;
        let to_goal = !by_steps && [a, b].into_iter().any(extensions::stops_at_first_goal);
        let parting = || match by_steps {
            true => Ok(lockstep::parting(&pair)),
            false => {
                let orders = [0, 1].map(|run| Order::of(&pair, run, to_goal));
                let parting = extensions::parting(&pair, &orders, options.ignore_ties);
                parting.map(|it| it.or_else(|| answers::contradiction(&pair)))
            }
        };
        let sets = || extensions::sets(&pair, |run| extensions::moves(&pair, run, to_goal));
        let (parting, extended) = rayon::join(parting, sets);
        let (parting, setting) = (parting?, setting::differences(&pair));
        let hint = parting.as_ref().and_then(|it| advice::hint(&pair, it, options.ignore_ties));
        let (options, labels) = (options.clone(), pair.labels);
        Ok(Self { a, b: Some(b), options, hint, labels, setting, parting, extended })
    }

    /// Compares a run with a handwritten answer, which is always by extensions.
    pub fn with_answer(a: &'a Run, answer: &Handwritten, options: &Options) -> Result<Self> {
        let called = [crate::explain::short_title(&a.header().rules), "the answer".into()];
        let pair = Pair::new([a, a], called, options.notation);
        let theirs = Order::of_answer(a, answer);
        let orders = [Order::of(&pair, 0, theirs.to_goal), theirs];
        let parting = extensions::parting(&pair, &orders, options.ignore_ties)?;
        let extended = extensions::sets(&pair, |run| orders[run].moves.iter().copied());
        let options = Options { by: By::Extensions, ..options.clone() };
        Ok(Self {
            a,
            b: None,
            hint: None,
            options,
            labels: pair.labels,
            setting: Vec::new(),
            parting,
            extended,
        })
    }

    /// Where the searches part; failing that, how their maps or endpoints differ.
    pub fn first(&self) -> Option<&Difference> {
        self.parting.as_ref().or(self.setting.first())
    }

    /// Whether no difference was found.
    pub fn same(&self) -> bool {
        self.first().is_none()
    }
}
