//! Where a player's files live.

use std::path::{Path, PathBuf};

use bevy::ecs::resource::Resource;
use serde::{Deserialize, Serialize};

use crate::engine::{
    machine::{places::Places, storage, time::SystemTime},
    prose::counted,
};

/// In letters, which keeps it within a file system's 255 bytes.
const LONGEST_NAME: usize = 58;
const RESCUED: &str = "Vedette rescued game";

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Folders {
    data: PathBuf,
    config: PathBuf,
    cache: PathBuf,
    /// Where a game is rescued to if the data folder fails.
    home: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredFile {
    pub name: String,
    pub path: PathBuf,
    pub written: SystemTime,
}

impl Folders {
    /// The platform's usual folders or, for a user with no home, one in the working folder.
    pub fn of_user() -> Self {
        match Places::of_user() {
            Some(Places { data, config, cache, home, .. }) => {
                Self { data, config, cache, home: home.unwrap_or_default() }
            }
            None => Self::within(Path::new("vedette")),
        }
    }

    pub fn within(folder: &Path) -> Self {
        Self { data: folder.into(), config: folder.into(), cache: folder.join("cache"), home: folder.into() }
    }

    /// For what can be made or fetched again.
    pub fn cache(&self) -> &Path {
        &self.cache
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    /// A whole path that ends in `.ron` stands for itself, so that a game can be saved even if these folders fail.
    pub fn named_save(&self, name: &str) -> PathBuf {
        let from_home = name.strip_prefix("~/").and_then(|rest| Some(Places::of_user()?.home?.join(rest)));
        let whole = Some(from_home.unwrap_or(name.into())).filter(|path| path.is_absolute() && name.ends_with(".ron"));
        whole.unwrap_or_else(|| {
            self.data.join("saves").join(format!("{}.ron", file_name(name.trim_end_matches(".ron"))))
        })
    }

    pub(super) fn autosave_folder(&self) -> PathBuf {
        self.data.join("autosaves")
    }

    /// What a window claims, so that a second one can tell that it is not alone.
    pub fn window(&self) -> PathBuf {
        self.data.join("window")
    }

    /// What a crash leaves for the next window to show.
    pub fn crash_note(&self) -> PathBuf {
        self.data.join("crash.txt")
    }

    pub fn new_recovery_file(&self, title: &str) -> PathBuf {
        unused_in(&self.data.join("unsaved"), title)
    }

    pub(super) fn rule_recovery_file(&self) -> PathBuf {
        self.data.join("unsaved-rule.ron")
    }

    /// Where the user's own battles and lessons go, unless they are put somewhere else.
    pub fn own_folder(&self) -> PathBuf {
        self.data.join("scenarios")
    }

    /// A file for a scenario of that title, which is not yet taken.
    pub fn new_scenario(&self, folder: Option<&Path>, title: &str) -> PathBuf {
        let folder = folder.map_or_else(|| self.own_folder(), Path::to_owned);
        Some(folder.join(format!("{}.ron", file_name(title))))
            .filter(|it| !storage::exists(it))
            .unwrap_or_else(|| unused_in(&folder, title))
    }

    /// A file for a house rule of that name, which is not yet taken.
    pub fn new_rule(&self, name: &str) -> PathBuf {
        self.new_scenario(Some(&self.data.join("rules")), name)
    }

    pub fn video(&self, title: &str, ending: &str) -> PathBuf {
        self.usual(|places| places.videos).join(format!("{}.{ending}", file_name(title)))
    }

    pub fn picture(&self, title: &str) -> PathBuf {
        self.usual(|places| places.pictures).join(format!("{}.png", file_name(title)))
    }

    /// A name that is not yet taken.
    pub fn document(&self, title: &str, ending: &str) -> PathBuf {
        storage::free_name(&self.usual(|places| places.documents).join(format!("{}.{ending}", file_name(title))))
    }

    /// An empty folder for something that a friend has sent.
    pub(super) fn new_inbox(&self) -> PathBuf {
        storage::free_name(&self.cache.join("shared").join("parcel"))
    }

    /// The user's folder for that kind of file, or else home.
    fn usual(&self, kind: fn(Places) -> Option<PathBuf>) -> PathBuf {
        Places::of_user()
            .and_then(|places| places.home.clone().map(|home| kind(places).unwrap_or(home)))
            .unwrap_or(self.data.clone())
    }

    /// Whether a game that is opened from there goes on saving there. The next trial would replace one that did.
    pub fn is_own_autosave(&self, path: &Path) -> bool {
        path.parent() == Some(&self.autosave_folder()) && path != self.trial_autosave()
    }

    /// The autosave that every game played from the editor shares.
    pub fn trial_autosave(&self) -> PathBuf {
        self.autosave_folder().join("Trial from the editor.ron")
    }

    /// For a game whose autosave is failing when the program has to end.
    pub(super) fn rescue(&self) -> PathBuf {
        self.home.join(format!("{RESCUED}.ron"))
    }

    /// Newest first.
    pub fn rescued_games(&self) -> Vec<StoredFile> {
        files_in(&self.home).into_iter().filter(|file| file.name.starts_with(RESCUED)).collect()
    }

    /// A record of the subtitles and chapter lists that Vedette has written.
    pub fn side_file_record(&self) -> PathBuf {
        self.data.join("side-files.txt")
    }

    pub(super) fn variant(&self, name: &str) -> PathBuf {
        self.data.join("variants").join(format!("{}.ron", file_name(name)))
    }

    pub(super) fn variant_files(&self) -> Vec<StoredFile> {
        files_in(&self.data.join("variants"))
    }

    /// Newest first.
    pub fn autosaves(&self) -> Vec<StoredFile> {
        files_in(&self.autosave_folder())
    }

    /// Newest first.
    pub fn named_saves(&self) -> Vec<StoredFile> {
        files_in(&self.data.join("saves"))
    }

    /// Newest first.
    pub fn own_scenarios(&self) -> Vec<StoredFile> {
        files_in(&self.own_folder())
    }

    /// Newest first.
    pub fn own_rules(&self) -> Vec<StoredFile> {
        files_in(&self.data.join("rules"))
    }

    /// Newest first.
    pub fn recovery_files(&self) -> Vec<StoredFile> {
        files_in(&self.data.join("unsaved"))
    }
}

impl StoredFile {
    /// Such as "Hougoumont 2, 3 hours ago".
    pub fn with_its_age(&self) -> String {
        let minutes = self.written.elapsed().unwrap_or_default().as_secs() / 60;
        let age = match minutes {
            0 => return format!("{}, just now", self.name),
            1..60 => counted(minutes, "minute"),
            60..1440 => counted(minutes / 60, "hour"),
            _ => counted(minutes / 1440, "day"),
        };
        format!("{}, {age} ago", self.name)
    }
}

/// The numbered paths for a title that are still free.
pub(super) fn numbered_in(folder: &Path, title: &str) -> impl Iterator<Item = PathBuf> {
    (1..u32::MAX)
        .map(move |number| folder.join(format!("{} {number}.ron", file_name(title))))
        .filter(|it| !storage::exists(it))
}

fn unused_in(folder: &Path, title: &str) -> PathBuf {
    numbered_in(folder, title).next().unwrap_or_default()
}

fn files_in(folder: &Path) -> Vec<StoredFile> {
    let saved = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".ron")?.to_owned();
        Some(StoredFile { name, written: storage::last_written(&path)?, path })
    };
    let mut files: Vec<_> = storage::list(folder).into_iter().filter_map(saved).collect();
    files.sort_by_key(|file| std::cmp::Reverse(file.written));
    files
}

/// A name that is one plain file's on every platform.
pub(super) fn file_name(name: &str) -> String {
    let plain = |letter: char| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '-' } else { letter };
    let name: String = name.replace(": ", ", ").chars().map(plain).take(LONGEST_NAME).collect();
    let name = name.trim_matches([' ', '.']);
    if name.is_empty() || is_a_device(name) { format!("game {name}").trim_end().to_owned() } else { name.to_owned() }
}

/// Whether Windows keeps this name for a device, whatever its ending.
fn is_a_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_lead_out_of_the_saves_folder() {
        let folders = Folders::within(Path::new("home"));
        assert_eq!(folders.named_save("../../x"), Path::new("home/saves/-..-x.ron"));
        assert_eq!(folders.named_save(" .. "), Path::new("home/saves/game.ron"));
        assert_eq!(folders.named_save("mine.ron"), Path::new("home/saves/mine.ron"));
        assert_eq!(folders.named_save("Nul.1"), Path::new("home/saves/game Nul.1.ron"));
        assert_eq!(folders.named_save("Château d'été"), Path::new("home/saves/Château d'été.ron"));
    }
}
