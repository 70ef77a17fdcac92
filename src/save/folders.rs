//! Where a player's files live.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::ecs::resource::Resource;
use directories::{ProjectDirs, UserDirs};

use super::Game;
use crate::prose::counted;

/// Each game has its own autosave, so that starting a battle loses no other. Only so many are kept.
const AUTOSAVES_KEPT: usize = 30;
const LONGEST_NAME: usize = 60;

#[derive(Resource, Clone, Debug)]
pub struct Folders {
    data: PathBuf,
    config: PathBuf,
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
        match ProjectDirs::from("", "", "Vedette") {
            Some(folders) => Self { data: folders.data_dir().into(), config: folders.config_dir().into() },
            None => Self::within(Path::new("vedette")),
        }
    }

    pub fn within(folder: &Path) -> Self {
        Self { data: folder.into(), config: folder.into() }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub fn named_save(&self, name: &str) -> PathBuf {
        self.data.join("saves").join(format!("{}.ron", file_name(name)))
    }

    /// A place for the autosave of a game of this title that no other game has.
    pub fn new_autosave(&self, title: &str) -> PathBuf {
        unused_in(&self.data.join("autosaves"), title)
    }

    pub fn new_spare(&self, title: &str) -> PathBuf {
        unused_in(&self.data.join("unsaved"), title)
    }

    /// Where the user's own battles and lessons go, unless they are put somewhere else.
    pub fn own_folder(&self) -> PathBuf {
        self.data.join("scenarios")
    }

    /// A file for a scenario of that title, which is not yet taken.
    pub fn new_scenario(&self, folder: Option<&Path>, title: &str) -> PathBuf {
        let folder = folder.map_or_else(|| self.own_folder(), Path::to_owned);
        Some(folder.join(format!("{}.ron", file_name(title))))
            .filter(|it| !it.exists())
            .unwrap_or_else(|| unused_in(&folder, title))
    }

    /// A file for a house rule of that name, which is not yet taken.
    pub fn new_rule(&self, name: &str) -> PathBuf {
        self.new_scenario(Some(&self.data.join("rules")), name)
    }

    pub fn video(&self, title: &str, ending: &str) -> PathBuf {
        self.usual(UserDirs::video_dir).join(format!("{}.{ending}", file_name(title)))
    }

    pub fn picture(&self, title: &str) -> PathBuf {
        self.usual(UserDirs::picture_dir).join(format!("{}.png", file_name(title)))
    }

    /// The user's folder for that kind of file, or else home.
    fn usual(&self, kind: fn(&UserDirs) -> Option<&Path>) -> PathBuf {
        let user = UserDirs::new();
        let usual = user.iter().flat_map(|user| kind(user).into_iter().chain([user.home_dir()])).find(|it| it.is_dir());
        usual.unwrap_or(&self.data).to_owned()
    }

    pub fn is_autosave(&self, path: &Path) -> bool {
        path.parent() == Some(&self.data.join("autosaves"))
    }

    /// Newest first.
    pub fn autosaves(&self) -> Vec<StoredFile> {
        games_in(&self.data.join("autosaves"))
    }

    /// Newest first.
    pub fn named_saves(&self) -> Vec<StoredFile> {
        games_in(&self.data.join("saves"))
    }

    /// Newest first.
    pub fn own_scenarios(&self) -> Vec<StoredFile> {
        games_in(&self.own_folder())
    }

    /// Newest first.
    pub fn own_rules(&self) -> Vec<StoredFile> {
        games_in(&self.data.join("rules"))
    }

    /// Newest first.
    pub fn spares(&self) -> Vec<StoredFile> {
        games_in(&self.data.join("unsaved"))
    }

    /// Saves to one of these folders, making it if need be.
    pub fn store(&self, game: &Game, path: &Path) -> io::Result<()> {
        let is_new_autosave = self.is_autosave(path) && !path.exists();
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        game.write(path)?;
        if is_new_autosave {
            // One that cannot be removed does no harm.
            self.autosaves().into_iter().skip(AUTOSAVES_KEPT).for_each(|old| _ = fs::remove_file(old.path));
        }
        Ok(())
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

fn unused_in(folder: &Path, title: &str) -> PathBuf {
    let numbered = |number: u32| folder.join(format!("{} {number}.ron", file_name(title)));
    (1..).map(numbered).find(|path| !path.exists()).unwrap_or_else(|| numbered(0))
}

fn games_in(folder: &Path) -> Vec<StoredFile> {
    let saved = |entry: io::Result<fs::DirEntry>| {
        let path = entry.ok()?.path();
        let name = path.file_name()?.to_str()?.strip_suffix(".ron")?.to_owned();
        Some(StoredFile { name, written: path.metadata().ok()?.modified().ok()?, path })
    };
    let mut games: Vec<_> = fs::read_dir(folder).into_iter().flatten().filter_map(saved).collect();
    games.sort_by_key(|game| std::cmp::Reverse(game.written));
    games
}

/// A name that is one plain file's on every platform.
fn file_name(name: &str) -> String {
    let plain = |letter: char| if letter.is_control() || r#"/\:*?"<>|"#.contains(letter) { '-' } else { letter };
    let name: String = name.replace(": ", ", ").chars().map(plain).take(LONGEST_NAME).collect();
    let name = name.trim_matches([' ', '.']);
    if name.is_empty() { "game".to_owned() } else { name.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_lead_out_of_the_saves_folder() {
        let folders = Folders::within(Path::new("home"));
        assert_eq!(folders.named_save("../../x"), Path::new("home/saves/-..-x.ron"));
        assert_eq!(folders.named_save(" .. "), Path::new("home/saves/game.ron"));
        assert_eq!(folders.named_save("Château d'été"), Path::new("home/saves/Château d'été.ron"));
    }
}
