//! The README, the manual and the help say what the program does.

#[path = "../common/mod.rs"]
mod common;

use std::path::{Path, PathBuf};
use std::process::Command;

use common::Desk;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> =
        docs.filter(|path| path.extension().is_some_and(|it| it == "md")).collect();
    pages.push(root().join("README.md"));
    pages
}

/// The contents of a page's code blocks in one language.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Runs a page's shell blocks, in order, in an empty folder, and gives what they print.
#[cfg(unix)]
fn run_page(page: &Path) -> String {
    let script =
        blocks(&std::fs::read_to_string(page).unwrap(), "sh").collect::<Vec<_>>().join("\n");
    let binary = Path::new(env!("CARGO_BIN_EXE_searchreel")).parent().unwrap();
    let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap());
    let desk = Desk::new();
    let output = Command::new("sh")
        .args(["-ec", &script])
        .env("PATH", path)
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    // An example may let exit code 1 pass, but never an error.
    assert!(output.status.success() && !errors.contains("error:"), "{}: {errors}", page.display());
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
#[cfg(unix)]
fn the_readme_s_commands_run_and_print_what_it_shows() {
    let page = root().join("README.md");
    let (printed, text) = (run_page(&page), std::fs::read_to_string(&page).unwrap());
    let shown: Vec<_> = blocks(&text, "text").skip(1).flat_map(str::lines).collect();
    assert!(shown.len() >= 2);
    for line in shown {
        assert!(printed.contains(line), "{line:?} is not in:\n{printed}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs ffmpeg and python3"]
fn the_manual_s_commands_run() {
    for page in pages() {
        run_page(&page);
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let mut checked = 0;
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let prose = text.split("\n```").step_by(2).flat_map(|it| it.split('`').step_by(2));
        let targets = prose
            .flat_map(|it| it.split("](").skip(1))
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 20);
}

const COMMANDS: [&str; 12] = [
    "demo",
    "map",
    "record",
    "info",
    "steps",
    "render",
    "diff",
    "check",
    "convert",
    "report",
    "completions",
    "man",
];

#[test]
fn every_command_s_help_ends_with_examples_of_it() {
    let desk = Desk::new();
    for command in COMMANDS {
        let help = desk.ok(&format!("{command} --help"));
        let examples = help.rsplit_once("Examples:\n").unwrap_or_else(|| panic!("{help}")).1;
        assert!(examples.contains(&format!("searchreel {command}")), "{help}");
    }
}

#[test]
fn completions_and_man_pages_cover_every_command() {
    let desk = Desk::new();
    desk.ok("man -o man1");
    let script = desk.ok("completions bash");
    assert!(
        script.contains("--tie-break")
            && desk.text("man1/searchreel-record.1").contains("tie\\-break")
    );
    for command in COMMANDS {
        assert!(
            script.contains(command) && desk.path(&format!("man1/searchreel-{command}.1")).exists()
        );
    }
}

#[test]
fn quiet_leaves_out_summaries_and_no_color_leaves_out_colour() {
    let desk = Desk::new();
    for line in [
        "record town -o run.trace -q",
        "--quiet render run.trace -o run.svg",
        "map town -q -o town.json",
    ] {
        assert_eq!(desk.ok(line), "", "{line}");
    }
    let coloured = |variable: &str| {
        let mut command = desk.command("info missing.trace");
        command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").env(variable, "1");
        command.output().unwrap().stderr.contains(&0x1b)
    };
    assert!(coloured("CLICOLOR_FORCE") && !coloured("NO_COLOR"));
}
