//! The answer's landmarks with their z, which take the queue's place in the closing frame.

use searchreel_traces::explain::count;
use searchreel_traces::{Best, Node};

use super::rows::Rows;
use crate::canvas::{Align, Canvas, Part};
use crate::geometry::Point;
use crate::panels::Actor;
use crate::theme::Font;
use crate::view::best_routes;

const GAP: f32 = 12.0;

/// Lists a path in text that is as large as has room, and leaves out the middle of a long one.
pub(super) fn draw(canvas: &mut Canvas<'_>, actor: &Actor<'_>, best: &Best, least: Rows) {
    let mut halves = best_routes(actor.run, best);
    let [forward, backward] = [(); 2].map(|()| halves.next().unwrap_or_default());
    let onward = backward.into_iter().rev().skip(1).map(|node| (node, best.cost - node.z()));
    let stops: Vec<_> = forward.into_iter().map(|node| (node, node.z())).chain(onward).collect();
    let (rect, theme) = (least.rect, canvas.theme);
    let fonts =
        |rows: Rows| (Font::regular(rows.size, theme.ink), Font::bold(rows.size, theme.ink));
    let is_roomy = |&rows: &Rows| {
        let (plain, strong) = fonts(rows);
        let fits = |&(node, z): &(Node<'_>, f64)| {
            plain.width(&node.name()) + GAP + strong.width(&actor.voice.number(z)) <= rect.w
        };
        rows.size > least.size && stops.len() <= rows.capacity() && stops.iter().all(fits)
    };
    let larger = [25.0, 23.0, 21.0, 18.0].map(|size| Rows { size, ..least });
    let rows = larger.into_iter().find(is_roomy).unwrap_or(least);
    canvas.figure(Part::Footer, 100);
    rows.draw_headings(canvas, "landmark", [(actor.notation.z(), true, rect.right())].into_iter());
    let (capacity, (plain, strong)) = (rows.capacity(), fonts(rows));
    let hidden = if stops.len() > capacity { stops.len() + 1 - capacity } else { 0 };
    for row in 0..stops.len().min(capacity) {
        let (left, right) =
            (Point::new(rect.x, rows.y(row)), Point::new(rect.right(), rows.y(row)));
        canvas.figure(Part::Label, row as u32);
        if hidden > 0 && row == capacity / 2 {
            let text = format!("… {} more …", count(hidden));
            canvas.text(left, Align::Left, &text, Font::regular(rows.size, theme.muted));
            continue;
        }
        let (node, z) =
            stops[if row > capacity / 2 { row + hidden.saturating_sub(1) } else { row }];
        let z = strong.fit(&actor.voice.number(z), rect.w / 2.0);
        let used = canvas.text(right, Align::Right, &z, strong);
        canvas.text(left, Align::Left, &plain.fit(&node.name(), rect.w - used - GAP), plain);
    }
}
