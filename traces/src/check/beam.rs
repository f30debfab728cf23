//! Beam search: is each layer cut to its width, and are the nodes kept those with the least h?

use super::audit::Audit;
use super::report::{Finding, Kind};
use crate::explain::{apart, counted};
use crate::{Algorithm, Node, Verdict};

/// What became of the nodes of one depth.
#[derive(Default, Clone)]
struct Layer<'a> {
    kept: u32,
    extended: u32,
    /// The extended node with the greatest h.
    worst: Option<(f64, Node<'a>)>,
}

pub fn check(audit: &mut Audit<'_>) {
    let (case, run) = (audit.case, audit.case.run);
    if !case.is(Algorithm::Beam) {
        return;
    }
    let Some(width) = case.rules.width else {
        return audit.ledger.unchecked("The beam's width: the trace declares no \"width\".");
    };
    let depths = run.nodes().map(Node::depth).max().unwrap_or(0) as usize;
    let mut layers = vec![Layer::default(); depths + 1];
    // Not every program logs its drops, but what is left behind once a deeper layer begins is one.
    let mut begun = vec![None; depths + 2];
    for step in run.steps() {
        step.node().map(|node| begun[node.depth() as usize].get_or_insert(step.number()));
    }
    let dropped = |node: Node<'_>| {
        node.left().or(begun[node.depth() as usize + 1]).filter(|_| node.taken().is_none())
    };
    for node in run.nodes().filter(|&node| dropped(node).is_none()) {
        layers[node.depth() as usize].kept += 1;
    }
    for step in run.steps().filter(|step| step.verdict().is_some_and(Verdict::extends)) {
        let Some(node) = step.node() else { continue };
        let layer = &mut layers[node.depth() as usize];
        layer.extended += 1;
        if let Some(h) = case.h(node).filter(|&h| layer.worst.is_none_or(|(worst, _)| h > worst)) {
            layer.worst = Some((h, node));
        }
        if layer.extended > width {
            let message = format!(
                "{} makes {} extended at depth {}, but the beam's width is {width}.",
                node.name(),
                counted(layer.extended, "node"),
                node.depth()
            );
            let finding = Finding::new(step.number(), Kind::WrongPrune, message).about(node);
            audit
                .ledger
                .add(finding.hint("Cut the whole layer to the width, not each node's children."));
        }
    }
    for (step, node) in run.nodes().filter_map(|node| Some((dropped(node)?, node))) {
        if let Some(message) = fault(audit, node, &layers[node.depth() as usize], width) {
            let finding = Finding::new(step, Kind::WrongPrune, message).about(node);
            audit
                .ledger
                .add(finding.hint("Sort the whole layer by h, least first, before cutting it."));
        }
    }
}

/// Why a node should not have been dropped, if it should not.
fn fault(audit: &Audit<'_>, node: Node<'_>, layer: &Layer<'_>, width: u32) -> Option<String> {
    let case = audit.case;
    let (name, h) = (node.name(), case.h(node)?);
    let message = match layer.worst {
        _ if layer.kept < width => format!(
            "{name} is dropped, but that leaves its layer {} and the beam's width is {width}.",
            counted(layer.kept, "node")
        ),
        Some((worst, kept)) if case.tolerance.exceeds(worst, h) => {
            let (h, worst) = apart(h, worst);
            format!(
                "{name} is dropped with h {h}, but {} stays in the beam with h {worst}.",
                kept.name()
            )
        }
        _ => return None,
    };
    // A second node at a landmark need not take up a place.
    let others = case.run.nodes_at(node.at()).iter().map(|&it| case.run.node(it));
    let mut rivals = others.filter(|it| it.id() != node.id() && it.depth() <= node.depth());
    rivals.next().is_none().then_some(message)
}
