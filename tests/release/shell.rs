//! Runs commands under the shell's limits and redirections, and sees what they change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Desk, Finished};

/// A desk with two runs, `a.trace` and `b.trace`, and their map, `town.json`.
pub fn furnished() -> Desk {
    let desk = Desk::new();
    desk.ok("map town -o town.json");
    desk.ok("record town -o a.trace");
    desk.ok("record town --algo greedy -o b.trace");
    desk
}

/// Runs `searchreel LINE` in a shell, after the commands of `setup`.
pub fn run(desk: &Desk, setup: &str, line: &str) -> Finished {
    let output = Command::new("sh")
        .args(["-ec", &format!("{setup}\nexec \"$0\" {line}"), env!("CARGO_BIN_EXE_searchreel")])
        .current_dir(desk.path(""))
        // Each thread's stack counts toward a cap on memory.
        .env("RAYON_NUM_THREADS", "2")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Finished { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
}

/// Checks that a command fails with these `words`.
#[track_caller]
pub fn fails(desk: &Desk, setup: &str, line: &str, words: &str) {
    let Finished { code, err, .. } = run(desk, setup, line);
    assert!(code == Some(2) && err.contains(words), "{line}: {code:?}\n{err}");
}

/// Checks too that it adds, changes and removes no file.
#[track_caller]
pub fn fails_harmlessly(desk: &Desk, setup: &str, line: &str, words: &str) {
    let before = files(&desk.path(""));
    fails(desk, setup, line, words);
    let after = files(&desk.path(""));
    let mut names = before.keys().chain(after.keys());
    assert_eq!(names.find(|it| before.get(*it) != after.get(*it)), None, "{line}");
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let contents = |path: PathBuf| match path.is_dir() {
        true => files(&path),
        false => [(path.clone(), std::fs::read(path).unwrap())].into(),
    };
    paths.flat_map(contents).collect()
}
