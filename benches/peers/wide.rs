//! Awkward inputs through every command, each at a tenth of its size too, to show how time grows.

use crate::Result;
use crate::inputs::Network;
use crate::process::{Job, Workshop};
use crate::table::{digits, memory, time};

/// An input and the commands to time on it, in order.
pub struct Case {
    pub name: &'static str,
    about: &'static str,
    /// Writes the input, at this many tenths of its full size.
    prepare: fn(&Workshop, usize) -> Result,
    commands: &'static [&'static [&'static str]],
}

/// What can be done with the traces `a` and `b`.
const USES: &[&str] = &[
    "info a.trace",
    "check a.trace",
    "diff a.trace b.trace",
    "steps a.trace --steps ..10000",
    "render a.trace --frames 30 --format png -o out",
];

pub const CASES: [Case; 9] = [
    Case {
        name: "wide-maze",
        about: "a 1501² maze, whose path is over 100,000 long",
        prepare: |shop, tenths| grid(shop, 1501, tenths, "--maze"),
        commands: &[
            &[
                "record map.txt --algo astar -o a.trace",
                "record map.txt --algo dfs -o b.trace",
                "record map.txt --algo bfs --tie-break name -o out/x.trace",
            ],
            USES,
        ],
    },
    Case {
        name: "wide-roads",
        about: "a road-like graph of a million landmarks",
        prepare: |shop, tenths| Network::roads(100_000 * tenths).write(shop, &["json"]),
        commands: &[
            &[
                "record map.json --algo astar -o a.trace",
                "record map.json --algo ucs --bidirectional -o b.trace",
            ],
            USES,
        ],
    },
    Case {
        name: "wide-readers",
        about: "that graph in every other form",
        prepare: |shop, tenths| {
            let forms = ["txt", "csv", "nodes.csv", "gr", "co", "dot", "graphml"];
            Network::roads(100_000 * tenths).write(shop, &forms)
        },
        commands: &[&[
            "map map.txt",
            "map map.csv --nodes map.nodes.csv",
            "map map.gr --nodes map.co",
            "map map.dot",
            "map map.graphml",
        ]],
    },
    Case {
        name: "wide-star",
        about: "a star with 100,000 neighbours",
        prepare: |shop, tenths| Network::star(10_000 * tenths).write(shop, &["json"]),
        commands: &[
            &[
                "record map.json --algo ucs -o a.trace",
                "record map.json --algo bfs --tie-break name -o b.trace",
            ],
            USES,
        ],
    },
    Case {
        name: "wide-queue",
        about: "a queue of a million, from a search that prunes nothing",
        prepare: |shop, tenths| {
            shop.output(&Job::ours("map --grid 64x64 --moves 8 --walls 0 -o map.txt"))?;
            let flags = format!("--prune none --max-steps {}", 24_000 * tenths);
            shop.output(&Job::ours(&format!("record map.txt --algo ucs {flags} -o a.trace")))?;
            shop.output(&Job::ours(&format!("record map.txt --algo bfs {flags} -o b.trace")))?;
            Ok(())
        },
        commands: &[USES],
    },
    Case {
        name: "wide-text",
        about: "a text trace of ten million lines",
        prepare: |shop, tenths| grid(shop, 1320, tenths, "--moves 8"),
        commands: &[&[
            "record map.txt --algo ucs --prune early -o a.jsonl",
            "info a.jsonl",
            "convert a.jsonl a.trace",
            "convert a.trace out/x.jsonl",
        ]],
    },
    Case {
        name: "wide-algorithms",
        about: "every algorithm on a random 1024² grid",
        prepare: |shop, tenths| grid(shop, 1024, tenths, "--moves 8"),
        commands: &[&[
            "record map.txt --algo dfs --prune visited -o out/x.trace",
            "record map.txt --algo bfs -o out/x.trace",
            "record map.txt --algo ucs -o out/x.trace",
            "record map.txt --algo ucs --tie-break name -o out/x.trace",
            "record map.txt --algo greedy --prune visited -o out/x.trace",
            "record map.txt --algo astar -o out/x.trace",
            "record map.txt --algo astar --bidirectional -o out/x.trace",
            "record map.txt --algo jps -o out/x.trace",
            "record map.txt --algo hill -o out/x.trace",
            "record map.txt --algo beam --width 100 -o out/x.trace",
            "record map.txt --algo iddfs -o out/x.trace",
            "record map.txt --algo idastar -o out/x.trace",
            "record map.txt --algo exhaustive -o out/x.trace",
        ]],
    },
    Case {
        name: "wide-formats",
        about: "every output format, for 1,000 steps on 30 landmarks",
        prepare: |shop, tenths| {
            shop.output(&Job::ours("map --landmarks 30 -o map.json"))?;
            let flags = format!("--algo ucs --prune none --max-steps {}", 100 * tenths);
            shop.output(&Job::ours(&format!("record map.json {flags} -o a.trace"))).map(drop)
        },
        commands: &[&[
            "render a.trace --format svg -o out",
            "render a.trace --format png -o out",
            "render a.trace -o out/x.pdf",
            "render a.trace -o out/x.pptx",
            "render a.trace -o out/x.gif",
            "render a.trace -o out/x.mp4",
            "render a.trace -o out/x.html",
            "report a.trace -o out/x.zip",
        ]],
    },
    Case {
        name: "wide-library",
        about: "the library, with a uniform-cost search of a random 1024² grid",
        prepare: |shop, tenths| grid(shop, 1024, tenths, "--moves 8"),
        commands: &[&[
            "library pathfinding::dijkstra",
            "library Search::record",
            "library Run::queue",
            "library export::png_bytes",
            "library StateSearch::run",
            "library format::Writer",
        ]],
    },
];

/// Writes a square grid whose side is `side` at full size.
fn grid(shop: &Workshop, side: usize, tenths: usize, flags: &str) -> Result {
    let side = (side * side * tenths / 10).isqrt();
    shop.output(&Job::ours(&format!("map --grid {side}x{side} {flags} -o map.txt"))).map(drop)
}

impl Case {
    pub fn measure(&self) -> Result {
        let (small, full) = (Workshop::new()?, Workshop::new()?);
        (self.prepare)(&small, 1)?;
        (self.prepare)(&full, 10)?;
        println!("\n{}: {}\n", self.name, self.about);
        print_row(["Command", "A tenth", "Full", "Growth", "Memory"]);
        print_row(["---"; 5]);
        for command in self.commands.concat() {
            let job = if command.starts_with("library") {
                Job::peer(command)?
            } else {
                Job::ours(command)
            };
            let (small, full) = (small.time(&job)?, full.time(&job)?);
            let growth = digits(full.seconds / small.seconds) + "×";
            print_row([command, &time(small), &time(full), &growth, &memory(full)]);
        }
        Ok(())
    }
}

fn print_row([command, small, full, growth, memory]: [&str; 5]) {
    println!("| {command:<60} | {small:>8} | {full:>8} | {growth:>6} | {memory:>8} |");
}
