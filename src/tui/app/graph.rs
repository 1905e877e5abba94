//! Population over the generations. Those that were jumped over are filled in by replaying them.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{App, Reply};
use crate::tui::playback::{Seek, Seeker};
use crate::tui::worker::Job;

/// Enough for a column each on a wide screen.
const SAMPLES: u128 = 512;
const REPLY_EVERY: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Graph {
    /// Population by generation.
    pub samples: BTreeMap<u128, u128>,
    survey: Option<Job>,
}

impl Graph {
    pub fn record(&mut self, samples: &[(u128, u128)]) {
        self.samples.extend(samples.iter().copied());
        if let (Some(&first), Some(&last)) = (self.samples.keys().next(), self.samples.keys().next_back())
            && self.samples.len() as u128 > SAMPLES * 4
        {
            let (spacing, mut kept) = ((last - first) / SAMPLES, None);
            self.samples.retain(|&generation, _| kept.replace((generation - first) / spacing) != kept);
        }
    }
}

impl App {
    pub(super) fn toggle_graph(&mut self) {
        self.graph = self.graph.is_none().then(Graph::default);
        self.survey();
    }

    /// Samples every generation seen so far, if the graph is showing.
    pub(super) fn survey(&mut self) {
        let Some(mut graph) = self.graph.take() else { return };
        graph.record(&[(self.world().generation(), self.world().population())]);
        let (timeline, last, options) =
            (self.document.timeline.clone(), self.document.furthest, self.settings.options);
        graph.survey = Some(self.spawn(move |cancel, reply| {
            let from = timeline.start().clone();
            let (first, mut seeker) = (from.generation(), Seeker::new(&from, options));
            let spacing = ((last - first) / SAMPLES).next_power_of_two();
            let mut seek = Seek { timeline, from, target: first, patience: Some(Duration::from_hours(24)) };
            let (mut samples, mut replied) = (Vec::new(), Instant::now());
            for step in 0..=(last - first) / spacing {
                seek.target = first + step * spacing;
                let Ok(Some(reached)) = seeker.seek(&seek, cancel, |_| {}) else { break };
                samples.push((reached.world.generation(), reached.world.population()));
                seek.from = reached.world;
                if replied.elapsed() >= REPLY_EVERY {
                    reply(Reply::Populations(std::mem::take(&mut samples)));
                    replied = Instant::now();
                }
            }
            reply(Reply::Populations(samples));
        }));
        self.graph = Some(graph);
    }
}
