//! The exporters, on films that are made up to hold every kind of item and change.

mod adapters;
mod animation;
mod files;
mod films;
mod pictures;

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use searchreel_renderer::export::{self, Settings, Target, Written};
use searchreel_renderer::scene::Film;
use searchreel_traces::Result;

fn write(film: &dyn Film, out: &Path, settings: Settings) -> Result<Written> {
    export::write(film, None, &Target::new(out, None)?, &settings, &|_, _| {})
}

/// The files in a folder, by name; a folder within it counts as an empty file.
fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default())
    };
    fs::read_dir(folder).unwrap().map(|entry| read(entry.unwrap())).collect()
}

/// The pixels of a PNG file, whose checksums must all be right.
fn pixels(file: &[u8]) -> Vec<[u8; 3]> {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_adler32(false);
    let mut decoder = png::Decoder::new_with_options(Cursor::new(file), options);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    reader.finish().unwrap();
    bytes.as_chunks().0.to_vec()
}

/// For each pixel, the greatest difference in any channel.
fn differences(a: &[[u8; 3]], b: &[[u8; 3]]) -> Vec<u8> {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (0..3).map(|i| a[i].abs_diff(b[i])).max().unwrap()).collect()
}
