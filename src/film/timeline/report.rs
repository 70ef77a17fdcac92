//! A saved game cut down to the moments that decided it.

use std::{ops::Range, time::Duration};

use super::{
    Card, SeatTrack, Viewpoint, Voice,
    director::{Director, UnframedShots},
    incident,
    incident::{Incident, IncidentKind},
    timing::FilmPace,
};
use crate::{
    engine::{
        prose::{
            report,
            report::{Highlight, Reporter},
        },
        script::{Commentary, Interest, PlayHistory},
        umpire::Event,
    },
    ui::chalk::Mark,
};

/// Seconds for the pieces to slide through a quiet stretch that has its line, and through one that has none.
const MARCHING: f32 = 2.0;
const SLIDING: f32 = 0.7;
/// A shorter report has no time to read out the battle's description.
const ROOMY: Duration = Duration::from_secs(100);
/// Each flag counts for this much of the one before, or flags would leave no room for the fights that won them.
const NEXT_FLAG: f64 = 0.7;
/// A moment weighs twice as much if it moved the chance of winning by this.
const DOUBLING_SWING: f64 = 0.08;

struct HighlightCandidate {
    incident: Incident,
    /// None for a moment that only its author has found worth telling.
    highlight: Option<Highlight>,
    is_wanted: bool,
    takes_a_flag: bool,
}

/// How fully the moments are told, once there is time for them all.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    Results,
    /// Each quiet stretch is broken at each chit or half-turn.
    EveryMove,
    EveryRoll,
}

/// As much as fits in that time, and whatever the author has remarked on even if that does not.
pub fn of_length(
    history: &PlayHistory,
    viewpoint: Viewpoint,
    commentary: &Commentary,
    (length, voice): (Duration, &Voice),
) -> UnframedShots {
    let opening = || {
        let mut director = Director::new(history, viewpoint, commentary);
        director.follow(&history.takes[0]);
        director
    };
    let start = opening();
    let mut all = candidates(&start.tables[0].strip, start.tables[0].heard, commentary);
    if let Some(chances) = history.win_chances() {
        for HighlightCandidate { incident, highlight, .. } in &mut all {
            let swing = chances.swing(chances.moment_of(start.tables[0].strip.entry_of(incident.events.start)));
            highlight.iter_mut().for_each(|it| it.weight *= 1.0 + swing.abs() / DOUBLING_SWING);
        }
    }
    let weight = |it: &HighlightCandidate| {
        if it.is_wanted { f64::INFINITY } else { it.highlight.as_ref().map_or(0.0, |it| it.weight) }
    };
    // Of two that weigh the same the later goes first, so that a flag's last change of hands is told.
    all.reverse();
    all.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let flags = all.iter_mut().filter(|it| it.takes_a_flag).flat_map(|it| &mut it.highlight);
    flags.zip(0..).for_each(|(flag, nth)| flag.weight *= NEXT_FLAG.powi(nth));
    all.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let cut = |count: usize, detail: Detail| {
        let mut chosen: Vec<_> = all[..count].iter().collect();
        chosen.sort_by_key(|it| it.incident.events.start);
        opening().report(&chosen, detail, length >= ROOMY)
    };
    let fits = |count: usize, detail: Detail| cut(count, detail).finished(voice, None).length() <= length;
    let counts: Vec<_> = (all.iter().filter(|it| it.is_wanted).count()..=all.len()).collect();
    let count = counts[counts.partition_point(|&count| fits(count, Detail::Results)).saturating_sub(1)];
    let fuller =
        [Detail::EveryRoll, Detail::EveryMove].into_iter().find(|&detail| count == all.len() && fits(count, detail));
    cut(count, fuller.unwrap_or(Detail::Results))
}

fn candidates(strip: &SeatTrack, first: usize, commentary: &Commentary) -> Vec<HighlightCandidate> {
    let (mut knowledge, mut reporter) = (strip.knowledge_after(first), Reporter::default());
    let candidate = |incident: Incident| {
        for event in &strip.events[incident.events.clone()] {
            reporter.hear(knowledge.view(), event);
            knowledge.witness(event);
        }
        let highlight = reporter.tell(knowledge.view()).filter(|_| incident.kind != IncidentKind::End);
        let remark = commentary.on(&strip.in_the_journal(&incident.events));
        let takes_a_flag =
            strip.events[incident.events.clone()].iter().any(|it| matches!(it, Event::ObjectiveTaken { .. }));
        let is_worth_telling = remark.interest != Interest::Dropped && (highlight.is_some() || !remark.is_blank());
        is_worth_telling.then(|| HighlightCandidate {
            incident,
            highlight,
            is_wanted: !remark.is_blank(),
            takes_a_flag,
        })
    };
    incident::group(&strip.events, first..strip.events.len(), FilmPace::Battle)
        .into_iter()
        .filter_map(candidate)
        .collect()
}

