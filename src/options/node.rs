//! Flags that name nodes of a run.

use searchreel_renderer::Options;
use searchreel_renderer::geometry::Point;
use searchreel_traces::explain::shell_word;
use searchreel_traces::{Error, Node, NodeId, Result, Run};

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Look")]
pub struct NodeOptions {
    /// Mark a node's path in the tree and on the map: its number, or a path such as 'S A D'
    #[arg(long, value_name = "NODE")]
    highlight: Option<String>,
    /// Move a node of the tree right and down, in pixels of a 1080p frame
    #[arg(long, num_args = 2, value_names = ["NODE", "DX,DY"], allow_hyphen_values = true)]
    nudge: Vec<String>,
}

impl NodeOptions {
    pub fn apply(&self, run: &Run, options: &mut Options) -> Result<()> {
        options.highlight = self.highlight.as_deref().map(|text| node(run, text)).transpose()?;
        for pair in self.nudge.chunks_exact(2) {
            options.tree.nudges.push((node(run, &pair[0])?, shift(&pair[1])?));
        }
        Ok(())
    }
}

fn shift(text: &str) -> Result<Point> {
    let part = |part: &str| part.trim().parse::<f32>().ok().filter(|it| it.abs() <= 1e5);
    let shift = text.split_once(',').and_then(|(x, y)| Some(Point::new(part(x)?, part(y)?)));
    shift.ok_or_else(|| {
        Error::new(format!("{text:?} is not a distance to nudge by"))
            .with_hint("write DX,DY, such as 20,-10")
    })
}

/// A node by its number, or the first whose path is spelled by `text`.
fn node(run: &Run, text: &str) -> Result<NodeId> {
    if let Ok(number) = text.trim().parse() {
        return Ok(NodeId(number));
    }
    // Names may hold spaces and commas themselves, so the text is matched from its end, name by name.
    let parts = |c: char| c.is_whitespace() || ",;>→-".contains(c);
    let spells = |node: &Node<'_>| {
        let rest = node.lineage().try_fold(text.trim(), |rest, step| {
            let before = rest.strip_suffix(&*step.name())?;
            (before.is_empty() || before.ends_with(parts)).then(|| before.trim_end_matches(parts))
        });
        rest == Some("")
    };
    run.nodes().find(spells).map(Node::id).ok_or_else(|| {
        let example = run.nodes().take(5).next_back().map(Node::path).unwrap_or_default();
        let example: Vec<_> = example.into_iter().map(|at| run.name(at)).collect();
        let hint = format!(
            "give whole names from the start on, such as {}, or a node's number",
            shell_word(&example.join(" "))
        );
        Error::new(format!("no node of this run has the path {text:?}")).with_hint(hint)
    })
}
