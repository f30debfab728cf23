//! `searchreel report`.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use searchreel_renderer::scene::Film;
use searchreel_renderer::{Options, export};
use searchreel_traces::check::{self, Report};
use searchreel_traces::explain::{Summary, flags, markdown_text, visible};
use searchreel_traces::file::{self, Content};
use searchreel_traces::format::{self, Form};
use searchreel_traces::{Error, Result, Rules, Run, diff};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::Reply;
use crate::console::Console;
use crate::options::trace::TraceOptions;

const SUMMARY: &str = "report.md";
const PICTURE: &str = "picture.png";
const TRACE: &str = "run.trace";
const ESTIMATES: &str = "h.json";

const EXAMPLES: &str = "\
Examples:
  python3 astar.py | searchreel report - -o bug.zip
  searchreel report run.trace.json --algo astar --map maze.grid -o bug.zip";

/// Bundle a trace, its map, a picture and the findings of `check`, to attach to a bug report
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The trace, or - for standard input
    #[arg(value_name = "TRACE")]
    input: PathBuf,

    /// The zip file to write, or - for standard output
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,

    #[command(flatten)]
    trace: TraceOptions,
}

/// A file of the bundle, beside its summary.
struct Attachment {
    name: &'static str,
    /// What the summary says of it, in Markdown.
    about: String,
    bytes: Vec<u8>,
}

pub fn run(args: Args, console: Console) -> Result<Reply> {
    let is_zip = args.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"));
    if !is_zip && !file::is_standard(&args.output) {
        let error =
            Error::new("a report is a zip file").with_hint("give it a name that ends in .zip");
        return Err(error.in_file(&args.output));
    }
    file::protect_inputs(&args.output, args.trace.inputs([&args.input]))?;
    let run = args.trace.load(&args.input, console)?;
    if run.map().is_none() {
        console.warn("the trace has no map, so its reader cannot check moves; add --map FILE");
    }
    let report = check::run(&run);
    let mut attachments = vec![trace(&run)?, picture(&run, &report)?];
    attachments.extend(estimates(&run));
    let summary = markdown(&run, &report, &attachments);
    let files = attachments.iter().map(|it| (it.name, it.bytes.as_slice()));
    let bundle = zip([(SUMMARY, summary.as_bytes())].into_iter().chain(files))?;
    file::write(&args.output, Content::Binary, |out| Ok(out.write_all(&bundle)?))?;
    let output = args.output.to_string_lossy();
    let advice =
        format!("Attach {}, and paste the text below, which is its {SUMMARY}.", visible(&output));
    console.summarise(&args.output, &format!("{advice}\n\n{summary}"))?;
    Ok(Reply::Done)
}

fn trace(run: &Run) -> Result<Attachment> {
    let mut bytes = Vec::new();
    format::write_to(run, &mut bytes, Form::Binary)?;
    let about = format!(
        "every step{}. `searchreel check {TRACE}` repeats this audit, and \
         `searchreel render {TRACE} -o run.html` replays the search.",
        if run.map().is_some() { ", and the map" } else { "" }
    );
    Ok(Attachment { name: TRACE, about, bytes })
}

fn picture(run: &Run, report: &Report) -> Result<Attachment> {
    let stage = super::check::picture::stage(run, report, Options::default(), true)?;
    let about = if report.findings.is_empty() { "the result." } else { "the first faulty step." };
    Ok(Attachment {
        name: PICTURE,
        about: about.to_owned(),
        bytes: export::png_bytes(&stage.scene(0), stage.size()),
    })
}

/// The program's h on a graph, which the map may lack. On a grid, `record` works h out.
fn estimates(run: &Run) -> Option<Attachment> {
    let names = run.map()?.graph()?.landmarks().iter().map(|it| it.name.as_str());
    let table: serde_json::Value = names.zip(check::estimates_used(run)?).collect();
    let about = "the h that the search used, and 0 where it logged none.".to_owned();
    Some(Attachment { name: ESTIMATES, about, bytes: format!("{table}\n").into_bytes() })
}

/// The commands that set the run beside a correct one with the same rules and h.
fn reference(run: &Run, attachments: &[Attachment]) -> Option<String> {
    run.map().filter(|_| diff::order_is_settled(&run.header().rules))?;
    let mut flags = flags(&Rules { preset: None, ..run.header().rules.clone() });
    let has_h = attachments.iter().any(|it| it.name == ESTIMATES);
    flags.extend(has_h.then(|| format!("--heuristic {ESTIMATES}")));
    Some(format!(
        "\nTo compare it with a reference run:\n\n```text\n\
         searchreel record {TRACE} {} -o reference.trace\n\
         searchreel diff reference.trace {TRACE} --ignore-ties\n```\n",
        flags.join(" ")
    ))
}

fn markdown(run: &Run, report: &Report, attachments: &[Attachment]) -> String {
    let lines = Summary::of(run).lines();
    let title = searchreel_traces::explain::title(&run.header().rules);
    let mut text = format!("## {}: {}\n\n", markdown_text(&title), report.headline());
    for (number, finding) in (1..).zip(&report.findings) {
        let (heading, message) = (finding.heading(), markdown_text(&finding.message));
        text += &format!("{number}. **{heading}.** {message}\n");
        text.extend(
            finding.hint.iter().map(|hint| format!("   *Hint:* {}\n", markdown_text(hint))),
        );
    }
    text += if report.findings.is_empty() { "" } else { "\n" };
    let remarks =
        report.remarks().map(|(label, it)| format!("- *{label}:* {}\n", markdown_text(it)));
    let remarks: String = remarks.collect();
    text += &if remarks.is_empty() { remarks } else { remarks + "\n" };

    let header = run.header();
    let names = |ids: &[_]| ids.iter().map(|&at| run.name(at)).collect::<Vec<_>>().join("; ");
    let problem = [
        (
            "Map",
            run.map().map_or("none".into(), |map| searchreel_recorder::read::summary(map, &[])),
        ),
        ("Start", names(header.start.as_slice())),
        ("Goal", names(&header.goals)),
    ];
    // The hints of a summary are about flags of `record`, which did not make the run in question.
    let rows =
        problem.into_iter().chain(lines).filter(|(label, it)| *label != "Hint" && !it.is_empty());
    text += "| The run | |\n|---|---|\n";
    text.extend(rows.map(|(label, value)| format!("| {label} | {} |\n", markdown_text(&value))));
    text += &format!("\nAttached, from searchreel {}:\n\n", env!("CARGO_PKG_VERSION"));
    text.extend(attachments.iter().map(|it| format!("- `{}`: {}\n", it.name, it.about)));
    text.extend(reference(run, attachments));
    text
}

/// An archive with no clock or platform in it, so that one trace always gives the same bytes.
fn zip<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
