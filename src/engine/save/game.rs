//! The save file: the scenario, the resolved rules, the seed and the journal.

use std::{
    borrow::Cow,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};

use super::{Folders, attachments, migration};
use crate::engine::{
    bot::Skill,
    machine::{
        storage,
        storage::{Staged, folder_of},
    },
    ron::{Faults, Megabytes, Number, Source},
    rules::Rules,
    rules::is_default,
    scenario::{Army, Battle, Scenario},
    script::Commentary,
    umpire::{Decision, Entry, Event, GameSetup, Mode, Seat, Seating, Umpire},
};

const FORMAT: u32 = 2;
/// No distance or count in a real game comes near it.
const LARGEST_IN_A_JOURNAL: f64 = 1e6;

/// A game in play.
pub struct Game {
    pub umpire: Umpire,
    pub seating: Seating,
    /// The army that the computer plays.
    pub computer: Option<Army>,
    /// How well it plays.
    pub skill: Skill,
    pub commentary: Commentary,
    /// Where it was read from, or where its commentary was last kept.
    pub file: Option<PathBuf>,
    /// It is a match that holds only what that seat knows, and so can be watched but not played.
    pub known_to: Option<Seat>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveFile<'a> {
    format: u32,
    seed: u64,
    mode: Mode,
    seating: Seating,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    computer: Option<Army>,
    #[serde(default, skip_serializing_if = "is_default")]
    skill: Skill,
    #[serde(default, skip_serializing_if = "Commentary::is_empty")]
    commentary: Commentary,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    known_to: Option<Seat>,
    scenario: Cow<'a, Scenario>,
    rules: Cow<'a, Rules>,
    journal: Cow<'a, [Entry]>,
}

impl Game {
    pub const LIMIT: Megabytes = Megabytes(1024);

    /// Between two people.
    pub fn new(umpire: Umpire, seating: Seating) -> Self {
        Self {
            umpire,
            seating,
            computer: None,
            skill: Skill::Quick,
            commentary: Commentary::default(),
            file: None,
            known_to: None,
        }
    }

    /// Whether a file is a save, even one that is cut off, and not a scenario.
    pub fn is_in(source: &Source) -> bool {
        source.has_field("mode") && source.has_field("seed")
    }

    /// Whether its players would not want to be told all that the umpire knows.
    pub fn has_secrets(&self) -> bool {
        self.is_going_on() && self.seating != Seating::OpenTable
    }

    /// Whether it is a match that has not ended.
    pub fn is_going_on(&self) -> bool {
        let view = self.umpire.view(Seat::Shared);
        view.is_match() && view.progress().outcome.is_none()
    }

    /// Writes it, making its folder if need be, and keeps the save that it replaces.
    pub fn store(&self, path: &Path) -> io::Result<()> {
        storage::make_folder(folder_of(path))?;
        let mut staged = Staged::beside(path.to_owned())?;
        staged.write(self.text_in(folder_of(path))?.as_bytes())?;
        // The game matters more than the copy, which cannot be made the first time.
        _ = storage::keep_copy(path, &previous_of(path));
        Staged::commit([staged])
    }

    /// Writes it back to its own file, unless that no longer holds this game with the commentary that it `had`. It is then
    /// saved under a new name.
    pub fn keep_commentary(&mut self, had: &Commentary, folders: &Folders) -> io::Result<()> {
        let is_unchanged = |path: &&PathBuf| {
            let there = Source::read(path, Self::LIMIT).and_then(|source| Self::read(&source));
            there.is_ok_and(|there| there.umpire.journal() == self.umpire.journal() && there.commentary == *had)
        };
        if self.file.as_ref().filter(is_unchanged).is_none_or(|path| self.store(path).is_err()) {
            let path = folders.named_save(&format!(
                "{}, with commentary",
                self.umpire.setup().battle.setting.title.replace(['/', '\\', ':', '~', '.'], "")
            ));
            storage::make_folder(folder_of(&path))?;
            self.file = Some(self.store_without_replacing(&path)?);
        }
        Ok(())
    }

    /// The save that the one at that path replaced, if it is whole.
    pub fn before(path: &Path) -> Option<(PathBuf, Self)> {
        let previous = Some(previous_of(path)).filter(|previous| storage::is_file(previous))?;
        let game = Self::read(&Source::read(&previous, Self::LIMIT).ok()?).ok()?;
        Some((previous, game))
    }

    /// Under that name or, if something else has it, under a numbered one. Returns which.
    pub fn store_without_replacing(&self, path: &Path) -> io::Result<PathBuf> {
        storage::write_without_replacing(path, self.text_in(folder_of(path))?.as_bytes())
    }

