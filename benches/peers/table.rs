//! Prints figures beside their targets, as a Markdown table.

use crate::process::Usage;

/// The figure that must be reached, and the one aimed at.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64, f64),
    AtMost(f64, f64),
}

/// A table whose heading has been printed.
pub struct Table(());

impl Table {
    pub fn start() -> Self {
        println!();
        print_row(["Work", "Measured", "Figure", "Must", "Aim", "Reached"]);
        print_row(["---"; 6]);
        Self(())
    }

    /// `unit` follows each number: `×`, or ` kB`.
    pub fn row(&self, work: &str, measured: &str, figure: f64, unit: &str, target: Target) {
        let (sign, must, aim, direction) = match target {
            Target::AtLeast(must, aim) => ('≥', must, aim, 1.0),
            Target::AtMost(must, aim) => ('≤', must, aim, -1.0),
        };
        let meets = |bound: f64| direction * (figure - bound) >= 0.0;
        let reached = match (meets(must), meets(aim)) {
            (_, true) => "aim",
            (true, false) => "must",
            (false, false) => "MISSED",
        };
        let [must, aim] = [must, aim].map(|bound| format!("{sign} {bound}{unit}"));
        print_row([work, measured, &format!("{}{unit}", digits(figure)), &must, &aim, reached]);
    }

    /// How many times as fast as a peer we are.
    pub fn speed(&self, work: &str, ours: Usage, theirs: Usage, target: Target) {
        let measured = format!("{} against {}", time(ours), time(theirs));
        self.row(work, &measured, theirs.seconds / ours.seconds, "×", target);
    }

    pub fn left_out(&self, work: &str, reason: &str) {
        print_row([work, reason, "", "", "", "NOT RUN"]);
    }
}

fn print_row([work, measured, figure, must, aim, reached]: [&str; 6]) {
    println!("| {work:<50} | {measured:<26} | {figure:>8} | {must:>9} | {aim:>9} | {reached:<7} |");
}

/// About three significant digits.
pub fn digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

pub fn time(usage: Usage) -> String {
    match usage.seconds < 1.0 {
        true => format!("{} ms", digits(usage.seconds * 1e3)),
        false => format!("{} s", digits(usage.seconds)),
    }
}

pub fn memory(usage: Usage) -> String {
    format!("{:.0} MB", usage.peak_bytes / 1e6)
}
