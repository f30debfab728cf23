//! `--toggle` and `--move`, whose values come in groups.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use searchreel_recorder::edit::Change;
use searchreel_traces::map::Position;

/// Moves come first, so that a new connection is measured between the new positions.
#[derive(Debug, Default)]
pub struct Edits(pub Vec<Change>);

impl clap::Args for Edits {
    fn augment_args(command: Command) -> Command {
        let flag = |name| Arg::new(name).long(name).action(ArgAction::Append).help_heading("Edits");
        let toggle = flag("toggle")
            .help(
                "Connect or disconnect A and B, or set their cost; on a grid, flip the wall at X,Y",
            )
            .value_names(["A", "B", "COST"])
            .num_args(1..=3)
            .allow_negative_numbers(true);
        let relocate = flag("move")
            .help("Move a landmark")
            .value_names(["A", "X,Y"])
            .allow_hyphen_values(true);
        command.arg(toggle).arg(relocate)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Edits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut changes = Vec::new();
        for (flag, shape) in [("move", "A X,Y"), ("toggle", "A B or A B COST")] {
            for group in matches.get_occurrences::<String>(flag).into_iter().flatten() {
                let values: Vec<&str> = group.map(String::as_str).collect();
                changes.push(change(flag, &values).ok_or_else(|| {
                    let message = format!("--{flag} takes {shape}, not {values:?}");
                    clap::Error::raw(ErrorKind::InvalidValue, message)
                })?);
            }
        }
        Ok(Self(changes))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|edits| *self = edits)
    }
}

fn change(flag: &str, values: &[&str]) -> Option<Change> {
    let number = |text: &str| text.trim().parse().ok();
    Some(match (flag, values) {
        ("move", &[name, position]) => {
            let (x, y) = position.split_once(',')?;
            Change::Move(name.into(), Position { x: number(x)?, y: number(y)? })
        }
        (_, &[cell]) => Change::ToggleCell(cell.into()),
        (_, &[a, b]) => Change::Toggle(a.into(), b.into(), None),
        (_, &[a, b, cost]) => Change::Toggle(a.into(), b.into(), Some(number(cost)?)),
        _ => return None,
    })
}