    /// A map that is a picture is put in that folder too.
    fn text_in(&self, folder: &Path) -> io::Result<String> {
        let battle = &self.umpire.setup().battle;
        let scan = battle.setting.picture.as_ref().map(|picture| &picture.scan);
        let scenario = attachments::with_picture_in(folder, &battle.scenario, scan)?;
        Self::LIMIT.admit(self.text_with(scenario).map_err(io::Error::other)?)
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn to_text(&self) -> Result<String, ron::Error> {
        self.text_with(Cow::Borrowed(&self.umpire.setup().battle.scenario))
    }

    pub(super) fn text_with(&self, scenario: Cow<Scenario>) -> Result<String, ron::Error> {
        let GameSetup { rules, seed, mode, .. } = self.umpire.setup();
        let file = SaveFile {
            format: FORMAT,
            seed: *seed,
            mode: *mode,
            seating: self.seating,
            computer: self.computer,
            skill: self.skill,
            commentary: self.commentary.clone(),
            known_to: self.known_to,
            scenario,
            rules: Cow::Borrowed(rules),
            journal: Cow::Borrowed(self.umpire.journal()),
        };
        // One event to a line.
        let layout =
            PrettyConfig::new().depth_limit(4).indentor("  ").new_line("\n").extensions(Extensions::IMPLICIT_SOME);
        ron::ser::to_string_pretty(&file, layout)
    }

    pub fn read(source: &Source) -> Result<Self, Faults> {
        source.require_at_most(Self::LIMIT, "a save")?;
        let SaveFile {
            format,
            seed,
            mode,
            seating,
            computer,
            skill,
            commentary,
            known_to,
            scenario,
            rules,
            journal,
            ..
        } = source.parse_within(FORMAT, Scenario::quota_when_held)?;
        let flipped = journal.iter().flat_map(|entry| &entry.events).filter_map(|event| match event {
            Event::RulesChanged(rules) => Some(&**rules),
            _ => None,
        });
        if let Some(error) = flipped.chain([&*rules]).flat_map(Rules::errors).next() {
            return Err(Faults::whole(&source.name, format!("the save is damaged: {}", error.cause)));
        }
        // A save that has lost its picture still opens, on the painted map.
        let scan = scenario.map_beside(source).unwrap_or_default();
        let battle = Battle::reassemble(scenario.into_owned(), &rules, scan).map_err(|mut flaws| {
            flaws.0.iter_mut().for_each(|flaw| flaw.place = flaw.place.inside("scenario"));
            source.trace(flaws)
        })?;
        source.require_numbers(|number| is_sound(&battle, &number), "the save is damaged, for it holds")?;
        if journal.is_empty() {
            return Err(Faults::whole(&source.name, "the save is damaged: it has no deal"));
        }
        let setup = GameSetup { battle: Arc::new(battle), rules: Arc::new(rules.into_owned()), seed, mode };
        let mut journal = journal.into_owned();
        if format == 1 {
            migration::from_format_1(&mut journal, setup.rules.clone());
        }
        let umpire = Umpire::resume(setup, journal);
        let truth = umpire.view(Seat::Umpire);
        // A finished game can be taken over, and so must be whole.
        let known_to = known_to.filter(|_| mode == Mode::Match && truth.progress().outcome.is_none());
        if known_to.is_none() && truth.markers().any(|marker| marker.number.is_none()) {
            return Err(Faults::whole(&source.name, "the save is damaged: a marker was never dealt its number"));
        }
        if known_to.is_none() && mode == Mode::Match && matches!(truth.decision(), Decision::Free) {
            return Err(Faults::whole(&source.name, "the save is damaged: it is nobody's move"));
        }
        Ok(Self { umpire, seating, computer, skill, commentary, file: source.path.clone(), known_to })
    }
}

pub(super) fn previous_of(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// Every id must name something, and the journal must hold nothing huge.
fn is_sound(battle: &Battle, number: &Number) -> bool {
    let counts = [
        ("Piece", battle.listed_pieces.len()),
        ("Marker", battle.setting.markers.len()),
        ("Command", battle.setting.commands.len()),
    ];
    let count = counts.into_iter().find(|(name, _)| number.wrapper.is_some_and(|it| it.eq_ignore_ascii_case(name)));
    let largest = if ["journal", "commentary"].iter().any(|it| number.section.eq_ignore_ascii_case(it)) {
        LARGEST_IN_A_JOURNAL
    } else {
        f64::INFINITY
    };
    number.value < count.map_or(largest, |(_, count)| count as f64)
}
