//! Up to six runs in lockstep, closing with a scoreboard.

use searchreel_traces::Run;
use searchreel_traces::diff::labels;
use searchreel_traces::explain::{Sentence, count, counted};

use super::cast::Cast;
use super::field::Field;
use super::options::Options;
use super::page::Page;
use super::{Act, with_page};
use crate::canvas::Canvas;
use crate::marks::Ring;
use crate::panels::Card;
use crate::panels::chart::Chart;
use crate::panels::legend::{Legend, Shown, Swatch};
use crate::panels::scoreboard::{self, Entrant};
use crate::scene::Scene;
use crate::theme::GUTTER;
use crate::timeline::{Moment, Phase};
use crate::view::View;

pub(super) struct Race<'a> {
    page: Page,
    cast: Cast<'a>,
    field: Field<'a>,
    legend: Legend,
    board: Card,
    charts: [Chart; 2],
}

/// Whose curve is whose.
fn key(cast: &Cast<'_>) -> Legend {
    let entry = |(run, name): (usize, &String)| (Swatch::Curve(run), name.clone());
    Legend(cast.names.iter().enumerate().map(entry).collect())
}

impl<'a> Race<'a> {
    pub fn new(runs: &[&'a Run], files: &[String], options: &Options) -> Self {
        let cast = Cast::new(runs, &labels(runs, files), options);
        let header = cast.header(None, options);
        let guess = [Legend::of(runs, Shown { map_marks: true, ..Shown::default() }), key(&cast)];
        let (page, field, legend) = with_page(header, &guess, options, |room| {
            let field = Field::new(&cast, room, options);
            let legend = Legend::of(runs, field.shown());
            (field, legend)
        });
        let height = (100.0 + 62.0 * (runs.len() + 1) as f32).min(page.body.h * 0.58);
        let (board, below) = page.body.split_top(height, GUTTER);
        Self {
            charts: cast.charts(below, options),
            board: Card::framed(board),
            page,
            cast,
            field,
            legend,
        }
    }

    fn names(&self, keep: impl Fn(&Run) -> bool) -> Vec<&str> {
        let kept =
            self.cast.actors.iter().zip(&self.cast.labels).filter(|(actor, _)| keep(actor.run));
        kept.map(|(_, name)| name.as_str()).collect()
    }

    fn listed(&self, names: &[&str]) -> String {
        match names {
            [_, _] if self.cast.names.len() == 2 => "both".to_owned(),
            [_, _, ..] if names.len() == self.cast.names.len() => "all of them".to_owned(),
            [others @ .., last] if !others.is_empty() => {
                format!("{} and {last}", others.join(", "))
            }
            _ => names.concat(),
        }
    }

    /// The news of a step: who has just found a better path, or finished.
    fn commentary(&self, step: u32) -> Sentence {
        if step == 0 {
            return Sentence::led("Start", "each search takes one step in each frame.");
        }
        let finders = self.names(|run| run.best(step).is_some_and(|best| best.step == step));
        let finishers = self.names(|run| run.step_count() == step);
        let mut searching = self.names(|run| run.step_count() > step);
        if searching.len() == self.cast.names.len() && !finders.is_empty() {
            searching.clear();
        }
        let news = [
            ("New best path:", finders),
            ("Finished:", finishers),
            ("Still searching:", searching),
        ];
        let news = news
            .iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(what, names)| format!("{what} {}.", self.listed(names)));
        Sentence::default()
            .strong(format!("Step {}.", count(step)))
            .plain(format!(" {}", news.collect::<Vec<_>>().join(" ")))
    }

    /// Who found the cheapest path, and who of those did least work.
    fn result(&self) -> Sentence {
        let cost = |run: &Run| run.bests().last().map(|best| best.cost);
        let work = |run: &Run| run.tally(run.step_count()).extended();
        let runs = self.cast.runs();
        let Some(least) = runs.iter().filter_map(|run| cost(run)).reduce(f64::min) else {
            return Sentence::led("Result", "none of them found a path.");
        };
        let cheapest = |run: &Run| cost(run).is_some_and(|cost| cost - least <= least.abs() * 1e-5);
        let fewest =
            runs.iter().filter(|run| cheapest(run)).map(|run| work(run)).min().unwrap_or(0);
        let (finders, quickest) =
            (self.names(cheapest), self.names(|run| cheapest(run) && work(run) == fewest));
        let found = format!(
            "the cheapest path found costs {}, by {}.",
            self.cast.actors[0].voice.number(least),
            self.listed(&finders)
        );
        let effort = match finders.len() {
            1 => format!("It extended {}.", counted(fewest, "node")),
            all if all == quickest.len() => format!("Each extended {}.", counted(fewest, "node")),
            _ => format!(
                "Of those, {} extended the fewest nodes: {}.",
                self.listed(&quickest),
                count(fewest)
            ),
        };
        Sentence::led("Result", &format!("{found} {effort}"))
    }
}

impl Act for Race<'_> {
    fn title(&self) -> String {
        self.page.header.line()
    }

    fn scene(&self, moment: Moment, options: &Options) -> Scene {
        let mut canvas = Canvas::new(options.style());
        let entrants = self.cast.actors.iter().zip(&self.cast.names);
        let entrants: Vec<_> = entrants
            .map(|(actor, name)| Entrant { actor, name, view: View::new(actor.run, moment) })
            .collect();
        if moment.phase == Phase::Closing {
            scoreboard::draw(&mut canvas, self.board, &entrants);
            self.charts.iter().for_each(|chart| chart.draw(&mut canvas, moment.step));

            return self.page.finish(canvas, moment, (None, &self.result()), &key(&self.cast));
        }
        if let Some(rect) = self.field.spare {
            scoreboard::draw(&mut canvas, Card::framed(rect), &entrants);
        }
        self.field.draw(&mut canvas, &self.cast, moment, Ring::Active, options);
        self.page.finish(canvas, moment, (None, &self.commentary(moment.step)), &self.legend)
    }
}