impl Director<'_> {
    fn report(mut self, moments: &[&HighlightCandidate], detail: Detail, is_roomy: bool) -> UnframedShots {
        self.introduce(is_roomy);
        for moment in moments {
            let is_approach = self.bridge(moment.incident.events.start, detail);
            let (words, first) = (moment.highlight.as_ref().map(|it| it.text.as_str()), self.shots.len());
            if detail == Detail::EveryRoll
                && !moment.is_wanted
                && matches!(moment.incident.kind, IncidentKind::Roll | IncidentKind::Volley)
            {
                self.roll_by_roll(&moment.incident, words.unwrap_or_default());
            } else {
                self.show_with_remarks(&moment.incident, words);
            }
            self.shots.get_mut(first).into_iter().for_each(|shot| shot.aim.follows_on = is_approach);
        }
        self.bridge(self.tables[0].strip.events.len(), detail);
        self.close()
    }

    /// The field, the armies and what is at stake.
    fn introduce(&mut self, is_roomy: bool) {
        let (setting, view) = (self.history.setup().battle.setting.clone(), self.tables[0].view());
        let (title, said) = (Card::title(&setting, false), [report::armies(view), report::stakes(view)]);
        self.card(if is_roomy { title } else { Card { lines: Vec::new(), ..title } });
        for words in said {
            self.captioner.narrate(&words, FilmPace::Battle);
            self.shot().aim.whole_table = true;
            self.chalk = setting.objectives.iter().take(12).map(|it| Mark::Ring(it.at)).collect();
        }
        self.chalk.clear();
    }

    /// Passes all before that event. Returns whether it ends in silence, as the approach to what comes next.
    fn bridge(&mut self, until: usize, detail: Detail) -> bool {
        let (strip, mut is_silent) = (self.tables[0].strip.clone(), false);
        let opens = |event: &Event| matches!(event, Event::ChitDrawn { .. }) && detail > Detail::Results;
        while self.tables[0].heard < until {
            let from = self.tables[0].heard;
            let to = (from + 1..until).find(|&nth| opens(&strip.events[nth])).unwrap_or(until);
            is_silent = self.quiet_stretch(from..to, detail);
        }
        is_silent
    }

    /// It has arrows and a line if a turn has gone by, or if there is time for them all. Returns whether it is silent.
    fn quiet_stretch(&mut self, events: Range<usize>, detail: Detail) -> bool {
        let strip = self.tables[0].strip.clone();
        let turn = strip.events[events.clone()]
            .iter()
            .rev()
            .find_map(|it| if let Event::TurnBegan { turn } = *it { Some(turn) } else { None });
        turn.into_iter().for_each(|turn| self.open_turn(turn));
        let is_told = turn.is_some() || detail > Detail::Results;
        let passed = self.tables[0].pass(events, if is_told { MARCHING } else { SLIDING }, is_told);
        let words = passed.sentences.first().filter(|_| is_told);
        self.captioner.clear();
        words.into_iter().for_each(|words| self.captioner.narrate(words, FilmPace::Battle));
        let shot = self.shot();
        (shot.action, shot.aim.action) =
            (Duration::from_secs_f32(passed.pane.seconds()), passed.action.filter(|_| words.is_some()));
        (shot.told, shot.panes) = (words.cloned().unwrap_or_default(), vec![passed.pane]);
        words.is_none()
    }

    fn roll_by_roll(&mut self, incident: &Incident, result: &str) {
        let strip = self.tables[0].strip.clone();
        self.pace = FilmPace::Lesson;
        for part in incident::group(&strip.events, incident.events.clone(), FilmPace::Lesson) {
            self.show(&[Some(&part)], &[None], None);
        }
        self.pace = FilmPace::Battle;
        self.captioner.narrate(result, FilmPace::Lesson);
        self.shot().aim.follows_on = true;
    }
}
