//! Following one table through its incidents, and timing each event within them.

use std::{collections::HashMap, ops::Range, sync::Arc};

use super::{
    Annotations, FilmPace, SeatTrack, Trace, framing,
    incident::{Incident, IncidentKind},
    odds::TrackPlace,
    shot::{EventCue, Pane},
};
use crate::{
    engine::{
        geometry::{Bounds, Leg, Pose},
        prose::{CaptionWriter, report::Positions},
        umpire::{Event, Knowledge, Manner, View},
    },
    render::table::{EventAnimation, TableSound},
};

/// Seconds between the starts of moves that play together.
const STAGGER: f32 = 0.06;
const MOST_ARROWS: usize = 7;

/// An incident, ready to be shown.
pub struct TimedIncident {
    pub pane: Pane,
    pub sentences: Vec<String>,
    pub action: Option<Bounds>,
}

/// One table, as far as the film has come.
pub struct EventTimer {
    pub strip: Arc<SeatTrack>,
    pub heard: usize,
    pub annotations: Arc<Annotations>,
    pub verdict: String,
    knowledge: Knowledge,
}

impl EventTimer {
    pub fn new(strip: Arc<SeatTrack>, heard: usize) -> Self {
        Self {
            knowledge: strip.knowledge_after(heard),
            strip,
            heard,
            annotations: Arc::default(),
            verdict: String::new(),
        }
    }

    pub fn view(&self) -> View<'_> {
        self.knowledge.view()
    }

    /// The table with nothing happening on it.
    pub fn still(&self) -> Pane {
        let (strip, annotations) = (self.strip.clone(), self.annotations.clone());
        let (verdict, verdict_before) = (self.verdict.clone(), self.verdict.clone());
        Pane { strip, first: self.heard, cues: Vec::new(), annotations, verdict, verdict_before, notice: None }
    }

    /// Moves on through those events all at once, with each piece sliding straight to where they leave it.
    pub fn pass(&mut self, events: Range<usize>, seconds: f32, has_arrows: bool) -> TimedIncident {
        let (mut pane, before, strip) = (self.still(), Positions::of(self.view()), self.strip.clone());
        strip.events[events.clone()].iter().for_each(|event| self.knowledge.witness(event));
        let (view, marches) = (self.knowledge.view(), before.marches(self.knowledge.view()));
        let traces = marches.iter().take(if has_arrows { MOST_ARROWS } else { 0 }).copied().map(Trace::March).collect();
        let annotations = Arc::new(Annotations { traces, ..Annotations::default() });
        let mut slides = before.poses.iter().filter_map(|&(piece, was)| {
            let now = view.on_table(piece)?.pose();
            let route = Leg::slide(Pose { at: was.at, ..now }, now.at).into();
            (was.at != now.at).then_some(Event::Moved { piece, route, manner: Manner::March })
        });
        // There is a cue for each event, and each piece that has moved has had an event.
        let cue = |event: &Event| {
            let (event, seconds) = slides.next().map_or((event.clone(), 0.0), |slide| (slide, seconds));
            EventCue {
                animation: EventAnimation {
                    event,
                    seconds,
                    elapsed: 0.0,
                    sound: (seconds > 0.0).then_some(TableSound::Wood),
                },
                starts: 0.0,
                taken_in: 0.0,
                annotations: annotations.clone(),
            }
        };
        (pane.cues, pane.annotations) = (strip.events[events.clone()].iter().map(cue).collect(), Arc::default());
        let told = TimedIncident {
            pane,
            sentences: before.since(view).into_iter().collect(),
            action: framing::around(marches.iter().take(MOST_ARROWS).flat_map(|it| [it.from, it.to])),
        };
        (self.heard, self.annotations) = (events.end, Arc::default());
        told
    }

    /// Moves on through an incident, which starts with the next event.
    pub fn play(&mut self, incident: &Incident, pace: FilmPace) -> TimedIncident {
        let (mut pane, mut telling, mut spots) =
            (self.still(), CaptionWriter::new(pace == FilmPace::Battle), Vec::new());
        // When each piece is free to move again, or else when the last beat ends.
        let (mut busy, mut clock) = (HashMap::new(), 0.0);
        for (heard, event) in incident.events.clone().zip(&self.strip.events[incident.events.clone()]) {
            let place = TrackPlace { track: &self.strip, heard };
            let view = self.knowledge.view();
            let animation = animation_of(event, view, incident.kind, pace);
            let (starts, taken_in) = match (incident.kind, event) {
                (IncidentKind::Moves, &Event::Moved { piece, .. }) => {
                    let waiting = STAGGER * busy.len().min(10) as f32;
                    let free = busy.entry(piece).or_insert(waiting);
                    (std::mem::replace(free, *free + animation.seconds), 0.0)
                }
                (IncidentKind::Moves, _) => (0.0, 0.0),
                _ => (clock, clock + if animation.tells_at_its_end() { animation.seconds } else { 0.0 }),
            };
            clock += animation.seconds;
            telling.hear(view, event);
            spots.extend(framing::spots(view, event).into_iter().filter(|_| incident.kind != IncidentKind::End));
            self.annotations =
                self.annotations.after((view, place), event, pace).map_or_else(|| self.annotations.clone(), Arc::new);
            self.knowledge.witness(event);
            if let Event::Contacted(contact) = *event
                && !contact.under_way
            {
                self.annotations =
                    Arc::new(self.annotations.with_the_odds_of(TrackPlace { heard: heard + 1, ..place }, contact));
            }
            pane.cues.push(EventCue { animation, starts, taken_in, annotations: self.annotations.clone() });
        }
        self.heard = incident.events.end;
        // The last shot's exhibit goes as soon as this one has anything of its own to show.
        let first_seen =
            pane.cues.iter().position(|cue| cue.animation.seconds > 0.0 && incident.kind != IncidentKind::Moves);
        let first_seen = first_seen.unwrap_or(pane.cues.len() - 1);
        let annotations = pane.cues[first_seen].annotations.clone();
        pane.cues[..first_seen].iter_mut().for_each(|cue| cue.annotations = annotations.clone());
        if annotations.exhibit.is_none() {
            pane.annotations = Arc::new(Annotations {
                traces: pane.annotations.traces.iter().copied().filter(|it| annotations.traces.contains(it)).collect(),
                ..Annotations::default()
            });
        }
        TimedIncident { pane, sentences: telling.sentences(), action: framing::around(spots) }
    }
}

/// The game's own beat, less whatever a film shows by other means.
fn animation_of(event: &Event, view: View, kind: IncidentKind, pace: FilmPace) -> EventAnimation {
    let mut animation = EventAnimation::of(event.clone(), view);
    animation.seconds *= match (event, pace) {
        _ if kind == IncidentKind::End => 0.0,
        (Event::Maneuvered { .. }, FilmPace::Lesson) => 6.0,
        (
            Event::TurnBegan { .. } | Event::ChitDrawn { .. } | Event::AlterRolled { .. } | Event::Maneuvered { .. },
            _,
        )
        | (Event::CombatOpened { .. } | Event::FireOpened(_) | Event::TurnedBack { .. }, _) => 0.0,
        (Event::Moved { .. }, FilmPace::Lesson) => 1.5,
        (_, FilmPace::Lesson) | (Event::Moved { .. }, FilmPace::Battle) => 1.0,
        (Event::VolleyFired { .. }, FilmPace::Battle) => 0.1,
        (Event::Changed { .. } | Event::StandsLost { .. }, FilmPace::Battle) => 0.25,
        (_, FilmPace::Battle) => 0.45,
    };
    animation
}
