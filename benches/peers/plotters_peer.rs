//! Draws frames with plotters' bitmap backend, each from scratch.

use std::fs::{self, File};
use std::io::BufWriter;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::register_font;

use crate::Result;
use crate::drawing::{Drawing, Figure, Form, Rgb};

/// Plotters sizes and places text by its line, from ascent to descent; these are Noto Sans's, in ems.
const LINE_HEIGHT: f32 = 1.362;
const BASELINE: f32 = LINE_HEIGHT / 2.0;

pub fn draw(drawings: &str, folder: &str) -> Result {
    for (style, font) in
        [(FontStyle::Normal, notosans::REGULAR_TTF), (FontStyle::Bold, notosans::BOLD_TTF)]
    {
        register_font("sans-serif", style, font).map_err(|_| "plotters refuses the font")?;
    }
    let mut pixels = Vec::new();
    for (number, line) in fs::read_to_string(drawings)?.lines().enumerate() {
        let Drawing { size: (width, height), background, figures } = serde_json::from_str(line)?;
        pixels.resize(3 * (width * height) as usize, 0);
        let area = BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area();
        area.fill(&colour(background))?;
        figures.iter().try_for_each(|figure| draw_figure(&area, figure))?;
        drop(area);
        let file = BufWriter::new(File::create(format!("{folder}/{number:04}.png"))?);
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(&pixels)?;
    }
    Ok(())
}

fn colour([red, green, blue]: Rgb) -> RGBColor {
    RGBColor(red, green, blue)
}

fn draw_figure(area: &DrawingArea<BitMapBackend<'_>, Shift>, figure: &Figure) -> Result {
    let pixel = |&[x, y]: &[f32; 2]| (x.round() as i32, y.round() as i32);
    let fill = figure.fill.map(|it| colour(it).filled());
    let pen = figure.pen.map(|(it, width)| colour(it).stroke_width(width.round().max(1.0) as u32));
    for style in fill.into_iter().chain(pen) {
        match &figure.form {
            Form::Rect(corners) => area.draw(&Rectangle::new(corners.each_ref().map(pixel), style)),
            Form::Circle(centre, radius) => {
                area.draw(&Circle::new(pixel(centre), radius.round() as i32, style))
            }
            Form::Polygon(points) if style.filled => {
                area.draw(&Polygon::new(points.iter().map(pixel).collect::<Vec<_>>(), style))
            }
            Form::Polygon(points) => {
                let ring: Vec<_> = points.iter().chain(points.first()).map(pixel).collect();
                area.draw(&PathElement::new(ring, style))
            }
            Form::Line(points) => {
                area.draw(&PathElement::new(points.iter().map(pixel).collect::<Vec<_>>(), style))
            }
            Form::Text([x, y], text, size, bold) => {
                let weight = if *bold { FontStyle::Bold } else { FontStyle::Normal };
                let font = ("sans-serif", size * LINE_HEIGHT, weight).into_font();
                area.draw_text(text, &font.color(&style.color), pixel(&[*x, y - size * BASELINE]))
            }
        }?;
    }
    Ok(())
}
