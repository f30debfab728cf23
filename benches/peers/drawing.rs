//! Frames as plain lists of figures. The drawing peers start from these, so they are spared the
//! reading, layout and wording that our own time includes.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use searchreel_renderer::geometry::Point;
use searchreel_renderer::scene::{Film, Paint, Shape, Stroke, Weight};
use serde::{Deserialize, Serialize};

use crate::Result;

pub type Rgb = [u8; 3];

/// One frame: a line of the file.
#[derive(Serialize, Deserialize)]
pub struct Drawing {
    pub size: (u32, u32),
    pub background: Rgb,
    pub figures: Vec<Figure>,
}

#[derive(Serialize, Deserialize)]
pub struct Figure {
    pub form: Form,
    pub fill: Option<Rgb>,
    /// The colour and width of the outline.
    pub pen: Option<(Rgb, f32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    /// Two opposite corners. The peers are let off rounding them, as they are let off dashes.
    Rect([[f32; 2]; 2]),
    Circle([f32; 2], f32),
    Polygon(Vec<[f32; 2]>),
    Line(Vec<[f32; 2]>),
    /// The left end of the baseline, the characters, the em size and whether they are bold.
    Text([f32; 2], String, f32, bool),
}

/// Writes every frame of a film that has no dense panel.
pub fn write(film: &impl Film, path: &Path) -> Result {
    let mut out = BufWriter::new(File::create(path)?);
    let size = (film.size().width, film.size().height);
    for scene in (0..film.frame_count()).map(|frame| film.scene(frame)) {
        let figures = scene.items.iter().flat_map(|item| figures(&item.shape)).collect();
        serde_json::to_writer(
            &mut out,
            &Drawing { size, background: scene.background.0, figures },
        )?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

fn figures(shape: &Shape) -> Vec<Figure> {
    let xy = |point: &Point| [point.x, point.y];
    let painted = |form, paint: &Paint| Figure {
        form,
        fill: paint.fill.map(|colour| colour.0),
        pen: paint.stroke.map(|stroke| (stroke.colour.0, stroke.width)),
    };
    let line = |points: &[Point], stroke: Stroke| {
        let form = Form::Line(points.iter().map(xy).collect());
        painted(form, &Paint { fill: None, stroke: Some(stroke) })
    };
    vec![match shape {
        Shape::Rect(it, _, paint) => {
            painted(Form::Rect([[it.x, it.y], [it.right(), it.bottom()]]), paint)
        }
        Shape::Circle(centre, radius, paint) => painted(Form::Circle(xy(centre), *radius), paint),
        Shape::Polygon(points, paint) => {
            painted(Form::Polygon(points.iter().map(xy).collect()), paint)
        }
        Shape::Line(points, stroke) => line(points, *stroke),
        Shape::Lines(lines, stroke) => return lines.0.iter().map(|it| line(it, *stroke)).collect(),
        Shape::Text(it) => {
            let form =
                Form::Text(xy(&it.at), it.string.to_string(), it.size, it.weight == Weight::Bold);
            painted(form, &Paint { fill: Some(it.colour), stroke: None })
        }
        Shape::Image { .. } => panic!("the benchmark's run is small enough for shapes"),
    }]
}
