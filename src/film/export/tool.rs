//! Running the programs that come with ffmpeg. No shell is involved, and no name is ever taken for an option.

use std::{
    ffi::OsString,
    fmt, io,
    path::Path,
    process::{Child, Command, Stdio},
};

use super::Error;

/// Plain sound files only. A playlist could have ffmpeg read other files, or the network.
const SOUND_FORMATS: &str = "wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska,asf";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FfmpegTool {
    Ffmpeg,
    Ffprobe,
    Ffplay,
}

impl fmt::Display for FfmpegTool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FfmpegTool {
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Ffmpeg => "Install ffmpeg (on Debian, `apt install ffmpeg`), or record a .gif, which needs nothing",
            Self::Ffprobe | Self::Ffplay => {
                "Sound needs it, and it comes with ffmpeg (on Debian, `apt install ffmpeg`)"
            }
        }
    }

    /// It says nothing but its errors, and those to a pipe.
    pub fn command(self) -> Command {
        let mut command = Command::new(self.to_string());
        command.args(["-hide_banner", "-v", "error"]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        command
    }

    pub fn start(self, command: &mut Command) -> Result<Child, Error> {
        command.spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Error::Missing(self),
            _ => Error::Failed(self, error.to_string()),
        })
    }

    /// The arguments that read a sound file.
    pub fn sound_input(path: &Path) -> [OsString; 6] {
        let [a, b, c, d, e] =
            ["-protocol_whitelist", "file", "-format_whitelist", SOUND_FORMATS, "-i"].map(OsString::from);
        [a, b, c, d, e, file(path)]
    }
}

/// A path that is a file's, whatever dashes or colons it holds.
pub fn file(path: &Path) -> OsString {
    [OsString::from("file:"), path.into()].into_iter().collect()
}

/// The first and last of what a tool said, which between them give the cause.
pub fn gist(said: &[u8]) -> String {
    let said = String::from_utf8_lossy(said);
    let mut lines = said.lines().map(str::trim).filter(|line| !line.is_empty());
    [lines.next(), lines.next_back()].into_iter().flatten().collect::<Vec<_>>().join("; ")
}
