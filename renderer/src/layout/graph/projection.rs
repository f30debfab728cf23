//! From a map's own coordinates to points.

use searchreel_traces::map::{Coordinates, Graph, Position};

use crate::geometry::Point;

/// The longer side of the landmarks' bounding box.
const SIDE: f64 = 1000.0;

/// Keeps a map's shape: north is up, and a kilometre is as long across as down.
pub struct Projection {
    /// In degrees, the longitude at which the globe is cut open.
    seam: Option<f64>,
    /// The top left corner.
    origin: Position,
    /// The length of a step in x, in steps in y.
    squeeze: f64,
    /// Half of the longer side. Halves, because a whole side may overflow.
    reach: f64,
}

impl Projection {
    /// `None` if no landmark has a position, or all have the same.
    pub fn of(graph: &Graph) -> Option<Self> {
        let positions = || graph.landmarks().iter().filter_map(|it| it.position).filter(is_finite);
        let (bottom, top) = range(positions().map(|it| it.y))?;
        let across = |seam| range(positions().map(|it| unwrapped(it.x, seam)));
        let (seam, squeeze) = match graph.parts().coordinates {
            Coordinates::Plane => (None, 1.0),
            Coordinates::Degrees => {
                let width = |seam| across(Some(seam)).map(|(left, right)| right - left);
                // A map of the whole world keeps its familiar cut.
                let seam = if width(0.0)? < 0.7 * width(-180.0)? { 0.0 } else { -180.0 };
                (Some(seam), (bottom.midpoint(top).to_radians().cos()).max(1e-3))
            }
        };
        let (left, right) = across(seam)?;
        let reach = ((right / 2.0 - left / 2.0) * squeeze).max(top / 2.0 - bottom / 2.0);
        let origin = Position { x: left, y: top };
        let reach = if positions().count() == 1 { 1.0 } else { reach };
        (reach > 0.0).then_some(Self { seam, origin, squeeze, reach })
    }

    /// Where a position is drawn; `None` if it is not finite.
    pub fn point(&self, at: Position) -> Option<Point> {
        let x = (unwrapped(at.x, self.seam) / 2.0 - self.origin.x / 2.0) * self.squeeze;
        let y = self.origin.y / 2.0 - at.y / 2.0;
        let [x, y] = [x, y].map(|half| (half / self.reach * SIDE) as f32);
        (x.is_finite() && y.is_finite()).then_some(Point::new(x, y))
    }
}

fn is_finite(at: &Position) -> bool {
    at.x.is_finite() && at.y.is_finite()
}

fn unwrapped(x: f64, seam: Option<f64>) -> f64 {
    match seam {
        Some(seam) if !(seam..=seam + 360.0).contains(&x) => seam + (x - seam).rem_euclid(360.0),
        _ => x,
    }
}

fn range(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|it| (it, it)).reduce(|(low, high), (it, _)| (low.min(it), high.max(it)))
}
