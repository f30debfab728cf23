//! Runs the real binary in a scratch folder.

// Each test program uses its own part of this.
#![allow(dead_code)]

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// What a command did.
#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// An empty folder to work in.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `searchreel` with arguments split at spaces, except between single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_searchreel"));
        for (i, part) in line.split('\'').enumerate() {
            match i % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Finished {
        self.pipe(line, b"")
    }

    /// Runs a command with `input` on its standard input.
    pub fn pipe(&self, line: &str, input: &[u8]) -> Finished {
        let mut command = self.command(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Finished {
            code: output.status.code(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    /// The standard output of a command that must exit with `code`.
    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> String {
        let finished = self.run(line);
        assert_eq!(finished.code, Some(code), "{line}\n{}{}", finished.out, finished.err);
        finished.out
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.exits(0, line)
    }

    /// The standard output, as JSON, of a command that must exit with `code`.
    #[track_caller]
    pub fn json(&self, code: i32, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.exits(code, line)).unwrap()
    }

    /// The standard error of a command that must fail.
    #[track_caller]
    pub fn error(&self, line: &str) -> String {
        let finished = self.run(line);
        assert_eq!(finished.code, Some(2), "{line}\n{}{}", finished.out, finished.err);
        finished.err
    }
}

/// A file of the public corpus, in single quotes for [`Desk::command`].
pub fn corpus(name: &str) -> String {
    format!("'{}'", corpus_path(name).display())
}

/// A file of the public corpus, whose folder `SEARCHREEL_CORPUS` names.
pub fn corpus_path(name: &str) -> PathBuf {
    let folder = std::env::var_os("SEARCHREEL_CORPUS").expect("SEARCHREEL_CORPUS is not set");
    std::fs::canonicalize(folder).unwrap().join(name)
}

pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// A chunk of a binary trace, as it is stored.
pub fn chunk(kind: u8, number: u32, body: &[u8]) -> Vec<u8> {
    let (number, length) = (number.to_le_bytes(), (body.len() as u32).to_le_bytes());
    let head = [&[kind][..], &number, &length, &checksum(body)].concat();
    [&head[..], &checksum(&head), body].concat()
}
