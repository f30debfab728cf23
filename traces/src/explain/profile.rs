//! All that `info` tells: the summary, and the problem that it answers.

use serde_json::{Value, json};

use super::aftermath::keys;
use super::notation::Notation;
use super::number::{count, counted};
use super::prose::{clipped, labelled_lines};
use super::summary::Summary;
use super::voice::Voice;
use crate::Run;
use crate::map::{Map, Terrain};

/// The most characters of the header's extra keys.
const DETAILS_LENGTH: usize = 300;

/// A run's [`Summary`] with its map, endpoints and estimate.
#[derive(Debug, Clone)]
pub struct Profile<'a> {
    voice: Voice<'a>,
    summary: Summary,
}

impl<'a> Profile<'a> {
    /// Looks a run over.
    pub fn of(run: &'a Run) -> Self {
        Self { voice: Voice::new(run, Notation::Z), summary: Summary::of(run) }
    }

    /// One fact to a line.
    pub fn text(&self) -> String {
        let (run, header) = (self.voice.run, self.voice.run.header());
        let mut lines = self.summary.lines();
        lines[0].1 = format!("{} {}", lines[0].1, self.voice.problem()).trim_end().into();
        let problem = [
            ("Map", Some(run.map().map_or("none in the trace".into(), described))),
            ("Heuristic", header.heuristic.as_ref().map(|it| it.name.clone())),
            ("Details", Some(clipped(&keys(&header.details), DETAILS_LENGTH))),
        ];
        let known =
            |(label, text): (_, Option<String>)| Some((label, text.filter(|it| !it.is_empty())?));
        lines.splice(1..1, problem.into_iter().filter_map(known));
        if let Some((_, nodes)) = lines.iter_mut().find(|(label, _)| *label == "Nodes") {
            *nodes += &format!(", at most {} at once", count(run.longest_queue()));
        }
        labelled_lines(&lines)
    }

    /// The same facts for programs.
    pub fn json(&self) -> Value {
        let (run, header) = (self.voice.run, self.voice.run.header());
        let mut json = self.summary.json();
        json["start"] = json!(self.voice.start().map(|at| run.name(at)));
        json["goals"] = header.goals.iter().map(|&at| run.name(at)).collect();
        json["heuristic"] = json!(header.heuristic.as_ref().map(|it| &it.name));
        json["longest_queue"] = json!(run.longest_queue());
        json["map"] = json!(run.map().map(|map| match &map.terrain {
            Terrain::Grid(grid) => json!({"width": grid.width(), "height": grid.height()}),
            Terrain::Graph(graph) => {
                json!({"landmarks": map.landmark_count(), "connections": graph.connections().len()})
            }
        }));
        json["details"] = json!(header.details);
        json
    }
}

/// `10 landmarks, 14 connections` or `49 × 49 grid, 8 moves`.
pub(crate) fn described(map: &Map) -> String {
    match &map.terrain {
        Terrain::Graph(graph) => {
            let connections = counted(graph.connections().len(), "connection");
            format!("{}, {connections}", counted(map.landmark_count(), "landmark"))
        }
        Terrain::Grid(grid) => {
            let moves = if grid.moves().diagonals { 8 } else { 4 };
            format!("{} × {} grid, {moves} moves", grid.width(), grid.height())
        }
    }
}
