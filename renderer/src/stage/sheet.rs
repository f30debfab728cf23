//! A map by itself, with its costs and estimates, for an exercise sheet.

use searchreel_traces::explain::{self, Sentence};
use searchreel_traces::{LandmarkId, Map};

use super::Act;
use super::options::{Options, Panel};
use super::page::Page;
use crate::canvas::Canvas;
use crate::marks::Look;
use crate::names::Tags;
use crate::panels::Card;
use crate::panels::header::Header;
use crate::panels::legend::{Legend, Swatch};
use crate::panels::map::{MapPanel, Shading, Subject};
use crate::scene::Scene;
use crate::timeline::Moment;
use crate::view::Overlay;

pub(super) struct Sheet<'a> {
    page: Page,
    panel: MapPanel<'a>,
    legend: Legend,
}

impl<'a> Sheet<'a> {
    pub fn new(map: &'a Map, options: &Options) -> Self {
        let names = |ids: &[LandmarkId]| {
            ids.iter().take(4).map(|&at| map.name(at)).collect::<Vec<_>>().join(" or ")
        };
        let ends = [("from", names(map.start.as_slice())), ("to", names(&map.goals))];
        let ends = ends
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(word, names)| format!("{word} {names}"));
        let title = options.title.clone().unwrap_or_else(|| "Map".to_owned());
        let header = Header {
            title,
            subtitle: ends.collect::<Vec<_>>().join(" "),
            steps: None,
            marked: None,
        };
        let mut legend = Legend::default();
        if map.start.is_some() {
            legend.add(Swatch::Mark(Look::Active), "start");
        }
        if !map.goals.is_empty() {
            legend.add(Swatch::Mark(Look::Goal), "goal");
        }
        let panels =
            Some(options.shows(Panel::Legend).then_some(Panel::Legend).into_iter().collect());
        let page = Page::new(
            header,
            std::slice::from_ref(&legend),
            &Options { panels, ..options.clone() },
        );
        let subject = Subject {
            map,
            start: map.start,
            goals: &map.goals,
            tags: &Tags::new(map.landmark_count(), |at| map.name(at)),
            estimate: &|at| Some(explain::number(map.table.as_ref()?[at.index()])),
            number: &explain::number,
            two_estimates: false,
        };
        let panel = MapPanel::new(
            map,
            &subject,
            Shading::Blank,
            false,
            Card::framed(page.body),
            options.style(),
        );
        Self { page, panel, legend }
    }
}

impl Act for Sheet<'_> {
    fn title(&self) -> String {
        self.page.header.line()
    }

    fn scene(&self, moment: Moment, options: &Options) -> Scene {
        let mut canvas = Canvas::new(options.style());
        self.panel.draw(&mut canvas, "", None, &Overlay::default());
        let scene = self.page.finish(canvas, moment, (None, &Sentence::default()), &self.legend);
        Scene { caption: self.title(), ..scene }
    }
}
