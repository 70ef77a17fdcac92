//! What is being watched, and how it may be cut. Only this holds the game, and so its secrets.

use std::{
    collections::BTreeMap,
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use crate::{
    engine::{
        bot::WinChances,
        ron::Faults,
        rules::Switch,
        save::{Document, EditedScenario, Folders, Game, LoadedScenario, Parcel},
        scenario::{Army, Step},
        script,
        script::{Commentary, PlayHistory, Remark},
        umpire::{Seat, Seating, Umpire},
    },
    film::{
        sound::SoundError,
        speech::Narration,
        timeline::{Film, Pane, Viewpoint, Voice},
    },
    screens::sharing::Sharing,
    ui::chance_graph::ChanceGraph,
};

pub struct Replay {
    pub film: Arc<Film>,
    pub viewpoint: Viewpoint,
    pub compared: Option<Switch>,
    /// The length of the report that a game is cut down to, if it is.
    pub report: Option<Duration>,
    /// Why a lesson's sound cannot be had.
    pub silence: Option<SoundError>,
    document: Document,
    seed: u64,
    history: PlayHistory,
    voice: Voice,
    /// A match that is still going shows only what this seat knows.
    confined_to: Option<Seat>,
}

impl Replay {
    pub fn lesson(lesson: LoadedScenario, seed: u64) -> Result<Self, Faults> {
        let (history, voice) =
            (lesson.perform(seed, None)?.history, Voice::of_lesson(&lesson.battle.scenario, lesson.folder(), None));
        let (voice, silence) = voice.map_or_else(|why| (Voice::default(), Some(why)), |voice| (voice, None));
        Ok(Self { seed, silence, ..Self::new(Document::Scenario(lesson), history, voice, None) })
    }

    /// `seat` is the one at the screen.
    pub fn of_game(game: Game, seat: Seat) -> Self {
        let (history, confined_to) = (script::replay(&game.umpire, None), game.is_going_on().then_some(seat));
        Self::new(Document::Save(Box::new(game)), history, Voice::default(), confined_to)
    }

    fn new(document: Document, history: PlayHistory, voice: Voice, confined_to: Option<Seat>) -> Self {
        let viewpoint = confined_to.map_or(Viewpoint::AsWritten, Viewpoint::Fixed);
        let film = Arc::new(Film::edited(&history, viewpoint, &voice, commentary_of(&document), None));
        Self {
            film,
            viewpoint,
            report: None,
            compared: None,
            silence: None,
            document,
            seed: 0,
            history,
            voice,
            confined_to,
        }
    }

    /// The files that the film is made from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.document.files().into_iter().chain(self.voice.recording.iter().map(|sound| sound.path.clone())).collect()
    }

    pub fn sharing(&self) -> Sharing {
        match (&self.document, self.confined_to) {
            (Document::Scenario(lesson), _) => Sharing::of(Parcel::of_scenario(lesson), ""),
            (Document::Save(game), None) => Sharing::of(Parcel::of_game(game), ""),
            (Document::Save(game), Some(seat)) => {
                let known = game.as_known_to(seat).map_err(|flaws| io::Error::other(flaws.to_string()));
                let knowers = match seat {
                    Seat::Army(army) => format!("the {} army knows", self.film.setting.armies[army].name),
                    Seat::Shared => "both armies know".to_owned(),
                    Seat::Open | Seat::Umpire => "either army knows".to_owned(),
                };
                Sharing::of(
                    known.and_then(|it| Parcel::of_game(&it)),
                    format!("This match is still going, so it holds only what {knowers}."),
                )
            }
        }
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self.document, Document::Scenario(_))
    }

    /// Another seat, another rule or a take-over would each give away what a match still hides.
    pub fn is_confined(&self) -> bool {
        self.confined_to.is_some()
    }

    /// Those that it has in force or names, which may be in no rule book.
    pub fn switches(&self) -> impl Iterator<Item = &Switch> {
        self.history.setup().rules.switches.iter().chain(self.history.script.iter().filter_map(Step::switch))
    }

    pub fn viewpoints(&self) -> Vec<Viewpoint> {
        let seats = [Seat::Army(Army::First), Seat::Army(Army::Second), Seat::Umpire].map(Viewpoint::Fixed);
        if self.is_confined() {
            vec![self.viewpoint]
        } else {
            [Viewpoint::AsWritten].into_iter().chain(seats).collect()
        }
    }

    pub fn watch_as(&mut self, viewpoint: Viewpoint) {
        if self.viewpoints().contains(&viewpoint) {
            self.viewpoint = viewpoint;
            self.cut_again();
        }
    }

    pub fn cut_down_to(&mut self, report: Option<Duration>) {
        self.report = report.filter(|_| self.takes_a_report());
        self.cut_again();
    }

    pub fn is_narrated(&self) -> bool {
        self.voice.narration.is_some()
    }

    /// With None, the narrator is off.
    pub fn narrate(&mut self, narration: Option<Narration>) {
        self.voice.narration = narration;
        self.cut_again();
    }

    pub fn has_lines_to_speak(&self) -> bool {
        self.voice
            .narration
            .as_ref()
            .is_some_and(|spoken| self.film.lines.iter().any(|line| !spoken.lines.contains_key(line)))
    }

    pub fn pronunciations(&self) -> &BTreeMap<String, String> {
        &self.history.setup().battle.scenario.pronunciations
    }

    pub fn takes_a_report(&self) -> bool {
        !self.is_lesson() && self.compared.is_none()
    }

    /// None unless it is a whole match.
    pub fn begin_graph(&self) -> Option<ChanceGraph> {
        self.history.finished_match().map(|game| ChanceGraph::begin(game.setup.clone(), game.journal.clone()))
    }

    /// So that a report need not work them out again.
    pub fn take_chances(&self, chances: &WinChances) {
        self.history.chances.get_or_init(|| chances.clone());
    }

    /// The entry of a saved game that is being played at that time.
    pub fn entry_at(&self, time: Duration) -> Option<usize> {
        let moment = self.film.at(time);
        moment.shot.panes.first().map(|pane| pane.strip.entry_of(moment.table_moment(pane).heard.saturating_sub(1)))
    }

    pub fn game(&self) -> Option<&Game> {
        if let Document::Save(game) = &self.document { Some(game) } else { None }
    }

    /// None while a match is going on, since an order that is undone would take a remark's moment away.
    pub fn commentary(&self) -> Option<&Commentary> {
        self.game().filter(|game| !game.is_going_on() && self.compared.is_none()).map(|game| &game.commentary)
    }

    /// It is saved at once, and stays in the film even if it cannot be.
    pub fn remark(&mut self, moment: &Range<usize>, remark: Remark, folders: &Folders) -> io::Result<()> {
        let Document::Save(game) = &mut self.document else { return Ok(()) };
        let had = game.commentary.clone();
        game.commentary.set(moment, remark);
        let kept = game.keep_commentary(&had, folders);
        self.cut_again();
        kept
    }

    pub fn lesson_to_edit(&self) -> Option<EditedScenario> {
        let Document::Scenario(lesson) = &self.document else { return None };
        EditedScenario::new(lesson.battle.scenario.clone()).ok()
    }

    fn cut_again(&mut self) {
        self.film = Arc::new(Film::edited(
            &self.history,
            self.viewpoint,
            &self.voice,
            commentary_of(&self.document),
            self.report,
        ));
    }

    pub fn compare(&mut self, rule: Option<Switch>) -> Result<(), Faults> {
        if !self.is_confined() {
            (self.history, self.compared) = (self.document.perform(self.seed, rule.as_ref())?, rule);
            self.cut_down_to(self.report);
        }
        Ok(())
    }

    /// The game as it stands at that time. Of a comparison, it is the side with the rule.
    pub fn take_over(&self, time: Duration) -> Option<Game> {
        let moment = self.film.at(time);
        let pane = moment.shot.panes.last().filter(|_| !self.is_confined())?;
        let (track, entries) =
            (&self.history.tracks[pane.strip.track], pane.strip.entries_for(moment.table_moment(pane).heard));
        Some(Game::new(Umpire::take_over(&track.setup, &track.journal[..entries.max(1)]), Seating::OpenTable))
    }

    /// When the shot starts in which a saved game's entry is played.
    pub fn time_of_entry(&self, entry: usize) -> Duration {
        let has_not_reached_it = |pane: &Pane| pane.strip.track != 0 || pane.strip.entries_for(pane.first) <= entry;
        self.film
            .shots
            .iter()
            .take_while(|shot| shot.panes.iter().all(has_not_reached_it))
            .last()
            .map_or(Duration::ZERO, |shot| shot.start)
    }

    /// The lesson at its own pace, with none of its old times.
    pub fn untimed(&self) -> Film {
        let mut history = self.history.clone();
        history.takes.retain(|take| !matches!(self.history.step(take), Some(Step::At(_))));
        Film::cut(&history, self.viewpoint, &Voice::default())
    }

    /// Writes the times into the lesson, which then plays with that recording. Returns its file, and whether that
    /// names the recording.
    pub fn keep_times(&mut self, times: &[(usize, Duration)], recording: &Path) -> Result<(PathBuf, bool), Faults> {
        let Document::Scenario(lesson) = &self.document else {
            return Err(Faults::whole("a replay", "only a lesson can be timed"));
        };
        let path = lesson.keep_times(times, recording)?;
        let timed = lesson.reopened(&path)?;
        let (names_it, voice) =
            (timed.battle.scenario.audio.is_some(), Voice::of_lesson(&timed.battle.scenario, None, Some(recording)));
        self.voice = voice.map_err(|why| Faults::whole(path.display(), why))?;
        self.document = Document::Scenario(timed);
        self.compare(self.compared.clone()).map(|()| (path, names_it))
    }
}

fn commentary_of(document: &Document) -> &Commentary {
    if let Document::Save(game) = document { &game.commentary } else { const { &Commentary::NONE } }
}
