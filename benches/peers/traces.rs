//! Recording against the `pathfinding` crate, and the use of a huge trace and of a tiny one.

use std::path::Path;
use std::{env, fs};

use crate::Result;
use crate::process::{Job, Usage, Workshop};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{Table, memory, time};

const RULES: &str = "--prune early --until first";

pub fn compare_recording(shop: &Workshop, table: &Table) -> Result {
    const BERLIN: &str = "movingai/Berlin_0_1024.map";
    let corpus = env::var_os("SEARCHREEL_CORPUS").map(|folder| Path::new(&folder).join(BERLIN));
    match corpus.filter(|map| map.exists()) {
        Some(map) => {
            fs::copy(map, shop.path("berlin.map"))?;
            // The longest problem of the map's scenario file.
            record(shop, table, "Berlin_0_1024", "berlin.map", ["19,3", "1005,1002"])?;
        }
        None => table.left_out("record Berlin_0_1024", &format!("no $SEARCHREEL_CORPUS/{BERLIN}")),
    }
    shop.output(&Job::ours("map --grid 2048x2048 --moves 8 -o random.txt"))?;
    record(shop, table, "random 2048²", "random.txt", ["0,0", "2047,2047"])
}

fn record(shop: &Workshop, table: &Table, name: &str, map: &str, [from, to]: [&str; 2]) -> Result {
    for algorithm in ["ucs", "astar"] {
        let peer = Job::peer(&format!("pathfinding {map} {algorithm} {from} {to}"))?;
        let ours = format!("record {map} --algo {algorithm} {RULES} --from {from} --to {to}");
        let [peer_usage, usage] = shop.race(7, [&peer, &Job::ours(&(ours + " -o out/x.trace"))])?;
        let info = shop.info("out/x.trace")?;
        let (cost, peer_cost) =
            (number(&info, "cost")?, shop.output(&peer)?.trim().parse::<f64>()?);
        assert!((cost - peer_cost).abs() < 1e-6 * cost, "we found {cost}, the peer {peer_cost}");
        let work = format!("{algorithm} on {name}");
        table.speed(&format!("{work}, speed over pathfinding"), usage, peer_usage, AtLeast(1., 2.));
        let bytes = shop.size("out/x.trace")?;
        let each = bytes / (number(&info, "nodes")? + number(&info, "steps")?);
        let measured = format!("{:.0} kB", bytes / 1e3);
        table.row(&format!("{work}, per push or pop"), &measured, each, " B", AtMost(2., 1.));
    }
    Ok(())
}

fn number(info: &serde_json::Value, key: &str) -> Result<f64> {
    Ok(info[key].as_f64().ok_or(format!("info gives no {key}"))?)
}

pub fn use_huge_trace(shop: &Workshop, table: &Table) -> Result {
    shop.output(&Job::ours("map --grid 2560x2560 --moves 8 -o map.txt"))?;
    let record =
        |flags: &str| Job::ours(&format!("record map.txt --algo ucs --prune early {flags}"));
    shop.output(&record("-o huge.trace"))?;
    // These two agree up to the last step, so a comparison has to go through all of both.
    let info = shop.info("huge.trace")?;
    let (steps, nodes) = (number(&info, "steps")?, number(&info, "nodes")?);
    shop.output(&record(&format!("--max-steps {} -o other.trace", steps - 1.0)))?;

    let middle = format!("render huge.trace --step {} -o out/x.png", (steps * 0.6).round());
    let works = [
        ("info", "info huge.trace", 1, AtMost(1., 0.5)),
        ("diff", "diff huge.trace other.trace", 2, AtMost(2., 1.)),
        ("check", "check huge.trace", 1, AtMost(5., 2.5)),
        ("one frame", &middle, 1, AtMost(3., 1.)),
        ("300 PNG frames", "render huge.trace --format png -o out", 1, AtMost(10., 3.)),
        ("300 GIF frames", "render huge.trace --max-mb 1000 -o out/x.gif", 1, AtMost(10., 3.)),
    ];
    let recording = record("-o out/x.trace");
    let mut peaks = vec![("record", shop.time(&recording)?, 1)];
    for (name, args, runs, target) in works {
        let [base, usage] = shop.race(5, [&recording, &Job::ours(args)])?;
        let work = format!("{:.1} million steps: {name}, time over record", steps / 1e6);
        let measured = format!("{} against {}", time(usage), time(base));
        table.row(&work, &measured, usage.seconds / base.seconds, "×", target);
        peaks.push((name, usage, runs));
    }
    // A grid takes two bytes a cell.
    let beyond_allowance = |usage: Usage| (usage.peak_bytes - 2. * 2560. * 2560. - 100e6).max(0.);
    for (name, usage, runs) in peaks {
        let each = beyond_allowance(usage) / (nodes * f64::from(runs));
        let work = format!("Peak memory per node: {name}");
        table.row(&work, &memory(usage), each, " B", AtMost(100., 40.));
    }
    let frames =
        |count| Job::ours(&format!("render huge.trace --frames {count} --format png -o out"));
    let [few, many] = shop.race(1, [&frames(60), &frames(600)])?;
    let measured = format!("{} against {}", memory(many), memory(few));
    let growth = many.peak_bytes / few.peak_bytes;
    table.row("Peak memory: 600 frames over 60", &measured, growth, "×", AtMost(1.05, 1.05));
    Ok(())
}

pub fn use_small_map(shop: &Workshop, table: &Table) -> Result {
    shop.output(&Job::ours("record romania -o run.trace"))?;
    for (work, args) in [
        ("record romania", "record romania -o out/x.trace"),
        ("One PNG frame of it", "render run.trace --step 5 -o out/x.png"),
        ("One SVG frame of it", "render run.trace --step 5 -o out/x.svg"),
    ] {
        let [usage] = shop.race(21, [&Job::ours(args)])?;
        table.row(work, &memory(usage), usage.seconds * 1e3, " ms", AtMost(30., 10.));
    }
    Ok(())
}
