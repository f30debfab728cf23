//! `searchreel map`.

mod edits;
mod picture;

use std::path::{Path, PathBuf};

use searchreel_recorder::edit;
use searchreel_recorder::generate::{self, Landmarks};
use searchreel_renderer::export::Format;
use searchreel_traces::file::{self, Content};
use searchreel_traces::map::{cells, json, list_names};
use searchreel_traces::{Error, Map, Result};

use self::edits::Edits;
use super::Reply;
use crate::console::Console;
use crate::options::look::LookOptions;
use crate::options::map::{LoadedMap, MapOptions};

const EXAMPLES: &str = "\
Examples:
  searchreel map --landmarks 15 --seed 3 -o lecture.json
  searchreel map --grid 31x21 --maze -o maze.txt
  searchreel map town --toggle B D --move J 80,20 --to H -o mine.json
  searchreel map roads.csv --nodes towns.csv --cost km -o roads.json
  searchreel map romania --theme print -o exercise.pdf";

/// Generate, edit, convert or draw a map
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A map file, a trace, or town, romania or robot [default: a random map]
    #[arg(conflicts_with = "Random")]
    map: Option<PathBuf>,

    /// A .json file, a .txt grid, or a .svg, .png or .pdf picture [default: only describe the map]
    #[arg(short, long, value_name = "FILE", required_unless_present = "map")]
    output: Option<PathBuf>,

    /// The form to write, whatever the file is called
    #[arg(long, value_name = "FORM", requires = "output")]
    format: Option<Form>,

    #[command(flatten)]
    random: Random,

    /// The default start
    #[arg(long, value_name = "A", help_heading = "Edits", allow_hyphen_values = true)]
    from: Option<String>,

    /// The default goal; repeat it for several
    #[arg(long, value_name = "B", help_heading = "Edits", allow_hyphen_values = true)]
    to: Vec<String>,

    #[command(flatten)]
    edits: Edits,

    #[command(flatten)]
    options: MapOptions,

    #[command(flatten)]
    look: LookOptions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    Json,
    Text,
    Svg,
    Png,
    Pdf,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Random maps")]
struct Random {
    /// How many landmarks
    #[arg(long, value_name = "N", default_value_t = Landmarks::default().count)]
    landmarks: usize,

    /// The longest connection, in percent of the map's width [default: to suit N]
    #[arg(long, value_name = "PCT", value_parser = percent)]
    max_length: Option<f64>,

    /// The likelihood that two neighbours are left unconnected
    #[arg(long, value_name = "PCT", value_parser = percent)]
    #[arg(default_value_t = Landmarks::default().disconnect)]
    disconnect: f64,

    /// A grid of this size instead
    #[arg(long, value_name = "WxH", value_parser = size)]
    #[arg(conflicts_with_all = ["landmarks", "max_length", "disconnect"])]
    grid: Option<(u32, u32)>,

    /// The likelihood that a cell is a wall
    #[arg(long, value_name = "PCT", value_parser = percent, default_value_t = 20.0, requires = "grid")]
    walls: f64,

    /// Make the grid a maze
    #[arg(long, requires = "grid", conflicts_with = "walls")]
    maze: bool,

    /// The likelihood that a wall inside the maze is opened
    #[arg(long, value_name = "PCT", value_parser = percent, default_value_t = 0.0, requires = "maze")]
    loops: f64,

