//! Lets plotters draw on a canvas.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use crate::canvas::{Align, Canvas, Part};
use crate::geometry::{Point, Rect};
use crate::scene::{Colour, Stroke};
use crate::theme::Font;

/// Plotters counts in whole pixels, so it gets this many to the unit and its lines stay smooth.
pub(super) const FINENESS: u32 = 4;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub(super) struct Backend<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    area: Rect,
    figures: u32,
}

impl<'c, 'a> Backend<'c, 'a> {
    pub fn new(canvas: &'c mut Canvas<'a>, area: Rect) -> Self {
        Self { canvas, area, figures: 0 }
    }

    fn point(&self, (x, y): BackendCoord) -> Point {
        Point::new(self.area.x, self.area.y)
            + Point::new(x as f32, y as f32) * (FINENESS as f32).recip()
    }

    fn next_figure(&mut self) {
        self.canvas.figure(Part::Edge, self.figures);
        self.figures += 1;
    }
}

fn colour(BackendColor { rgb: (r, g, b), .. }: BackendColor) -> Colour {
    Colour([r, g, b])
}

/// The font of a style whose size is in units.
fn font(style: &impl BackendTextStyle) -> Font {
    Font::regular(style.size() as f32, colour(style.color()))
}

impl DrawingBackend for Backend<'_, '_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.area.w as u32 * FINENESS, self.area.h as u32 * FINENESS)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    /// One of plotters' pixels is too small to see.
    fn draw_pixel(&mut self, _: BackendCoord, _: BackendColor) -> Drawn {
        Ok(())
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        if style.color().alpha > 0.0 {
            let points: Vec<Point> = path.into_iter().map(|it| self.point(it)).collect();
            let width = style.stroke_width() as f32 / FINENESS as f32;
            self.next_figure();
            self.canvas.line(points, Stroke::solid(colour(style.color()), width));
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let (font, anchor) = (font(style), style.anchor());
        let align = match anchor.h_pos {
            HPos::Left => Align::Left,
            HPos::Center => Align::Centre,
            HPos::Right => Align::Right,
        };
        let drop = match anchor.v_pos {
            VPos::Top => 0.5,
            VPos::Center => 0.0,
            VPos::Bottom => -0.5,
        };
        self.next_figure();
        self.canvas.text(self.point(at) + Point::new(0.0, drop * font.size), align, text, font);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        let font = font(style);
        Ok((font.width(text) as u32 * FINENESS, font.size as u32 * FINENESS))
    }
}
