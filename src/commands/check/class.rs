//! Many traces at once, a row for each.

use std::io::Write;
use std::path::Path;

use searchreel_traces::Result;
use searchreel_traces::check::Report;
use searchreel_traces::explain::{count, counted, visible};
use serde_json::{Value, json};

use super::{Args, Checked, Format, label};
use crate::commands::Reply;
use crate::commands::marks::Mark;
use crate::console::Console;

/// What is kept of a file once its run has been dropped.
struct Row {
    file: String,
    /// `ok`, `fault`, `unchecked` or `unreadable`.
    result: &'static str,
    passes: bool,
    report: Report,
    cost: Option<f64>,
    /// The first finding, the first thing unchecked, or the error.
    message: String,
    json: Value,
}

impl Row {
    fn new(path: &Path, checked: Result<Checked>, args: &Args) -> Self {
        let file = label(path);
        let checked = match checked {
            Ok(checked) => checked,
            Err(error) => {
                let (message, report) = (error.to_string(), Report::default());
                let json = json!({"error": message, "hint": error.hint()});
                return Self {
                    file,
                    result: "unreadable",
                    passes: false,
                    report,
                    cost: None,
                    message,
                    json,
                };
            }
        };
        let (json, Checked { run, report }) = (checked.json(), checked);
        let (result, message) = match (report.findings.first(), report.unchecked.first()) {
            (Some(finding), _) => ("fault", finding.message.clone()),
            (None, Some(unchecked)) => ("unchecked", unchecked.clone()),
            (None, None) => ("ok", String::new()),
        };
        let cost = run.priced_answer().and_then(|answer| answer.cost);
        Self {
            file,
            result,
            passes: args.reply(&report) == Reply::Done,
            report,
            cost,
            message,
            json,
        }
    }

    fn csv(&self) -> Result<Vec<u8>> {
        let first = self.report.findings.first().map(|it| (it.step, it.kind.word()));
        let Self { file, result, cost, message, .. } = self;
        Mark { file, result, first, cost: *cost, message }.csv()
    }

    fn line(&self) -> String {
        let result = self.report.findings.first().map_or(self.result.into(), |it| it.heading());
        match self.message.is_empty() {
            true => format!("{}: {result}\n", self.file),
            false => format!("{}: {result}\n  {}\n", self.file, visible(&self.message)),
        }
    }

    fn into_json(self) -> Value {
        let mut object = serde_json::Map::new();
        object.insert("file".into(), self.file.into());
        object.insert("result".into(), self.result.into());
        object.insert("cost".into(), self.cost.into());
        if let Value::Object(rest) = self.json {
            object.extend(rest);
        }
        object.into()
    }
}

pub fn run(
    args: &Args,
    check: impl Fn(&Path) -> Result<Checked>,
    console: Console,
) -> Result<Reply> {
    let rows: Vec<Row> = args.files.iter().map(|path| Row::new(path, check(path), args)).collect();
    let (passed, total) = (rows.iter().filter(|row| row.passes).count(), rows.len());
    match args.format() {
        Format::Text => {
            let lines: String = rows.iter().map(Row::line).collect();
            console.say(&format!(
                "{lines}\n{} of {} passed",
                count(passed),
                counted(total, "trace")
            ))?;
        }
        Format::Json => {
            rows.into_iter().try_for_each(|row| console.say(&row.into_json().to_string()))?;
        }
        Format::Csv => {
            let mut out = console.answer();
            out.write_all(&Mark::headings()?)?;
            for row in &rows {
                out.write_all(&row.csv()?)?;
            }
            out.flush()?;
        }
    }
    Ok(if passed == total { Reply::Done } else { Reply::No })
}
