//! Where this machine keeps a user's things, and the page that Vedette is shared in.

use std::path::PathBuf;

pub struct Places {
    pub data: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
    pub home: Option<PathBuf>,
    pub videos: Option<PathBuf>,
    pub pictures: Option<PathBuf>,
    pub documents: Option<PathBuf>,
}

#[cfg(not(target_family = "wasm"))]
impl Places {
    /// None for a user with no home.
    pub fn of_user() -> Option<Self> {
        use directories::{ProjectDirs, UserDirs};
        let (own, user) = (ProjectDirs::from("", "", "Vedette")?, UserDirs::new());
        let folder = |kind: fn(&UserDirs) -> Option<&std::path::Path>| {
            Some(kind(user.as_ref()?)?.to_owned()).filter(|it| super::storage::is_folder(it))
        };
        Some(Self {
            data: own.data_dir().into(),
            config: own.config_dir().into(),
            cache: own.cache_dir().into(),
            home: folder(|user| Some(user.home_dir())),
            videos: folder(UserDirs::video_dir),
            pictures: folder(UserDirs::picture_dir),
            documents: folder(UserDirs::document_dir),
        })
    }
}

/// Whatever is written there, the browser downloads.
#[cfg(target_family = "wasm")]
pub const DOWNLOADS: &str = "/downloads";

#[cfg(target_family = "wasm")]
impl Places {
    pub fn of_user() -> Option<Self> {
        let (data, home) = (PathBuf::from("/vedette"), Some(DOWNLOADS.into()));
        Some(Self {
            config: data.clone(),
            data,
            cache: "/cache".into(),
            home,
            videos: None,
            pictures: None,
            documents: None,
        })
    }
}

/// It is installed with the program, or lies beside it, or has been built in the working folder.
#[cfg(not(target_family = "wasm"))]
pub fn blank_page() -> Option<String> {
    let program = std::env::current_exe().unwrap_or_default();
    let places = ["../share/vedette/vedette.html", "vedette.html"].map(|it| program.with_file_name(it));
    places.into_iter().chain(["dist/vedette.html".into()]).find_map(|path| std::fs::read_to_string(path).ok())
}

/// The page's own address, if it is on a host, where others could open it too.
#[cfg(not(target_family = "wasm"))]
pub fn address() -> Option<String> {
    None
}

#[cfg(target_family = "wasm")]
pub fn blank_page() -> Option<String> {
    Some(super::browser::blank_page())
}

#[cfg(target_family = "wasm")]
pub use super::browser::address;
