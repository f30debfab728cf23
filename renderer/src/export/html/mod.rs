//! The web player: one page that holds its script and every frame, ready to draw.
//!
//! The frames travel as gzipped lines of JSON in base64, so no text of the user's is ever markup.
//! Each line is `[kind, …]`; `player.js` has a reader for each kind.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use flate2::Compression;
use flate2::write::GzEncoder;
use rustc_hash::FxHashMap;
use searchreel_traces::{Error, Result};
use serde_json::{Value, json};

use super::change::Memo;
use super::path::{self, hex};
use super::svg::{EM, escape};
use super::{Progress, plane, workers};
use crate::geometry::Rect;
use crate::scene::{Film, Plane, Shape, Shared};
use crate::text::{self, Glyph};

/// A plane's pixels say in 16 bits when they appear, and a browser must hold every frame.
const MOST_FRAMES: usize = 20_000;
/// How many planes wait to learn all the times at which they are shown.
const WAITING_PLANES: usize = 32;

/// Writes a page for one or two views of the same frames, of which every `stride`th is a step's
/// own and the rest are in-between.
pub fn write(
    views: &[&dyn Film],
    stride: usize,
    fps: f64,
    out: &mut impl Write,
    progress: Progress,
) -> Result<()> {
    let (size, frames) = (views[0].size(), views[0].frame_count());
    if frames > MOST_FRAMES {
        return Err(Error::new(format!(
            "a web player holds up to {MOST_FRAMES} frames, not {frames}"
        ))
        .with_hint("choose fewer with --frames, --every or --steps"));
    }
    let (style, controls) = (include_str!("player.css"), include_str!("controls.html"));
    write!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n{style}</style>\n{controls}\
         <script id=\"reel\" type=\"application/octet-stream\">",
        escape(&views[0].title())
    )?;
    let mut packed =
        GzEncoder::new(EncoderWriter::new(&mut *out, &BASE64_STANDARD), Compression::default());
    let mut reel = Reel {
        out: &mut packed,
        glyphs: FxHashMap::default(),
        planes: VecDeque::new(),
        plane_count: 0,
    };
    let (width, height) = (size.width, size.height);
    reel.line(&json!(["film", {"width": width, "height": height, "fps": fps, "stride": stride, "em": EM}]))?;
    for (done, view) in views.iter().enumerate() {
        reel.view(*view, &|frame, _| progress((done * frames + frame) / views.len(), frames))?;
    }
    reel.write_planes(0)?;
    packed.finish()?.finish()?;
    Ok(write!(
        out,
        "</script>\n<script type=\"module\">\n{}</script>\n</html>\n",
        include_str!("player.js")
    )?)
}

/// A plane, its number, and the times at which it has been shown so far.
type Waiting = (Shared<Plane>, usize, BTreeSet<u32>);

struct Reel<'a> {
    out: &'a mut dyn Write,
    /// The glyphs written so far, numbered in that order.
    glyphs: FxHashMap<Glyph, usize>,
    planes: VecDeque<Waiting>,
    plane_count: usize,
}

/// A number that JSON writes with at most two decimals.
fn short(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}

