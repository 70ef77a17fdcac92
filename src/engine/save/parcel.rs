//! A battle, a lesson, a rule or a game with all its files, as text that can go in a page or a link.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    io,
    io::{Read, Write},
    path::{Component, Path},
    sync::Arc,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use super::{Document, Folders, Game, LoadedScenario, locate};
use crate::engine::{
    machine::storage,
    ron::{Megabytes, Source, named_within, tidy},
    rules::{HouseRule, Switch},
    scenario::{Battle, Overrides, Scenario},
};

const FORMAT: u32 = 1;
const LIMIT: Megabytes = Megabytes(200);
/// In a blank page, the parcel goes just after this.
const SLOT: &str = r#"<script id="parcel" type="text/plain">"#;
/// In letters. Mail and chat programs break longer links.
const LONGEST_LINK: usize = 16_000;

#[derive(Default, Serialize, Deserialize)]
pub struct Parcel {
    format: u32,
    pub title: String,
    /// A scenario or a save. For a rule, it is the lesson that explains it.
    document: Option<String>,
    rule: Option<String>,
    /// Pictures and sounds, in base64, by the names that the document has for them.
    files: BTreeMap<String, String>,
}

pub struct Unpacked {
    pub document: Option<Document>,
    pub rule: Option<Arc<HouseRule>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ParcelError {
    #[error(
        "It has been cut short or changed on its way, as mail programs do to long links. Ask for the page instead."
    )]
    CutShort,
    #[error("It is over the limit of {} MB.", LIMIT.0)]
    TooLarge,
    #[error("It was made by a newer Vedette than this.")]
    TooNew,
    #[error("{0}")]
    Unsound(String),
}

impl Parcel {
    pub fn of_scenario(loaded: &LoadedScenario) -> io::Result<Self> {
        let mut scenario = Scenario { house_rules: loaded.rules.switches.clone(), ..loaded.battle.scenario.clone() };
        let mut parcel = Self::with_the_picture_of(&loaded.battle, &mut scenario);
        let mut renamed = HashMap::new();
        for (_, name) in scenario.sounds() {
            let path = named_within(loaded.folder(), name)
                .map_err(|why| io::Error::other(format!("the sound \"{name}\" cannot be used: {why}")))?;
            if !renamed.contains_key(name) {
                renamed.insert(name.clone(), parcel.attach(&path, &storage::read(&path, LIMIT.bytes())?));
            }
        }
        scenario.rename_sounds(&renamed);
        Ok(Self { document: Some(tidy(&scenario).map_err(io::Error::other)?), ..parcel })
    }

    /// All that the game holds goes in it, so a match with secrets must first be cut down to what one seat knows.
    pub fn of_game(game: &Game) -> io::Result<Self> {
        let battle = &game.umpire.setup().battle;
        let mut scenario = battle.scenario.clone();
        let parcel = Self::with_the_picture_of(battle, &mut scenario);
        Ok(Self { document: Some(game.text_with(Cow::Owned(scenario)).map_err(io::Error::other)?), ..parcel })
    }

    pub fn of_rule(rule: &Switch, lesson: Option<&Scenario>) -> io::Result<Self> {
        let rule = rule.rule().ok_or_else(|| io::Error::other("that rule has not been read"))?;
        let document = lesson.map(tidy).transpose().map_err(io::Error::other)?;
        Ok(Self { format: FORMAT, title: rule.name.clone(), document, rule: Some(rule.to_text()?), ..Self::default() })
    }

    fn with_the_picture_of(battle: &Battle, scenario: &mut Scenario) -> Self {
        let mut parcel = Self { format: FORMAT, title: scenario.title.clone(), ..Self::default() };
        match (&mut scenario.picture, &battle.setting.picture) {
            (Some(named), Some(picture)) => named.file = parcel.attach(&picture.scan.path, &picture.scan.bytes),
            (named, _) => *named = None,
        }
        parcel
    }