    /// The same seed gives the same map
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn percent(text: &str) -> Result<f64, std::num::ParseFloatError> {
    text.trim_end_matches('%').parse()
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width.parse().ok().zip(height.parse().ok()).ok_or("write a width and a height, such as 30x20")
}

impl Random {
    fn generate(&self) -> Result<Map> {
        let Self { landmarks: count, max_length, disconnect, seed, .. } = *self;
        match self.grid {
            Some((width, height)) if self.maze => generate::maze(width, height, self.loops, seed),
            Some((width, height)) => generate::grid(width, height, self.walls, seed),
            None => generate::landmarks(&Landmarks { count, max_length, disconnect }, seed),
        }
    }
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    if let Some(output) = &args.output {
        file::protect_inputs(output, args.options.inputs(args.map.as_deref()))?;
    }
    let Prepared { map, formula, mut lines } = prepare(&args, console)?;
    let Some(output) = &args.output else {
        console.say(&lines.join("\n"))?;
        return Ok(Reply::Done);
    };
    let form = args.format.map_or_else(|| form_of(output, &map), Ok)?;
    let draw =
        |map, format| picture::draw(map, formula.as_deref(), (output, format), &args.look, console);
    match (form, &formula) {
        (Form::Svg, _) => draw(map, Format::Svg),
        (Form::Png, _) => draw(map, Format::Png),
        (Form::Pdf, _) => draw(map, Format::Pdf),
        (_, Some(formula)) => {
            Err(Error::new(format!("a map can hold a table of h, but not {formula}"))
                .with_hint(format!("give --heuristic {formula} to searchreel record")))
        }
        (Form::Json, None) => {
            file::write(output, Content::Text, |out| json::write_lines(&map, out))
        }
        (Form::Text, None) => {
            file::write(output, Content::Text, |out| cells::write_text(&map, out))
        }
    }?;
    if !file::is_standard(output) {
        lines.push(format!("wrote {}", output.display()));
    }
    console.summarise(output, &lines.join("\n"))?;
    Ok(Reply::Done)
}

/// The map with all edits made, the formula that `--heuristic` names, and the lines that describe it.
struct Prepared {
    map: Map,
    formula: Option<String>,
    lines: Vec<String>,
}

fn prepare(args: &Args, console: Console) -> Result<Prepared> {
    let LoadedMap { mut map, summary, heuristic } = match &args.map {
        Some(spec) => args.options.load(spec, console)?,
        None => args.options.adopt(args.random.generate()?, console)?,
    };
    let formula = heuristic.clone().filter(|it| it != "table");
    let mut lines = vec![summary];
    let had_table = map.table.is_some();
    // A table that is named beside the edits is meant for the edited map.
    let given_table = heuristic.filter(|_| formula.is_none()).and_then(|_| map.table.take());
    for change in &args.edits.0 {
        let done;
        (map, done) = edit::apply(map, change)?;
        lines.push(done);
    }
    if let Some(name) = &args.from {
        map.start = Some(map.find(name)?);
    }
    if !args.to.is_empty() {
        let goals = args.to.iter().map(|name| map.find(name)).collect::<Result<_>>()?;
        edit::set_goals(&mut map, goals);
    }
    map.table = given_table.or(map.table);
    if had_table && map.table.is_none() {
        lines.push("dropped the table of h, which was made for the map as it was".to_owned());
    }
    if map.grid().is_some() && !args.edits.0.is_empty() {
        map.start.iter().chain(&map.goals).try_for_each(|&at| {
            let hint = "the start and the goals must stay free; move them with --from and --to";
            map.find(&map.name(at)).map(drop).map_err(|error| error.with_hint(hint))
        })?;
    }
    let named = |role, places: &[_]| match places {
        [] => format!("no {role}"),
        [only] => format!("{role} {}", map.name(*only)),
        _ => format!("{role}s {}", list_names(places.iter().map(|&at| map.name(at)))),
    };
    lines.push(format!("{}, {}", named("start", map.start.as_slice()), named("goal", &map.goals)));
    Ok(Prepared { map, formula, lines })
}

fn form_of(output: &Path, map: &Map) -> Result<Form> {
    let extension = output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match &*extension {
        "json" => Ok(Form::Json),
        "svg" => Ok(Form::Svg),
        "png" => Ok(Form::Png),
        "pdf" => Ok(Form::Pdf),
        "" | "map" | "grid" if map.grid().is_none() => Ok(Form::Json),
        "" | "map" | "grid" | "txt" => Ok(Form::Text),
        _ => Err(Error::new(format!("cannot write a map as .{extension}"))
            .with_hint("name a .json file, .txt for a grid, or .svg, .png or .pdf for a picture")
            .in_file(output)),
    }
}
