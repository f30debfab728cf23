//! A run in layers: its depths, contours or rounds.

use super::number::{count, counted};
use super::sentence::Sentence;
use super::voice::Voice;
use crate::{Algorithm, Order, Run};

/// What the steps of one layer have in common.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Layer {
    Round(usize),
    Contour(f64),
    Depth(u32),
}

fn layer(run: &Run, step: u32) -> Option<Layer> {
    let node = run.step(step).node()?;
    let rounds = run.rounds().partition_point(|round| round.first_node <= node.id());
    Some(match run.header().rules.algorithm.map(Algorithm::order) {
        _ if rounds > 0 => Layer::Round(rounds),
        Some(Order::LeastZ | Order::LeastSum) => Layer::Contour(run.rank(node)[0]),
        _ => Layer::Depth(node.depth()),
    })
}

/// Whether a step is the last of its depth, contour of z or z + h, or round.
pub fn ends_layer(run: &Run, step: u32) -> bool {
    step == run.step_count() || layer(run, step) != layer(run, step + 1)
}

impl Voice<'_> {
    /// The caption of the layer that ends with a step.
    pub fn layer(&self, last: u32) -> Sentence {
        let run = self.run;
        let own = layer(run, last);
        let before = (0..last).rev().find(|&step| layer(run, step) != own).unwrap_or(0);
        let lead = match own {
            None => return self.opening(),
            Some(Layer::Depth(depth)) => format!("Depth {}", count(depth)),
            Some(Layer::Round(round)) => match run.rounds()[round - 1].bound {
                Some(bound) => format!("Round {}, with bound {}", count(round), self.number(bound)),
                None => format!("Round {}", count(round)),
            },
            Some(Layer::Contour(value)) => match self.ranking() {
                Some(quantity) => {
                    format!("Up to {} = {}", self.label(quantity), self.number(value))
                }
                None => format!("Up to {}", self.number(value)),
            },
        };
        let (now, then) = (run.tally(last), run.tally(before));
        let (extended, cut) =
            (count(now.extended() - then.extended()), count(now.pruned() - then.pruned()));
        let found = run.best(last).filter(|best| best.step > before);
        let found = found.map_or(String::new(), |best| {
            format!(" It found a path of cost {}.", self.number(best.cost))
        });
        let steps = counted(last - before, "step");
        Sentence::led(
            lead,
            &format!("{steps} in this layer, with {extended} extended and {cut} cut.{found}"),
        )
    }
}
