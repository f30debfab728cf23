//! Small programs that call the library's entry points. Each searches `map.txt` corner to corner.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use searchreel_recorder::read;
use searchreel_recorder::search::{Search, StateSearch};
use searchreel_renderer::scene::Film;
use searchreel_renderer::{Options, Stage, export};
use searchreel_traces::format::{TraceWriter, WriteOptions, Writer};
use searchreel_traces::{Algorithm, Prune, Rules, Run, Until};

use crate::Result;
use crate::cells::{Cell, Cells, units};

const MAP: &str = "map.txt";

pub fn call(entry: &str) -> Result {
    let text = fs::read_to_string(MAP)?;
    let cells = Cells::of(&text);
    let (start, goal) = ((0, 0), cells.far_corner());
    match entry {
        "pathfinding::dijkstra" => {
            let found = pathfinding::prelude::dijkstra(
                &start,
                |&at| cells.successors(at),
                |&at| at == goal,
            );
            found.ok_or("there is no path")?;
        }
        "Search::record" => drop(record()?),
        "Run::queue" => {
            let run = record()?;
            (0..100).for_each(|part| drop(black_box(run.queue(run.step_count() / 100 * part))));
        }
        "export::png_bytes" => {
            let run = record()?;
            let stage = Stage::run(&run, &Options::default())?;
            black_box(export::png_bytes(&stage.scene(stage.frame_count() / 2), stage.size()));
        }
        "StateSearch::run" => {
            let successors = |&at: &Cell| cells.successors(at).map(|(to, cost)| (to, units(cost)));
            let search = StateSearch::new(start, successors, |&at| at == goal, rules())?;
            let (path, options) = (Path::new("out/x.trace"), WriteOptions::default());
            let mut trace = TraceWriter::create(path, &search.header(), &options)?;
            search.run(&mut trace)?.path.ok_or("there is no path")?;
            trace.finish()?;
        }
        "format::Writer" => own_search(&cells, start, goal)?,
        _ => return Err(format!("no entry point is called {entry}").into()),
    }
    Ok(())
}

fn rules() -> Rules {
    let (prune, until) = (Some(Prune::Early), Some(Until::First));
    Rules { algorithm: Some(Algorithm::Ucs), prune, until, ..Rules::default() }
}

fn record() -> Result<Run> {
    let map = read::file(Path::new(MAP), &read::Options::default())?.map;
    let (start, goals) = (map.start.ok_or("the map has no start")?, map.goals.clone());
    Ok(Search::new(Arc::new(map), start, goals, rules(), None)?.record()?)
}

fn own_search(cells: &Cells, start: Cell, goal: Cell) -> Result {
    let mut trace = Writer::create("out/x.jsonl", "dijkstra", start, goal)?;
    let (mut queue, mut best) =
        (BinaryHeap::from([Reverse((0, start))]), HashMap::from([(start, 0)]));
    trace.push(start, 0.0, None);
    while let Some(Reverse((z, at))) = queue.pop() {
        trace.pop(at, units(z));
        if at == goal {
            break;
        }
        if z > best[&at] {
            continue;
        }
        for (next, cost) in cells.successors(at) {
            if best.get(&next).is_none_or(|&known| z + cost < known) {
                best.insert(next, z + cost);
                queue.push(Reverse((z + cost, next)));
                trace.push(next, units(z + cost), None);
            }
        }
    }
    Ok(trace.finish()?)
}