    /// Returns its name in the parcel, which tells nothing of the sender's folders.
    fn attach(&mut self, path: &Path, bytes: &[u8]) -> String {
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        let name =
            format!("file-{}.{}", self.files.len() + 1, ending.replace(|it: char| !it.is_ascii_alphanumeric(), ""));
        self.files.insert(name.clone(), URL_SAFE_NO_PAD.encode(bytes));
        name
    }

    /// The rule, the scenario or the save, as its own file would have it.
    pub fn text(&self) -> &str {
        self.rule.as_ref().or(self.document.as_ref()).map_or("", String::as_str)
    }

    /// Only letters, digits, `-` and `_`, so that nothing in it can be taken for markup.
    fn packed(&self) -> io::Result<String> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(LIMIT.admit(serde_json::to_string(self)?)?.as_bytes())?;
        Ok(URL_SAFE_NO_PAD.encode(packer.finish()?))
    }

    /// What a page was sent with, still packed.
    pub fn packed_in(page: &str) -> Option<&str> {
        page.rsplit_once(SLOT)?.1.split('<').next().filter(|it| !it.is_empty())
    }

    pub fn is_a_page(text: &str) -> bool {
        text.contains(SLOT)
    }

    /// It takes the place of any parcel that the page has.
    pub fn in_page(&self, page: &str) -> io::Result<String> {
        let halves = page.rsplit_once(SLOT).and_then(|(before, rest)| Some((before, &rest[rest.find('<')?..])));
        let (before, after) = halves.ok_or_else(|| io::Error::other("that is not Vedette's page"))?;
        Ok([before, SLOT, &self.packed()?, after].concat())
    }

    /// None if it would be too long. What follows the `#` is never sent to the host.
    pub fn link(&self, address: &str) -> Option<String> {
        Some(format!("{address}#shared/{}", self.packed().ok()?)).filter(|link| link.len() <= LONGEST_LINK)
    }

    /// Its files go in a new folder of their own, and are held to the same limits as any others.
    pub fn unpack(packed: &str, folders: &Folders) -> Result<Unpacked, ParcelError> {
        let (bytes, mut json) = (URL_SAFE_NO_PAD.decode(packed.trim()).map_err(|_| ParcelError::CutShort)?, Vec::new());
        GzDecoder::new(&bytes[..]).take(LIMIT.bytes() + 1).read_to_end(&mut json).map_err(|_| ParcelError::CutShort)?;
        if json.len() as u64 > LIMIT.bytes() {
            return Err(ParcelError::TooLarge);
        }
        let parcel: Self = serde_json::from_slice(&json).map_err(|_| ParcelError::CutShort)?;
        if parcel.format > FORMAT {
            return Err(ParcelError::TooNew);
        }
        parcel.opened_in(&folders.new_inbox()).map_err(|why| ParcelError::Unsound(why.to_string()))
    }

    fn opened_in(&self, folder: &Path) -> Result<Unpacked, Box<dyn std::error::Error>> {
        for (name, contents) in &self.files {
            if !matches!(Path::new(name).components().collect::<Vec<_>>()[..], [Component::Normal(_)]) {
                return Err(format!("\"{name}\" is not the name of a plain file.").into());
            }
            storage::write_in_new_folder(&folder.join(name), &URL_SAFE_NO_PAD.decode(contents)?)?;
        }
        let path = folder.join(super::folders::file_name(&self.title)).with_added_extension("ron");
        self.document.iter().try_for_each(|text| storage::write_in_new_folder(&path, text.as_bytes()))?;
        let document = self.document.as_ref().map(|_| Document::parse(locate(&path)?, &Overrides::default()));
        let rule = self.rule.as_ref().map(|text| HouseRule::read(&Source::new(&self.title, text)));
        let mut document = document.transpose()?;
        // The folder is not kept, so any commentary must go among the reader's own saves.
        if let Some(Document::Save(game)) = &mut document {
            game.file = None;
        }
        Ok(Unpacked { document, rule: rule.transpose()? })
    }
}