impl Reel<'_> {
    fn line(&mut self, value: &Value) -> io::Result<()> {
        self.out.write_all(format!("{value}\n").as_bytes())
    }

    fn view(&mut self, film: &dyn Film, progress: Progress) -> Result<()> {
        self.line(&json!(["view"]))?;
        let mut memo = Memo::default();
        workers::in_order(
            0..film.frame_count(),
            || |frame| film.scene(frame),
            |frame, scene| {
                let mut fresh = Vec::new();
                let kept = memo.update(scene.items, |shape| fresh.push(self.item(shape))).kept;
                // A frame is a list of new items and of ranges of the frame before.
                let (mut fresh, mut parts) = (fresh.into_iter(), Vec::new());
                for same in kept.chunk_by(|a, b| a.is_some_and(|a| Some(a + 1) == *b)) {
                    parts.extend(match same[0] {
                        Some(start) => Some(json!([start, start + same.len()])),
                        None => fresh.next().transpose()?,
                    });
                }
                self.line(&json!([
                    "frame",
                    film.step(frame),
                    scene.caption,
                    hex(scene.background),
                    parts
                ]))?;
                progress(frame + 1, film.frame_count());
                Ok(self.write_planes(WAITING_PLANES)?)
            },
        )?;
        for hotspot in film.hotspots() {
            let overlay = hotspot
                .overlay
                .iter()
                .map(|shape| self.item(shape))
                .collect::<io::Result<Vec<_>>>()?;
            let (Rect { x, y, w, h }, frames) =
                (hotspot.area, [hotspot.frames.start, hotspot.frames.end]);
            let area = [x, y, w, h].map(short);
            self.line(&json!(["hotspot", {"area": area, "frames": frames, "label": hotspot.label, "overlay": overlay}]))?;
        }
        Ok(())
    }

    fn item(&mut self, shape: &Shape) -> io::Result<Value> {
        Ok(match shape {
            Shape::Text(text) => {
                let mut glyphs = Vec::new();
                for placed in &text::shape(&text.string, text.weight).glyphs {
                    let at = placed.at * EM;
                    glyphs.push(json!([self.glyph(placed.glyph)?, at.x.round() as i32, at.y.round() as i32]));
                }
                let at = path::origin(text);
                json!({"glyphs": glyphs, "x": short(at.x), "y": at.y, "size": short(text.size), "fill": hex(text.colour)})
            }
            Shape::Image { at, plane, time } => {
                let place = self.planes.iter().position(|(other, ..)| other == plane).unwrap_or_else(|| {
                    self.planes.push_back((plane.clone(), self.plane_count, BTreeSet::new()));
                    self.plane_count += 1;
                    self.planes.len() - 1
                });
                let (_, number, times) = &mut self.planes[place];
                times.insert(*time);
                json!({"plane": number, "time": time, "x": at.x, "y": at.y})
            }
            _ => path::of(shape).map_or(Value::Null, |(segments, paint)| {
                let stroke = paint.stroke.map(|it| json!([hex(it.colour), short(it.width), it.dash.map(|dash| dash.map(short))]));
                json!({"path": path::data(&segments), "fill": paint.fill.map(hex), "stroke": stroke})
            }),
        })
    }

    fn glyph(&mut self, glyph: Glyph) -> io::Result<usize> {
        let next = self.glyphs.len();
        let number = *self.glyphs.entry(glyph).or_insert(next);
        if number == next {
            self.line(&json!(["glyph", path::data(&glyph.outline(EM))]))?;
        }
        Ok(number)
    }

    /// Writes all but the latest `keep` planes. Each line is followed by raw bytes: the base, and
    /// for each layer its inks and the low and high bytes of the first of the times that shows them.
    fn write_planes(&mut self, keep: usize) -> io::Result<()> {
        while self.planes.len() > keep
            && let Some((Shared(plane), number, times)) = self.planes.pop_front()
        {
            let (times, palette) = (Vec::from_iter(times), plane::palette_bytes(&plane.palette));
            let (width, height, layers) = (plane.width, plane.height, plane.layers.len());
            self.line(&json!(["plane", number, {"width": width, "height": height, "layers": layers, "palette": palette, "times": times}]))?;
            self.out.write_all(&plane.base)?;
            for layer in &plane.layers {
                let first = |&from: &u32| {
                    if from == u32::MAX {
                        times.len()
                    } else {
                        times.partition_point(|&time| time < from)
                    }
                };
                let [low, high]: [Vec<u8>; 2] = layer
                    .from
                    .iter()
                    .map(first)
                    .map(|it| (it as u8, (it >> 8) as u8))
                    .unzip()
                    .into();
                [&layer.ink, &low, &high].iter().try_for_each(|bytes| self.out.write_all(bytes))?;
            }
        }
        Ok(())
    }
}
