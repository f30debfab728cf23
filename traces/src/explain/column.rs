//! The values of a node that are worth showing.

use super::precision::Figure;
use super::title::weight;
use super::voice::Voice;
use crate::{Algorithm, Node, Order};

/// One of a node's values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The number of connections on its path.
    Depth,
    /// The distance traversed.
    Z,
    /// The estimate.
    H,
    /// z + h.
    Sum,
    /// z + h, with the run's weight on h.
    WeightedSum,
    /// Twice the measure: the least that a path not yet found by a blind two-sided search can have.
    BothHalves,
    /// The priority that another program logged.
    Priority,
}

/// A numeric column of the queue.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    /// Its heading.
    pub heading: String,
    /// Whether the queue is sorted by it.
    pub ranks: bool,
    pub(super) quantity: Quantity,
}

impl Voice<'_> {
    /// The numeric columns of the queue: three at most.
    pub fn columns(&self) -> Vec<Column> {
        use Quantity::{Depth, H, Priority, WeightedSum, Z};
        let algorithm = self.rules().algorithm;
        let mut shown = match algorithm.map(Algorithm::order) {
            _ if algorithm == Some(Algorithm::Idastar) => vec![Z, H, WeightedSum],
            Some(Order::Deepest | Order::Shallowest) => vec![Z, Depth],
            Some(Order::LeastZ) => vec![Z],
            Some(Order::LeastH) | None => vec![Z, H],
            Some(Order::LeastSum) => vec![Z, H, WeightedSum],
            Some(Order::DeepestThenH | Order::ShallowestThenH) => vec![Depth, Z, H],
        };
        shown.retain(|it| self.has_h || !matches!(it, H | WeightedSum));
        if self.has_own_priority {
            shown.truncate(2);
            shown.push(Priority);
        }
        let heading = |quantity| match quantity {
            WeightedSum if weight(self.rules()).is_none() => self.notation.sum().into(),
            _ => self.label(quantity).replace([' ', '×'], ""),
        };
        let ranks = |quantity| self.ranking() == Some(quantity);
        let column = |it| Column { heading: heading(it), ranks: ranks(it), quantity: it };
        shown.into_iter().map(column).collect()
    }

    /// A node's value in a column; empty if it has none.
    pub fn cell(&self, column: &Column, node: Node<'_>) -> String {
        match (column.quantity, node.sum()) {
            (Quantity::H, Some(sum))
                if self.balances() && self.ranking() == Some(Quantity::WeightedSum) =>
            {
                self.precision.remainder(sum, node.z())
            }
            (quantity, _) => self.total(quantity, node).unwrap_or_default(),
        }
    }

    /// Whether h takes up the rounding of z + h. Grids are full of ties, which must look like ties.
    fn balances(&self) -> bool {
        self.run.map().is_some_and(|map| map.grid().is_some()) && weight(self.rules()).is_none()
    }

    /// z + weight × h, so that it adds up from z and h as the [`cell`](Self::cell)s of a row print them.
    pub fn sum(&self, node: Node<'_>) -> Option<String> {
        self.total(Quantity::WeightedSum, node)
    }

    fn total(&self, quantity: Quantity, node: Node<'_>) -> Option<String> {
        Some(self.precision.print(self.figure(quantity, node)?).total)
    }

    /// The value that the algorithm sorts by, if the trace has it. Within a depth, for some.
    pub(crate) fn ranking(&self) -> Option<Quantity> {
        Some(match self.rules().algorithm?.order() {
            Order::Deepest | Order::Shallowest => Quantity::Depth,
            Order::LeastZ => Quantity::Z,
            _ if !self.has_h => return self.has_own_priority.then_some(Quantity::Priority),
            Order::LeastSum => Quantity::WeightedSum,
            Order::LeastH | Order::DeepestThenH | Order::ShallowestThenH => Quantity::H,
        })
    }

    pub(crate) fn figure(&self, quantity: Quantity, node: Node<'_>) -> Option<Figure> {
        Some(match quantity {
            Quantity::Depth => Figure::plain(node.depth().into()),
            Quantity::Z => Figure::plain(node.z()),
            Quantity::H => Figure::plain(node.h()?),
            Quantity::Priority => Figure::plain(node.f()?),
            Quantity::Sum | Quantity::WeightedSum if self.balances() => {
                Figure::balanced(node.z(), node.sum()?)
            }
            Quantity::Sum => Figure::sum(node.z(), 1.0, node.h()?, node.sum()?),
            Quantity::BothHalves => {
                let half = self.figure(self.measure(), node)?.value;
                Figure::sum(half, 1.0, half, 2.0 * half)
            }
            Quantity::WeightedSum => {
                let weight = weight(self.rules()).unwrap_or(1.0);
                Figure::sum(node.z(), weight, node.h()?, node.weighted_sum()?)
            }
        })
    }

    /// What a sentence calls a value.
    pub(crate) fn label(&self, quantity: Quantity) -> String {
        let (z, h) = (self.notation.z(), self.notation.h());
        match (quantity, weight(self.rules())) {
            (Quantity::Depth, _) => "depth".into(),
            (Quantity::Z, _) => z.into(),
            (Quantity::H, _) => h.into(),
            (Quantity::BothHalves, _) => format!("2 × {}", self.label(self.measure())),
            (Quantity::Priority, _) => "f".into(),
            (Quantity::WeightedSum, Some(weight)) => format!("{z} + {weight} × {h}"),
            (Quantity::Sum | Quantity::WeightedSum, _) => format!("{z} + {h}"),
        }
    }

    /// `depth 3`, `h = 46` or `z + h = 43 + 83 = 126`.
    pub(super) fn equation(&self, quantity: Quantity, working: &str) -> String {
        let equals = if quantity == Quantity::Depth { "" } else { " =" };
        format!("{}{equals} {working}", self.label(quantity))
    }

    /// The [`equation`](Self::equation) of a node's value.
    pub(super) fn stated(&self, quantity: Quantity, node: Node<'_>) -> Option<String> {
        Some(self.equation(quantity, &self.precision.print(self.figure(quantity, node)?).working))
    }

    /// Every value that the trace has of a node: `z = 3, h = 7, f = 10`.
    pub(super) fn values(&self, node: Node<'_>) -> String {
        let values = [Quantity::Z, Quantity::H, Quantity::Priority];
        values.iter().filter_map(|&it| self.stated(it, node)).collect::<Vec<_>>().join(", ")
    }
}
