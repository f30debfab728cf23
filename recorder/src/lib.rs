//! Runs graph searches and reports every step.
//!
//! [`read`] loads a map, [`generate`] makes one and [`edit`] changes one. A [`search::Search`]
//! sends its events to any [`Sink`](searchreel_traces::Sink), such as a trace file, or keeps them
//! as a [`Run`](searchreel_traces::Run). [`search::StateSearch`] needs no map.
//!
//! ```
//! use std::sync::Arc;
//!
//! use searchreel_recorder::{read, search::Search};
//! use searchreel_traces::format::{TraceWriter, WriteOptions};
//! use searchreel_traces::{Algorithm, Rules, Until};
//!
//! let map = Arc::new(read::builtin("romania").unwrap());
//! let (start, goal) = (map.find("Arad")?, map.find("Bucharest")?);
//!
//! // A* under the default rules, written to a file as it runs.
//! let search = Search::new(map.clone(), start, vec![goal], Rules::default(), None)?;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("romania.trace");
//! let mut trace = TraceWriter::create(&path, search.header(), &WriteOptions::default())?;
//! let summary = search.run(&mut trace)?;
//! trace.finish()?;
//! assert_eq!((summary.cost, summary.optimal), (Some(418.0), true));
//!
//! // Greedy search up to its first goal, kept in memory.
//! let rules =
//!     Rules { algorithm: Some(Algorithm::Greedy), until: Some(Until::First), ..Rules::default() };
//! let run = Search::new(map, start, vec![goal], rules, None)?.record()?;
//! let active: Vec<_> = run.steps().filter_map(|step| step.node()).map(|it| it.name()).collect();
//! assert_eq!(active, ["Arad", "Sibiu", "Fagaras", "Bucharest"]);
//! # Ok::<(), searchreel_traces::Error>(())
//! ```

pub mod edit;
pub mod generate;
pub mod read;
pub mod search;
