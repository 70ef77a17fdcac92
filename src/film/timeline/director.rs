//! Going through a history, and deciding what each shot holds.

use std::{collections::HashMap, sync::Arc, time::Duration};

use super::{
    Card, Chapter, FilmPace, Pane, SeatTrack, Viewpoint,
    captioner::{Caption, Captioner},
    contrast,
    event_timer::EventTimer,
    framing, incident,
    incident::{Incident, IncidentKind},
    one_line,
    shot::{CameraAim, Shot},
    timing::reading_time,
};
use crate::{
    engine::{
        geometry::{Bounds, Point},
        rules::Switch,
        scenario::{Setting, Step},
        script::{Commentary, Halt, PlayHistory, PlayedEntries, PlayedStep},
        umpire::{Event, Seat},
    },
    ui::chalk::Mark,
};

/// Each shot keeps a copy of the marks that are up, so beyond this many the oldest is rubbed out.
const MOST_MARKS: usize = 64;
const CHALKING: Duration = Duration::from_millis(600);
/// How long a change of view needs to be noticed.
const GLANCE: Duration = Duration::from_millis(900);

/// Shots that have no framing or times yet.
pub struct UnframedShots {
    pub shots: Vec<Shot>,
    pub captions: Vec<Caption>,
    pub chapters: Vec<Chapter>,
    pub setting: Arc<Setting>,
    pub pace: FilmPace,
}

pub struct Director<'a> {
    pub history: &'a PlayHistory,
    pub commentary: &'a Commentary,
    pub pace: FilmPace,
    seat: Seat,
    strips: HashMap<(usize, Seat), Arc<SeatTrack>>,
    /// The side without the rule comes first.
    pub tables: Vec<EventTimer>,
    compared: Option<Switch>,
    pub shots: Vec<Shot>,
    pub chapters: Vec<Chapter>,
    pub captioner: Captioner,
    pub chalk: Vec<Mark>,
    look: Option<Bounds>,
    /// The script's step that the next shot will be filed under.
    step: Option<usize>,
    appointment: Option<Duration>,
    place: usize,
}

pub fn draft(history: &PlayHistory, viewpoint: Viewpoint, commentary: &Commentary) -> UnframedShots {
    let (setting, mut director) = (&history.setup().battle.setting, Director::new(history, viewpoint, commentary));
    for take in &history.takes {
        match (history.step(take), viewpoint) {
            (Some(Step::ShowAs(name)), Viewpoint::AsWritten) => {
                director.seat = setting.army_named(name).map_or(Seat::Open, Seat::Army)
            }
            (Some(Step::ShowAll), Viewpoint::AsWritten) => director.seat = Seat::Open,
            _ => {}
        }
        director.shoot(take);
    }
    director.close()
}

impl<'a> Director<'a> {
    pub fn new(history: &'a PlayHistory, viewpoint: Viewpoint, commentary: &'a Commentary) -> Self {
        let title = one_line(&history.setup().battle.setting.title);
        Self {
            history,
            commentary,
            pace: FilmPace::of(history),
            seat: if let Viewpoint::Fixed(seat) = viewpoint { seat } else { Seat::Open },
            strips: HashMap::new(),
            tables: Vec::new(),
            compared: None,
            shots: Vec::new(),
            chapters: vec![Chapter { title, number: None, is_named: false, span: Default::default() }],
            captioner: Captioner::default(),
            chalk: Vec::new(),
            look: None,
            step: None,
            appointment: None,
            place: 0,
        }
    }

