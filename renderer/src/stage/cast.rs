//! The runs of a comparison, and what is said of them all.

use std::sync::Arc;

use searchreel_traces::Run;

use super::options::Options;
use crate::canvas::Place;
use crate::geometry::Rect;
use crate::panels::chart::{Chart, Count, Curve};
use crate::panels::header::Header;
use crate::panels::{Actor, Card};
use crate::theme::GUTTER;

/// Two to six runs, each with a name that tells it from the others.
pub(super) struct Cast<'a> {
    pub actors: Vec<Arc<Actor<'a>>>,
    /// For headings, and for sentences.
    pub names: Vec<String>,
    pub labels: Vec<String>,
}

impl<'a> Cast<'a> {
    /// Runs go by their algorithms, and where those do not tell them apart, by their `labels`.
    pub fn new(runs: &[&'a Run], labels: &[String], options: &Options) -> Self {
        let actors: Vec<_> =
            runs.iter().map(|run| Arc::new(Actor::new(run, options.notation))).collect();
        let name = |(actor, label): (&Arc<Actor<'_>>, &String)| match *label
            == actor.voice.short_title()
        {
            true => actor.voice.title(),
            false => label.clone(),
        };
        Self {
            names: actors.iter().zip(labels).map(name).collect(),
            labels: labels.to_vec(),
            actors,
        }
    }

    /// The header, which states the problem if they all have the same one.
    pub fn header(&self, marked: Option<u32>, options: &Options) -> Header {
        let title = options.title.clone().unwrap_or_else(|| match &self.names[..] {
            [a, b] => format!("{a} against {b}"),
            names => format!("{} searches", ["Three", "Four", "Five", "Six"][names.len() - 3]),
        });
        let problem = self.actors[0].voice.problem();
        let is_shared = self.actors.iter().all(|actor| actor.voice.problem() == problem);
        let subtitle = if is_shared { problem } else { String::new() };
        Header { title, subtitle, steps: Some(self.steps()), marked }
    }

    pub fn runs(&self) -> Vec<&'a Run> {
        self.actors.iter().map(|actor| actor.run).collect()
    }

    pub fn steps(&self) -> u32 {
        self.actors.iter().map(|actor| actor.run.step_count()).max().unwrap_or(0)
    }

    /// Charts of every run's extensions and queue length, in two halves of `room`.
    pub fn charts(&self, room: Rect, options: &Options) -> [Chart; 2] {
        let (first, second) = match room.w > room.h * 1.5 {
            true => room.split_left((room.w - GUTTER) / 2.0, GUTTER),
            false => room.split_top((room.h - GUTTER) / 2.0, GUTTER),
        };
        let charts = [
            (first, Place::Chart, "Extended", Count::Extended),
            (second, Place::SecondChart, "Queue length", Count::Queued),
        ];
        charts.map(|(rect, place, heading, counted)| {
            let curve = |(run, &colour): (&Run, _)| Curve::new(run, counted, "", colour);
            let curves = self.runs().into_iter().zip(&options.theme.runs).map(curve).collect();
            Chart { card: Card::framed(rect), place, heading, curves }
        })
    }
}
