//! Runs and times whole processes.

use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Instant;
use std::{env, fs};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;
use wait4::Wait4;

use crate::Result;

/// What a process took.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    pub seconds: f64,
    pub peak_bytes: f64,
}

/// Runs a program and prints its [`Usage`]. A child's peak memory starts at its parent's, so the
/// parent must be this fresh process and not the benchmark.
pub fn stopwatch(program: &str, args: &[&str]) -> Result {
    let start = Instant::now();
    let end = Command::new(program).args(args).stdout(Stdio::null()).spawn()?.wait4()?;
    let usage =
        Usage { seconds: start.elapsed().as_secs_f64(), peak_bytes: end.rusage.maxrss as f64 };
    if !went_well(args.first().copied(), end.status) {
        return Err(format!("ended with {}", end.status).into());
    }
    Ok(serde_json::to_writer(std::io::stdout(), &usage)?)
}

/// With status 1, `diff` says that the runs differ, and `record` that it found no path.
fn went_well(command: Option<&str>, status: ExitStatus) -> bool {
    status.success() || status.code() == Some(1) && matches!(command, Some("diff" | "record"))
}

/// A program and its arguments.
pub struct Job(Vec<String>);

impl Job {
    /// `args` are split at spaces, so files go by short names within the [`Workshop`].
    pub fn new(program: &str, args: &str) -> Self {
        Self([program].into_iter().chain(args.split(' ')).map(String::from).collect())
    }

    pub fn ours(args: &str) -> Self {
        Self::new(env!("CARGO_BIN_EXE_searchreel"), args)
    }

    pub fn peer(args: &str) -> Result<Self> {
        Ok(Self::new(&env::current_exe()?.to_string_lossy(), &format!("--as {args}")))
    }
}

/// A temporary folder in which jobs run.
pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn size(&self, name: &str) -> Result<f64> {
        Ok(fs::metadata(self.path(name))?.len() as f64)
    }

    /// What a job prints.
    pub fn output(&self, Job(words): &Job) -> Result<String> {
        let output = Command::new(&words[0]).args(&words[1..]).current_dir(&self.0).output()?;
        if !went_well(words.get(1).map(String::as_str), output.status) {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(format!("{}: {complaint}", words.join(" ")).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }

    /// What `info` says about a trace.
    pub fn info(&self, trace: &str) -> Result<serde_json::Value> {
        Ok(serde_json::from_str(&self.output(&Job::ours(&format!("info {trace} --json")))?)?)
    }

    /// Times a job once. It may write into `out`, which is an empty folder when it starts.
    pub fn time(&self, job: &Job) -> Result<Usage> {
        let out = self.path("out");
        if out.exists() {
            fs::remove_dir_all(&out)?;
        }
        fs::create_dir(out)?;
        let mut timed = Job::peer("stopwatch")?;
        timed.0.extend_from_slice(&job.0);
        Ok(serde_json::from_str(&self.output(&timed)?)?)
    }

    /// The median of each job. They take turns, so that a busy spell slows all alike.
    pub fn race<const N: usize>(&self, rounds: usize, jobs: [&Job; N]) -> Result<[Usage; N]> {
        let mut usages = jobs.map(|_| Vec::new());
        for _ in 0..rounds {
            for (job, usages) in jobs.iter().zip(&mut usages) {
                usages.push(self.time(job)?);
            }
        }
        Ok(usages.map(|mut usages| {
            usages.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            usages[rounds / 2]
        }))
    }
}