    fn shoot(&mut self, take: &PlayedStep) {
        if self.pace == FilmPace::Battle && take.rival.is_none() {
            self.part_company();
        }
        (self.step, self.place) = (take.step, take.step.map_or(0, |step| step + 1));
        let sides = self.follow(take);
        if self.shots.is_empty() {
            self.card(Card::title(&self.history.setup().battle.setting, self.pace == FilmPace::Lesson));
        }
        take.step.into_iter().for_each(|step| self.present(&self.history.script[step..]));
        let pending = |(table, side): (&EventTimer, &&PlayedEntries)| {
            incident::group(&table.strip.events, table.heard..table.strip.events_before(side.entries.end), self.pace)
        };
        let incidents: Vec<_> = self.tables.iter().zip(&sides).map(pending).collect();
        let halts: Vec<_> = sides.iter().map(|side| side.halt.as_ref()).collect();
        let is_halted = halts.iter().any(Option::is_some);
        let is_plain = !is_halted && incidents.iter().flatten().all(|incident| incident.kind == IncidentKind::Moves);
        self.captioner.before_a_step(self.history.step(take), is_plain);
        let (before, named, mut together) =
            (self.shots.len(), self.pieces_named_by(take), contrast::in_step(&incidents));
        // A side that holds says so even if nothing can be seen to happen on the other.
        together.extend((together.is_empty() && is_halted).then(|| vec![None; sides.len()]));
        for incidents in &together {
            match incidents[..] {
                [Some(only)] if self.pace == FilmPace::Battle => self.show_with_remarks(only, None),
                _ => self.show(incidents, &halts, None),
            }
        }
        if let Some(first) = self.shots.get_mut(before) {
            first.aim.action = first.aim.action.into_iter().chain(named).reduce(framing::joined);
            self.chalk.clear();
            self.captioner.after_an_order(is_plain);
        }
    }

    /// The last that is seen of a saved game's rival, if it has one.
    fn part_company(&mut self) {
        let Some(rule) = self.compared.as_ref().filter(|_| self.tables.len() > 1) else { return };
        let sides: Vec<_> =
            self.tables.iter().map(|it| (contrast::side_name(it.view(), rule), it.verdict.clone())).collect();
        self.captioner.clear();
        self.card(Card::parting(self.tables[0].view().progress().turn, &sides)).aim.whole_table = false;
    }

    /// An attack that falls short is still seen with its target.
    fn pieces_named_by(&self, take: &PlayedStep) -> Option<Bounds> {
        let (battle, view) = (&self.history.setup().battle, self.tables[0].view());
        let pieces = self
            .history
            .step(take)?
            .pieces()
            .into_iter()
            .filter_map(|(_, key)| view.on_table(battle.piece_named(key)?));
        framing::around(pieces.flat_map(|piece| piece.base.corners()))
    }

