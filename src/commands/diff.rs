//! `searchreel diff`.

mod inputs;

use std::io::Write;
use std::path::{Path, PathBuf};

use searchreel_renderer::Stage;
use searchreel_renderer::export::{self, Target};
use searchreel_traces::diff::{By, Diff, Options};
use searchreel_traces::explain::visible;
use searchreel_traces::{Error, Result, Run, file};
use serde_json::json;

use super::Reply;
use super::marks::Mark;
use crate::console::Console;
use crate::options::frames::FrameOptions;
use crate::options::trace::TraceOptions;
use inputs::{Inputs, Other};

/// Say where two runs part, why, and what it cost
#[derive(Debug, clap::Args)]
#[command(after_help = "Exits with 0 if the runs are the same, and 1 if they differ.

Examples:
  searchreel diff astar.trace greedy.trace -o diff.png
  searchreel diff reference.trace mine.jsonl --by extensions
  searchreel diff reference.trace answers/*.txt --ignore-ties --format csv")]
pub struct Args {
    /// The reference trace
    a: PathBuf,

    /// Traces to compare with it, or handwritten answers such as: S A B G
    #[arg(required = true)]
    b: Vec<PathBuf>,

    /// steps: each node, verdict and child; extensions: only the order of extended landmarks
    #[arg(long, value_name = "WHAT", default_value_t, help_heading = "Comparison")]
    by: By,

    /// Accept any order of extensions that A's rules allow
    #[arg(long, help_heading = "Comparison")]
    ignore_ties: bool,

    /// Draw both runs in lockstep, in any output of `render`
    #[arg(short, long, value_name = "OUT", help_heading = "Output")]
    output: Option<PathBuf>,

    /// text, or for each B a row of csv or a line of json; or with -o, that of the pictures
    #[arg(long, value_parser = form, help_heading = "Output")]
    format: Option<Form>,

    /// The same as --format json
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    frames: FrameOptions,

    #[command(flatten)]
    options: TraceOptions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Json,
}

/// What `--format` names: the form of the words, or of the pictures.
#[derive(Debug, Clone, Copy)]
enum Form {
    Words(Format),
    Pictures(export::Format),
}

fn form(word: &str) -> Result<Form> {
    let form = clap::ValueEnum::from_str(word, true)
        .map(Form::Words)
        .or_else(|_| word.parse().map(Form::Pictures));
    form.map_err(|_| {
        Error::new("expected text, csv or json, or svg, png, pdf, pptx, gif, mp4 or html")
    })
}

pub fn run(mut args: Args, console: Console) -> Result<Reply> {
    let format = args.settle_formats()?;
    let target = args.output.as_deref().map(|output| args.target(output, format)).transpose()?;
    let mut inputs = Inputs::new(&args.options, console);
    let a = inputs.reference(&args.a, &args.b[0])?;

    let mut out = console.answer();
    let same = match &args.b[..] {
        [path] if format != Format::Csv => {
            let b = inputs.other(path, &a)?;
            let diff = args.compare(&a, &b, path)?;
            let drawn =
                target.map(|target| args.draw(&target, (&a, &b), &diff, console)).transpose()?;
            match (format, &args.output) {
                (_, Some(output)) if file::is_standard(output) => {}
                (Format::Json, _) => writeln!(out, "{}", diff.json())?,
                _ => {
                    write!(out, "{}", diff.text())?;
                    drawn
                        .filter(|_| !console.quiet)
                        .map_or(Ok(()), |it| writeln!(out, "\n{}", visible(&it)))?;
                }
            }
            diff.same()
        }
        _ => args.mark_all(&a, inputs, format, &mut out)?,
    };
    out.flush()?;
    Ok(if same { Reply::Done } else { Reply::No })
}

impl Args {
    /// Hands a picture format on to the frames, and gives the format of the words.
    fn settle_formats(&mut self) -> Result<Format> {
        let words = if self.json { Format::Json } else { Format::Text };
        match self.format {
            Some(Form::Words(format)) if self.json && format != words => {
                Err(Error::new("--json and --format ask for different things")
                    .with_hint("give one of them"))
            }
            Some(Form::Words(format)) => Ok(format),
            Some(Form::Pictures(format)) if self.output.is_none() => {
                Err(Error::new(format!("{format} is a format for pictures"))
                    .with_hint("say where they go with -o"))
            }
            Some(Form::Pictures(format)) => {
                self.frames.export.format = Some(format);
                Ok(words)
            }
            None => Ok(words),
        }
    }

    fn target(&self, output: &Path, format: Format) -> Result<Target> {
        if self.b.len() > 1 || format == Format::Csv {
            let hint = "name two traces, without --format csv; `searchreel render` races up to six";
            return Err(Error::new("-o draws one pair of runs").with_hint(hint));
        }
        let target = self.frames.export.target(output)?;
        target.protect_inputs(self.options.inputs([&self.a, &self.b[0]]))?;
        Ok(target)
    }

    fn draw(
        &self,
        target: &Target,
        (a, b): (&Run, &Other),
        diff: &Diff<'_>,
        console: Console,
    ) -> Result<String> {
        let Other::Run(b) = b else {
            let hint = "leave out -o, or draw the reference with `searchreel render`";
            return Err(Error::new("a handwritten answer has no run to draw").with_hint(hint));
        };
        let options = self.frames.options(&[a, b], target)?;
        self.frames.write(target, &options, |options| Stage::diff([a, b], diff, options), console)
    }

    fn compare<'a>(&self, a: &'a Run, b: &'a Other, path: &Path) -> Result<Diff<'a>> {
        let paths = [&*self.a, path];
        let short = paths.map(|path| path.file_name().map_or(path, Path::new));
        let names = if short[0] == short[1] { paths } else { short };
        let names = names.map(|name| name.display().to_string());
        let Self { by, ignore_ties, .. } = *self;
        let notation = self.frames.notation.unwrap_or_default();
        let options = Options { by, ignore_ties, notation, names };
        match b {
            Other::Run(b) => Diff::of(a, b, &options),
            Other::Answer(answer) => Diff::with_answer(a, answer, &options),
        }
    }

    /// Writes a line for each file, and returns whether all are the same as the reference.
    fn mark_all(
        &self,
        a: &Run,
        mut inputs: Inputs<'_>,
        format: Format,
        out: &mut impl Write,
    ) -> Result<bool> {
        if format == Format::Csv {
            out.write_all(&Mark::headings()?)?;
        }
        let mut all_same = true;
        for path in &self.b {
            let (name, b) = (path.display().to_string(), inputs.other(path, a));
            let diff = match &b {
                Ok(b) => Ok(self.compare(a, b, path)?),
                Err(error) => Err(error.message()),
            };
            all_same &= diff.as_ref().is_ok_and(Diff::same);
            let (result, message) = match &diff {
                Ok(diff) => (if diff.same() { "same" } else { "differs" }, diff.headline()),
                Err(message) => ("unreadable", (*message).to_owned()),
            };
            match format {
                Format::Text => {
                    writeln!(out, "{}", visible(format!("{name}: {result}. {message}").trim_end()))?
                }
                Format::Json => {
                    let mut line =
                        diff.map_or(json!({"same": false, "error": message}), |it| it.json());
                    line["file"] = json!(name);
                    writeln!(out, "{line}")?;
                }
                Format::Csv => {
                    let first = diff.as_ref().ok().and_then(Diff::first);
                    let cost = match &b {
                        Ok(Other::Run(run)) => run.priced_answer().and_then(|answer| answer.cost),
                        _ => None,
                    };
                    let first = first.map(|it| (it.steps[1], it.kind.word()));
                    out.write_all(
                        &Mark { file: &name, result, first, cost, message: &message }.csv()?,
                    )?;
                }
            }
        }
        Ok(all_same)
    }
}
