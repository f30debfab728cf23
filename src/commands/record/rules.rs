//! The flags that choose the rules of a search.

use searchreel_recorder::search::Preset;
use searchreel_traces::{Algorithm, GoalTest, Prune, Rules, TieBreak, Until};

use crate::options::algorithm::AlgorithmParser;
use crate::options::choice::word_of;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
pub struct RuleOptions {
    /// The algorithm; dijkstra and a* are understood too
    #[arg(long, value_name = "NAME", default_value = "astar", value_parser = AlgorithmParser)]
    algo: Algorithm,

    /// For astar: order the queue by z + W × h, which is quicker and at most W times worse
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,

    /// For beam: the nodes kept of each layer [default: 2]
    #[arg(long, value_name = "W")]
    width: Option<u32>,

    /// For bfs, ucs and astar: search from both ends
    #[arg(long)]
    bidirectional: bool,

    /// The rules of a course, or of games; any flag beside it wins
    #[arg(long, value_name = "PRESET", ignore_case = true)]
    #[arg(value_parser = word_of(Preset::ALL, Preset::word))]
    rules: Option<Preset>,

    /// How repeated landmarks are cut [default: detours; none for beam and exhaustive]
    #[arg(long, value_name = "RULE", value_parser = word_of(Prune::ALL, Prune::word))]
    prune: Option<Prune>,

    /// The same as --prune none
    #[arg(long, conflicts_with = "prune")]
    no_amputate: bool,

    /// Cut only strictly worse nodes as detours, so that all equally good paths show
    #[arg(long)]
    keep_ties: bool,

    /// Run until the queue is empty, or stop at the first goal [default: optimal; first for hill,
    /// beam, iddfs, idastar and --weight]
    #[arg(long, value_name = "END", value_parser = word_of(Until::ALL, Until::word))]
    until: Option<Until>,

    /// The order among nodes of equal rank [default: oldest; newest for dfs, iddfs and idastar]
    #[arg(long, value_name = "ORDER", value_parser = word_of(TieBreak::ALL, TieBreak::word))]
    tie_break: Option<TieBreak>,

    /// When a node is tested for being a goal [default: taken]
    #[arg(long, value_name = "WHEN", value_parser = word_of(GoalTest::ALL, GoalTest::word))]
    goal_test: Option<GoalTest>,

    /// Stop a runaway search [default: a million, or more on a large map]
    #[arg(long, value_name = "N")]
    max_steps: Option<u32>,
}

impl RuleOptions {
    /// The rules that the flags and the preset give. The search fills in the rest.
    pub fn rules(&self) -> Rules {
        let given = Rules {
            algorithm: Some(self.algo),
            prune: self.prune.or(self.no_amputate.then_some(Prune::None)),
            until: self.until,
            tie_break: self.tie_break,
            keep_ties: self.keep_ties,
            weight: self.weight,
            width: self.width,
            bidirectional: self.bidirectional,
            max_steps: self.max_steps,
            ..Rules::default()
        };
        let rules = match self.rules {
            Some(preset) => preset.apply(given),
            None => given,
        };
        Rules { goal_test: self.goal_test.unwrap_or(rules.goal_test), ..rules }
    }
}
