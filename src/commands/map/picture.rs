//! Draws a map by itself.

use std::path::Path;
use std::sync::Arc;

use searchreel_recorder::search::Search;
use searchreel_renderer::Stage;
use searchreel_renderer::export::Format;
use searchreel_traces::{LandmarkId, Map, Result, Rules, Side};

use crate::console::Console;
use crate::options::export::ExportOptions;
use crate::options::look::LookOptions;

/// Past this many landmarks, no drawing has room for their h.
const MOST_ESTIMATES: usize = 2000;

/// Draws a map with the h that a search of it would use: by `formula`, or else by default.
pub fn draw(
    mut map: Map,
    formula: Option<&str>,
    (output, format): (&Path, Format),
    look: &LookOptions,
    console: Console,
) -> Result<()> {
    if let Some(&goal) = map.goals.first().filter(|_| map.landmark_count() <= MOST_ESTIMATES) {
        let (start, goals) = (map.start.unwrap_or(goal), map.goals.clone());
        let search = Search::new(Arc::new(map.clone()), start, goals, Rules::default(), formula)?;
        let h = |at: u32| search.header().h(LandmarkId(at), Side::Forward);
        let table: Option<Vec<f64>> = (0..map.landmark_count() as u32).map(h).collect();
        map.table = table.filter(|table| table.iter().any(|&h| h > 0.0));
    }
    let export = ExportOptions { format: Some(format), ..ExportOptions::default() };
    export
        .write(&export.target(output)?, &Stage::map(&map, &look.options())?, None, console)
        .map(drop)
}