    /// Sets a table up for each side of the take, unless it goes on from the last.
    pub fn follow<'t>(&mut self, take: &'t PlayedStep) -> Vec<&'t PlayedEntries> {
        let (mut old, mut sides) = (std::mem::take(&mut self.tables), Vec::new());
        for footage in [&take.own].into_iter().chain(&take.rival) {
            let new = || Arc::new(SeatTrack::new(self.history, footage.track, self.seat));
            let strip = self.strips.entry((footage.track, self.seat)).or_insert_with(new).clone();
            let kept = old.iter().position(|table| Arc::ptr_eq(&table.strip, &strip)).map(|nth| old.swap_remove(nth));
            let begin = || {
                // The deal is not shown, but in a match its entry goes on into the first turn.
                let dealt = strip.events[..strip.events_before(footage.entries.end)].iter();
                let set_up = || dealt.take_while(|event| !matches!(event, Event::TurnBegan { .. })).count();
                let heard =
                    if footage.entries.start == 0 { set_up() } else { strip.events_before(footage.entries.start) };
                EventTimer::new(strip.clone(), heard)
            };
            sides.push((kept.unwrap_or_else(begin), footage));
        }
        sides.sort_by_key(|(table, _)| take.compared.as_ref().is_some_and(|rule| table.view().rules().has(rule)));
        let footage;
        (self.tables, footage) = sides.into_iter().unzip();
        self.compared.clone_from(&take.compared);
        if !old.is_empty() {
            self.tables.iter_mut().for_each(|table| table.verdict.clear());
        }
        footage
    }

    /// The first of these steps.
    fn present(&mut self, steps: &[Step]) {
        if matches!(steps[0], Step::Rewind | Step::Compare(_) | Step::ShowAs(_) | Step::ShowAll) {
            self.captioner.before_a_cut(&steps[1..]);
        }
        match steps[0] {
            Step::Chapter(ref title) => {
                self.wipe();
                let number = self.chapters.last().and_then(|last| last.number).unwrap_or(0) + 1;
                self.open_chapter(Some(number), one_line(title));
                self.card(Card::chapter(number, &one_line(title)));
            }
            Step::Card { ref title, ref lines, ref bars } => {
                self.chalk.clear();
                self.captioner.clear();
                self.tables.iter_mut().for_each(|table| table.annotations = Arc::default());
                self.card(Card::written(title, lines, bars)).aim.whole_table = false;
            }
            Step::Say(ref text) => self.say(text, None),
            Step::Speak { ref text, ref clip } => self.say(text, Some(clip.clone())),
            Step::Pause(seconds) => _ = self.wait(Duration::from_secs_f64(seconds), "A pause."),
            Step::At(second) => self.appointment = Some(Duration::from_secs_f64(second)),
            Step::Look { at, width } => {
                let half = Point::X * width.0 / 2.0;
                self.look = Some(Bounds { min: at - half, max: at + half });
                self.wait(Duration::ZERO, "The camera moves.");
            }
            Step::Arrow { from, to } => self.mark(Mark::Arrow([from, to])),
            Step::Ring { at } => self.mark(Mark::Ring(at)),
            Step::Rewind => {
                self.chalk.clear();
                self.captioner.narrate("Back to the start of the chapter.", self.pace);
                let since = self.shots.iter().rev().take_while(|shot| shot.card.is_none());
                let undone = since.filter_map(|shot| shot.aim.action).reduce(framing::joined);
                self.wait(GLANCE, "The table goes back.").aim.action = undone;
            }
            Step::Compare(_) => _ = self.wait(GLANCE, "The screen splits."),
            Step::ShowAs(_) | Step::ShowAll => _ = self.wait(GLANCE, "The point of view changes."),
            _ => {}
        }
    }

    fn say(&mut self, text: &str, clip: Option<String>) {
        self.captioner.say(text, clip);
        if self.captioner.showing().is_some() {
            self.shot();
        }
    }

    fn wait(&mut self, rest: Duration, told: &str) -> &mut Shot {
        let shot = self.shot();
        (shot.rest, shot.told) = (rest, told.to_owned());
        shot
    }

    fn mark(&mut self, mark: Mark) {
        if self.chalk.len() == MOST_MARKS {
            self.chalk.remove(0);
        }
        self.chalk.push(mark);
        let shot = self.shot();
        (shot.chalking, shot.action, shot.rest, shot.told) = (true, CHALKING, CHALKING, "A chalk mark.".to_owned());
    }

    /// Leaves only the tables themselves.
    fn wipe(&mut self) {
        (self.look, self.chalk) = (None, Vec::new());
        self.captioner.clear();
        self.tables.iter_mut().for_each(|table| table.annotations = Arc::default());
    }

    pub fn card(&mut self, card: Card) -> &mut Shot {
        let shot = self.shot();
        (shot.rest, shot.aim.whole_table) = (card.reading_time(), true);
        shot.card = Some(card);
        shot
    }

    /// The title card belongs to the first chapter, unless something comes between them.
    pub fn open_chapter(&mut self, number: Option<usize>, title: String) -> &mut Chapter {
        let chapters = &mut self.chapters;
        let is_empty = self.shots[1..].last().is_none_or(|shot| shot.chapter + 1 < chapters.len());
        let replaced = chapters.pop_if(|_| is_empty).and_then(|it| it.number);
        chapters.push_mut(Chapter { title, number: number.or(replaced), is_named: false, span: Default::default() })
    }

    /// In a saved game, each turn is a chapter.
    pub fn open_turn(&mut self, turn: u16) {
        let number = Some(usize::from(turn));
        if self.history.script.is_empty() && self.chapters.iter().all(|chapter| chapter.number < number) {
            self.captioner.clear();
            self.open_chapter(number, format!("Turn {turn}"));
        }
    }

    /// One incident on each table that has one. `words` take the place of the umpire's.
    pub fn show(&mut self, incidents: &[Option<&Incident>], halts: &[Option<&Halt>], words: Option<&str>) {
        let (mut panes, mut sentences, mut action, pace) = (Vec::new(), Vec::new(), None, self.pace);
        for ((view, incident), halt) in self.tables.iter_mut().zip(incidents).zip(halts) {
            let notice = halt.map(|halt| contrast::notice(view.view(), halt));
            let played = incident.map(|incident| view.play(incident, pace));
            action = action.into_iter().chain(played.as_ref().and_then(|it| it.action)).reduce(framing::joined);
            let (pane, told) = played.map_or_else(|| (view.still(), Vec::new()), |it| (it.pane, it.sentences));
            panes.push(Pane { notice, ..pane });
            sentences.push(told);
        }
        let kinds = || incidents.iter().flatten().map(|incident| incident.kind);
        if let Some(turn) = kinds().find_map(|kind| if let IncidentKind::Turn(turn) = kind { Some(turn) } else { None })
        {
            self.open_turn(turn);
        }
        if let [without, with] = &self.tables[..] {
            let involved = panes.iter().flat_map(|pane| &pane.cues).filter_map(|cue| cue.animation.sufferer());
            let verdicts = contrast::verdicts([without, with], &involved.collect::<Vec<_>>());
            for ((view, pane), verdict) in self.tables.iter_mut().zip(&mut panes).zip(verdicts) {
                (view.verdict, pane.verdict) = (verdict.clone(), verdict);
            }
        }
        let (text, notices) = (
            contrast::caption(&sentences, self.compared.as_ref()),
            panes.iter().filter_map(|pane| pane.notice.as_deref()),
        );
        let to_read = notices
            .map(|notice| reading_time(notice, FilmPace::Battle))
            .max()
            .filter(|_| self.step.is_some() || kinds().count() == 0);
        let seconds = panes.iter().map(|pane| pane.seconds()).fold(0.0, f32::max);
        if text.is_empty() && words.is_none() && seconds == 0.0 && to_read.is_none() {
            return;
        }
        self.captioner.narrate(words.unwrap_or(&text), if words.is_some() { FilmPace::Lesson } else { pace });
        let follows_on = pace == FilmPace::Lesson
            && self.step.is_none()
            && kinds().all(|kind| !self.history.script.is_empty() || kind == IncidentKind::Outcome);
        let shot = self.shot();
        (shot.panes, shot.action, shot.aim.follows_on) = (panes, Duration::from_secs_f32(seconds), follows_on);
        shot.told = text;
        shot.aim.action = shot.aim.action.into_iter().chain(action).reduce(framing::joined);
        shot.rest = kinds().map(|kind| kind.rest(pace)).chain(to_read).max().unwrap_or_default();
    }

    /// Adds a shot of the tables as they stand, which takes no time as yet.
    pub fn shot(&mut self) -> &mut Shot {
        let chalked = self.chalk.iter().map(|mark| match *mark {
            Mark::Arrow(ends) => Bounds::of(ends),
            Mark::Ring(at) => Bounds::of([at]).grown(1.0),
        });
        let lead = &self.tables[0];
        self.shots.push_mut(Shot {
            start: Duration::ZERO,
            glide: Duration::ZERO,
            action: Duration::ZERO,
            rest: Duration::ZERO,
            haste: 1.0,
            appointment: self.appointment.take(),
            panes: self.tables.iter().map(EventTimer::still).collect(),
            compared: self.compared.clone(),
            card: None,
            caption: self.captioner.showing(),
            told: String::new(),
            chalk: self.chalk.clone(),
            chalking: false,
            aim: CameraAim { action: chalked.reduce(framing::joined), look: self.look, ..CameraAim::default() },
            framing: Bounds::of([]),
            essential: None,
            moment: None,
            chapter: self.chapters.len() - 1,
            step: self.step.take(),
            place: (self.place, if self.history.script.is_empty() { lead.strip.entries_for(lead.heard) } else { 0 }),
        })
    }

    pub fn close(mut self) -> UnframedShots {
        self.wipe();
        (self.step, self.place) = (None, self.place + 1);
        let named = |table: &EventTimer| self.compared.as_ref().map(|rule| contrast::side_name(table.view(), rule));
        let result = Card::result(&self.tables.iter().map(|table| (named(table), table.view())).collect::<Vec<_>>());
        // A lesson that ends on a card of its own has had the last word.
        if !matches!(self.history.script.last(), Some(Step::Card { .. })) {
            self.card(result);
        }
        let (setting, pace) = (self.history.setup().battle.setting.clone(), FilmPace::of(self.history));
        UnframedShots { shots: self.shots, captions: self.captioner.captions, chapters: self.chapters, setting, pace }
    }
}
