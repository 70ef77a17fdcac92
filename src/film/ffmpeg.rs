//! Running ffmpeg. No shell is involved, and no name is ever taken for an option.

use std::{
    ffi::OsString,
    io,
    io::Read,
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
        mpsc::Receiver,
    },
    thread,
    time::Duration,
};

/// How often a wait for ffmpeg looks to see whether it is still wanted.
pub const PATIENCE: Duration = Duration::from_millis(10);

#[derive(Debug, thiserror::Error)]
pub enum FfmpegError {
    #[error(
        "ffmpeg was not found. Install ffmpeg (on Debian, `apt install ffmpeg`), or record a .gif, which needs nothing"
    )]
    Missing,
    #[error("ffmpeg failed: {0}")]
    Failed(String),
    #[error("stopped before the end")]
    Cancelled,
}

/// Dropped, it is killed.
pub struct Ffmpeg {
    process: Child,
    complaints: Receiver<Vec<u8>>,
}

impl Ffmpeg {
    /// It says nothing but its errors.
    pub fn command() -> Command {
        let mut command = Command::new("ffmpeg");
        command.args(["-hide_banner", "-v", "error"]).stdin(Stdio::null()).stdout(Stdio::null());
        command
    }

    pub fn start(command: &mut Command) -> Result<Self, FfmpegError> {
        let mut process = command.stderr(Stdio::piped()).spawn().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::Unsupported => FfmpegError::Missing,
            _ => FfmpegError::Failed(error.to_string()),
        })?;
        let ((tell, complaints), errors) = (mpsc::channel(), process.stderr.take());
        thread::spawn(move || {
            let mut said = Vec::new();
            _ = errors.map(|mut errors| errors.read_to_end(&mut said));
            tell.send(said)
        });
        Ok(Self { process, complaints })
    }

    pub fn input(&mut self) -> Option<ChildStdin> {
        self.process.stdin.take()
    }

    pub fn output(&mut self) -> Option<ChildStdout> {
        self.process.stdout.take()
    }

    /// Some versions end well even after a write has failed, so any complaint counts as a failure.
    pub fn wait(&mut self, cancelled: &AtomicBool) -> Result<(), FfmpegError> {
        let status = loop {
            match self.process.try_wait().map_err(|why| FfmpegError::Failed(why.to_string()))? {
                Some(status) => break status,
                None if cancelled.load(Ordering::Relaxed) => return Err(FfmpegError::Cancelled),
                None => thread::sleep(PATIENCE),
            }
        };
        let said = gist(&self.complaints.recv_timeout(PATIENCE * 200).unwrap_or_default());
        match (status.success(), said.is_empty()) {
            (true, true) => Ok(()),
            (_, true) => Err(FfmpegError::Failed(status.to_string())),
            (_, false) => Err(FfmpegError::Failed(said)),
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// A path that is a file's, whatever dashes or colons it holds.
pub fn file(path: &Path) -> OsString {
    [OsString::from("file:"), path.into()].into_iter().collect()
}

/// The first and last of what it said, which between them give the cause.
fn gist(said: &[u8]) -> String {
    let said = String::from_utf8_lossy(said);
    let mut lines = said.lines().map(str::trim).filter(|line| !line.is_empty());
    [lines.next(), lines.next_back()].into_iter().flatten().collect::<Vec<_>>().join("; ")
}
