//! Positions for landmarks: their true shape where the map gives one, and a computed one where not.

mod dice;
mod easing;
mod figure;
mod network;
mod packing;
mod pins;
mod pose;
mod projection;
mod segment;
mod stress;
#[cfg(test)]
mod tests;
mod untangling;

use searchreel_traces::map::Graph;

use crate::geometry::Point;
pub use easing::{crossings, ease, magnify, touches};
use network::Network;
use projection::Projection;

/// The landmarks at the ends of a line, by their places among the points.
pub type Edge = (usize, usize);

/// A drawing of a graph, at any scale, with y growing downward.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Placed {
    /// Where each landmark is.
    pub points: Vec<Point>,
    /// The points that each connection passes between its ends; empty if none has any.
    pub bends: Vec<Vec<Point>>,
    /// Whether every point is the map's own, so that stretching the drawing would falsify it.
    pub true_shape: bool,
}

/// Places a graph's landmarks, the same way every time. Those with positions keep them; a drawing
/// with none is shaped for a panel of the given `aspect`, width over height.
///
/// Positions that are all the same say nothing, and count as none.
pub fn place(graph: &Graph, aspect: f32) -> Placed {
    let aspect = if aspect.is_nan() { 1.0 } else { aspect.clamp(0.1, 10.0) };
    let Some(projection) = Projection::of(graph) else {
        return Placed { points: arrange(&Network::of(graph), aspect), ..Placed::default() };
    };
    let pins: Vec<_> = graph.landmarks().iter().map(|it| projection.point(it.position?)).collect();
    let mut bends = Vec::new();
    if graph.connections().iter().any(|it| !it.bends.is_empty()) {
        bends.extend(graph.connections().iter().map(|it| {
            let pinned = pins[it.from.index()].and(pins[it.to.index()]).is_some();
            it.bends.iter().filter(|_| pinned).filter_map(|&at| projection.point(at)).collect()
        }));
    }
    match pins.iter().copied().collect() {
        Some(points) => Placed { points, bends, true_shape: true },
        None => {
            let points = pins::complete(&Network::of(graph), &pins, aspect);
            Placed { points, bends, true_shape: false }
        }
    }
}

/// Draws a network that has no positions.
fn arrange(network: &Network, aspect: f32) -> Vec<Point> {
    let components = network.components();
    let draw = |it: &network::Component| draw(&it.network, network.len(), aspect);
    let mut drawings: Vec<_> = components.iter().map(draw).collect();
    packing::pack(&mut drawings, aspect);
    let mut points = vec![Point::default(); network.len()];
    for (component, drawing) in components.iter().zip(&drawings) {
        component.scatter(drawing, &mut points);
    }
    points
}

/// Draws a connected network with links about 1 long. The more landmarks the whole map has
/// (`total`), the less is spent on each.
fn draw(network: &Network, total: usize, aspect: f32) -> Vec<Point> {
    let mut points = figure::draw(network, aspect).unwrap_or_else(|| {
        let mut points = if untangling::suits(network, total) {
            untangling::draw(network, total)
        } else {
            stress::draw(network, total)
        };
        pose::turn(&mut points, network, aspect);
        if !pose::straighten(&mut points, network) {
            pose::bend(&mut points, network, aspect);
        }
        points
    });
    if network.len() * 2 > total {
        pose::stretch(&mut points, aspect);
    }
    points
}
