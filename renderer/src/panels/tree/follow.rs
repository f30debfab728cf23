//! The part of a crowded tree that is round the active node.

use searchreel_traces::{Node, NodeId};

use super::forest::{Forest, TreeDetail};
use crate::view::View;

/// How many levels above the active node are shown.
const LEVELS_ABOVE: usize = 4;
/// About how many nodes are shown, and the most children of any one.
const BUDGET: usize = 26;
const MOST_CHILDREN: usize = 8;

/// The active node's last ancestors with their children, then as many of those children's own
/// descendants as there is room for.
pub(super) fn neighbourhood(view: View<'_>, detail: TreeDetail) -> Forest<'_> {
    let run = view.run;
    let best = view.best().filter(|_| view.is_closing()).map(|best| run.node(best.node));
    let last = run.step(view.moment.step.max(1).min(run.step_count())).node();
    let focus = best.or(view.active()).or(run.step(view.settled()).node()).or(last);
    let children = |node: Node<'_>| -> Vec<NodeId> {
        let step = node.taken().filter(|&step| step <= view.moment.step.max(1));
        let pushed = step.into_iter().flat_map(|step| run.step(step).pushed());
        let own = |child: &Node<'_>| child.parent().is_some_and(|it| it.id() == node.id());
        pushed
            .filter(|&it| own(&it) && detail.shows(it))
            .map(Node::id)
            .take(MOST_CHILDREN)
            .collect()
    };
    let mut nodes: Vec<NodeId> = Vec::new();
    for node in focus.into_iter().flat_map(Node::lineage).take(LEVELS_ABOVE + 1) {
        if nodes.len() > BUDGET - MOST_CHILDREN {
            break;
        }
        let missing: Vec<_> = children(node).into_iter().filter(|it| !nodes.contains(it)).collect();
        nodes.extend(missing.into_iter().chain(detail.shows(node).then_some(node.id())));
    }
    let deepest = focus.map_or(0, Node::depth) + 1;
    let mut next = 0;
    while let Some(node) = nodes.get(next).map(|&id| run.node(id)) {
        let more: Vec<_> = children(node).into_iter().filter(|it| !nodes.contains(it)).collect();
        if node.depth() < deepest && nodes.len() + more.len() <= BUDGET {
            nodes.extend(more);
        }
        next += 1;
    }
    nodes.sort_unstable();
    Forest::part(run, nodes)
}
