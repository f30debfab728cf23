//! PDF: a vector page for each frame, with text that can be selected.

mod file;
mod font;

use std::io::{self, Write};

use searchreel_traces::Result;

use self::file::{File, Object, utf16};
use self::font::Fonts;
use super::change::Memo;
use super::path::{self, push_numbers};
use super::png::zlib;
use super::{Progress, plane, workers};
use crate::geometry::{Point, Rect};
use crate::scene::{Colour, Film, Paint, Scene, Shape, Size};
use crate::text::{self, Segment};

/// The longer side in points of a widescreen slide, and of A4.
pub const SLIDE: f32 = 960.0;
pub const A4: f32 = 841.89;

/// The operators that draw an item, and the object that they draw, if any.
struct Drawing {
    operators: String,
    object: Option<Object>,
}

pub fn write(
    film: &dyn Film,
    longer_side: f32,
    out: &mut impl Write,
    progress: Progress,
) -> Result<()> {
    let (size, frames) = (film.size(), film.frame_count());
    let scale = longer_side / size.width.max(size.height) as f32;
    let (width, height) = (size.width as f32 * scale, size.height as f32 * scale);
    let mut file = File::start(out)?;
    let (tree, font_names) = (file.reserve(), file.reserve());
    let (mut fonts, mut drawings, mut pages) = (Fonts::default(), Memo::default(), String::new());
    let hire = || |frame| with_packed_planes(film.scene(frame));
    workers::in_order(0..frames, hire, |frame, (scene, planes)| {
        let mut failure = Ok(());
        drawings.update(scene.items, |shape| {
            draw(shape, size, &planes, &mut fonts, &mut file)
                .map_err(|error| failure = Err(error))
                .ok()
        });
        failure?;
        let mut content = format!("{scale} 0 0 -{scale} 0 {height} cm 1 J 1 j\n");
        let paint = Paint { fill: Some(scene.background), stroke: None };
        push_path(
            &mut content,
            &Shape::Rect(Rect::new(0.0, 0.0, width / scale, height / scale), 0.0, paint),
        );
        let mut objects = String::new();
        for drawing in drawings.made().iter().flatten() {
            content += &drawing.operators;
            objects.extend(drawing.object.map(|object| format!("/X{} {object}", object.0)));
        }
        let content = file.stream("", &zlib(content.as_bytes()))?;
        let page = file.dictionary(&format!(
            "/Type/Page/Parent {tree}/MediaBox[0 0 {width:.2} {height:.2}]/Contents {content}\
             /Resources<</Font {font_names}/XObject<<{objects}>>>>"
        ))?;
        pages += &format!("{page} ");
        progress(frame + 1, frames);
        Ok(())
    })?;
    fonts.embed(&mut file, font_names)?;
    file.fill(tree, &format!("/Type/Pages/Count {frames}/Kids[{pages}]"))?;
    let catalogue =
        file.dictionary(&format!("/Type/Catalog/Pages {tree}/PageLayout/SinglePage"))?;
    let title = utf16(&text::printable(&film.title()));
    let info = file.dictionary(&format!("/Title<FEFF{title}>/Producer(searchreel)"))?;
    Ok(file.finish(catalogue, info)?)
}

/// Compressing planes is most of the work where there are any, so the workers do it.
fn with_packed_planes(scene: Scene) -> (Scene, Vec<(Shape, Vec<u8>)>) {
    let pack = |shape: &Shape| {
        let Shape::Image { plane, time, .. } = shape else { return None };
        let mut inks = vec![0; plane.0.base.len()];
        plane::inks(&plane.0, *time, 0, &mut inks);
        Some((shape.clone(), zlib(&inks)))
    };
    let planes = scene.items.iter().filter_map(|item| pack(&item.shape)).collect();
    (scene, planes)
}

fn draw(
    shape: &Shape,
    size: Size,
    planes: &[(Shape, Vec<u8>)],
    fonts: &mut Fonts,
    file: &mut File,
) -> io::Result<Drawing> {
    let mut operators = String::new();
    let (object, matrix) = match shape {
        Shape::Image { at, plane, .. } => {
            let (width, height, palette) =
                (plane.0.width, plane.0.height, plane::palette_bytes(&plane.0.palette));
            let digits: String = palette.iter().map(|byte| format!("{byte:02X}")).collect();
            let entries = format!(
                "/Subtype/Image/Width {width}/Height {height}/BitsPerComponent 8\
                 /ColorSpace[/Indexed/DeviceRGB {}<{digits}>]",
                (palette.len() / 3).saturating_sub(1)
            );
            let (_, packed) =
                planes.iter().find(|(other, _)| other == shape).expect("every plane is packed");
            let (width, height) = (width as f32, height as f32);
            (file.stream(&entries, packed)?, [width, 0.0, 0.0, -height, at.x, at.y + height])
        }
        // Stored once, for all the pages that show them.
        Shape::Lines(..) => {
            let mut lines = String::from("1 J 1 j\n");
            push_path(&mut lines, shape);
            let entries =
                format!("/Subtype/Form/BBox[0 0 {} {}]/Resources<<>>", size.width, size.height);
            (file.stream(&entries, &zlib(lines.as_bytes()))?, [1.0, 0.0, 0.0, 1.0, 0.0, 0.0])
        }
        Shape::Text(text) => {
            push_colour(&mut operators, text.colour, "rg");
            fonts.show(text, &mut operators);
            return Ok(Drawing { operators, object: None });
        }
        _ => {
            push_path(&mut operators, shape);
            return Ok(Drawing { operators, object: None });
        }
    };
    operators += "q ";
    push(&mut operators, &matrix, &format!("cm/X{} Do Q", object.0));
    Ok(Drawing { operators, object: Some(object) })
}

fn push(out: &mut String, operands: &[f32], operator: &str) {
    push_numbers(out, operands);
    out.extend([" ", operator, "\n"]);
}

fn push_colour(out: &mut String, colour: Colour, operator: &str) {
    let [r, g, b] = colour.0.map(|channel| f32::from(channel) / 255.0);
    *out += &format!("{r:.4} {g:.4} {b:.4} {operator}\n");
}

fn push_path(out: &mut String, shape: &Shape) {
    let Some((segments, paint)) = path::of(shape).filter(|(path, _)| !path.is_empty()) else {
        return;
    };
    if let Some(colour) = paint.fill {
        push_colour(out, colour, "rg");
    }
    if let Some(stroke) = paint.stroke {
        push_colour(out, stroke.colour, "RG");
        push(out, &[stroke.width], "w [");
        push(out, stroke.dash.as_slice().as_flattened(), "] 0 d");
    }
    for segment in segments {
        match segment {
            Segment::Move(Point { x, y }) => push(out, &[x, y], "m"),
            Segment::Line(Point { x, y }) => push(out, &[x, y], "l"),
            Segment::Cubic(a, b, to) => push(out, &[a.x, a.y, b.x, b.y, to.x, to.y], "c"),
            Segment::Close => *out += "h\n",
            Segment::Quad(..) => unreachable!("only glyphs have these"),
        }
    }
    *out += match (paint.fill, paint.stroke) {
        (Some(_), Some(_)) => "B\n",
        (Some(_), None) => "f\n",
        (None, Some(_)) => "S\n",
        (None, None) => "n\n",
    };
}
