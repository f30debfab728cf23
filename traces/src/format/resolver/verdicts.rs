//! Verdicts and endings, stated or inferred.

use super::{Child, EXTENDED, Resolver};
use crate::event::{End, Event, NodeId, Outcome, Ruling, Side, Sink, Verdict};
use crate::format::read::Reading;
use crate::format::rebuild::with_evident_problem;
use crate::map::LandmarkId;
use crate::rules::{Prune, Until};
use crate::run::Node;
use crate::{Error, Result};

/// What programs call a node that another has beaten to its landmark.
const DETOUR_WORDS: [&str; 7] =
    ["closed", "visited", "already-visited", "already-closed", "stale", "duplicate", "outdated"];

impl Resolver {
    fn is_goal(&self, node: Node<'_>) -> bool {
        node.side() == Side::Forward && self.run().header().goals.contains(&node.at())
    }

    /// The node that was extended at the active node's landmark before it.
    fn extended_before(&self) -> Option<NodeId> {
        self.active().and_then(|node| self.recall(node.at(), node.side(), EXTENDED))
    }

    /// Judges the active node, and finds its rival if that is evident.
    pub fn judge(&mut self, mut ruling: Ruling) -> Result<()> {
        if !self.step.open {
            let hint = "\"prune\" and \"goal\" judge the node of the last \"pop\", once; for a \
                        neighbour that is not queued, print \"skip\"";
            return Err(Error::new("there is no active node to judge").with_hint(hint));
        }
        if let Some(active) = self.active().filter(|_| !self.full) {
            let (node, holder) = (active.id(), self.holder(active.at(), active.side()));
            ruling.rival = ruling.rival.or(match ruling.verdict {
                Verdict::Detour => self.extended_before().or(holder.filter(|&it| it != node)),
                Verdict::NonOptimal => self.run().bests().last().map(|best| best.node),
                _ => None,
            });
            if ruling.verdict.extends() {
                self.remember(node, EXTENDED);
            }
        }
        self.builder.event(Event::Verdict(ruling))?;
        self.step.open = false;
        Ok(())
    }

    /// Cuts the active node for a reason in the program's own words.
    pub fn prune(&mut self, reason: Option<&str>, rival: Option<NodeId>) -> Result<()> {
        let word = reason.unwrap_or_default().to_lowercase().replace([' ', '_'], "-");
        let named = word.parse().ok().filter(|&it: &Verdict| it.prunes() || it == Verdict::DeadEnd);
        let is_detour = match reason {
            Some(_) => DETOUR_WORDS.contains(&&*word),
            None => self.extended_before().is_some(),
        };
        let verdict = named.unwrap_or(if is_detour { Verdict::Detour } else { Verdict::Pruned });
        self.judge(Ruling {
            verdict,
            rival,
            reason: reason.filter(|_| named.is_none()).map(Into::into),
        })
    }

    /// The program has recognised a goal: the active node, or a child that it has just made.
    pub fn goal(&mut self, at: Option<LandmarkId>) -> Result<()> {
        let at = at.or_else(|| self.goal_child());
        match at.filter(|&at| self.active().is_none_or(|node| node.at() != at)) {
            None => self.judge(Ruling::new(Verdict::Goal, None)),
            Some(at) => {
                let queued = self.holder(at, Side::Forward);
                // The program never queued this node, so it has left out no z.
                let z_inferred = self.z_inferred;
                self.claimed = Some(queued.map_or_else(|| self.push(at, Child::default()), Ok)?);
                self.z_inferred = z_inferred;
                Ok(())
            }
        }
    }

    /// The goal that a program means when its active node is none: one that this step has queued,
    /// or could.
    fn goal_child(&mut self) -> Option<LandmarkId> {
        if self.active().is_some_and(|node| self.is_goal(node)) {
            return None;
        }
        let run = self.builder.run();
        let queued = run.step(run.step_count()).pushed().rfind(|&node| self.is_goal(node));
        queued.map(Node::at).or_else(|| {
            let (active, mut goals) = (run.node(self.step.active?), run.header().goals.iter());
            goals.find(|&&goal| self.costs.by_map(run, active, goal).is_some()).copied()
        })
    }

    /// Gives the active node the verdict that its events imply, unless it has one.
    pub(super) fn close_step(&mut self) -> Result<()> {
        let Some(active) = self.active().filter(|_| self.step.open && !self.full) else {
            return Ok(());
        };
        let step = &self.step;
        let may_cut =
            !matches!(self.run().header().rules.prune, Some(Prune::None | Prune::Visited));
        let verdict = match () {
            () if self.is_goal(active) => Verdict::Goal,
            () if step.pushes || step.other_skips => Verdict::Extended,
            () if step.skips_on_path => Verdict::DeadEnd,
            () if may_cut && self.extended_before().is_some() => Verdict::Detour,
            () => Verdict::Extended,
        };
        self.judge(Ruling::new(verdict, None))
    }

    /// Ends the run. Where no outcome is stated, it is whether there is a path.
    pub fn end(&mut self, outcome: Option<Outcome>, mut end: End) -> Result<()> {
        let last = end.path.as_ref().and_then(|path| path.last().copied());
        let arrived = self.active().is_some_and(|node| Some(node.at()) == last);
        if !self.full && self.step.open && arrived && self.run().header().goals.is_empty() {
            self.judge(Ruling::new(Verdict::Goal, None))?;
        }
        self.close_step()?;
        if self.step.open {
            self.judge(Ruling::new(Verdict::Extended, None))?;
        }
        let has_best = !self.run().bests().is_empty();
        if end.path.is_none() && !has_best && outcome != Some(Outcome::Unreachable) {
            end.path = self.claimed.map(|node| self.run().node(node).path().into());
        }
        let found = has_best || end.path.is_some();
        end.outcome = outcome.unwrap_or(if found { Outcome::Found } else { Outcome::Unreachable });
        self.builder.event(Event::End(end))
    }

    /// Whether the last thing that the search did was to find a goal, and its rules let it stop.
    pub fn stops_at_goal(&self) -> bool {
        let run = self.run();
        let judged = run.step(run.step_count()).verdict() == Some(Verdict::Goal);
        let implied = self.step.open && self.active().is_some_and(|node| self.is_goal(node));
        run.header().rules.until != Some(Until::Optimal)
            && (judged || implied || self.claimed.is_some())
    }

    /// The run, with the start and goals that its events show if its header names none.
    pub fn finish(mut self, fault: Option<Error>) -> Result<Reading> {
        if fault.is_none() {
            self.close_step()?;
        }
        let mut run = self.builder.finish();
        if self.z_inferred {
            run.mark_z_inferred();
        }
        if !self.full && (run.header().start.is_none() || run.header().goals.is_empty()) {
            run = with_evident_problem(&run)?;
        }
        Ok(Reading::new(run, !self.step.open, fault))
    }
}
