//! Playing sound through ffplay.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::Child,
    sync::{Arc, Mutex, PoisonError},
    thread,
    time::Duration,
};

use crate::{
    engine::machine::time::Instant,
    film::export::{Error, FfmpegTool},
};

const NO_DEVICE: &str = "no sound device could be opened";

/// One sound, which stops when this is dropped.
pub struct Playback {
    ffplay: Child,
    heard: Arc<Mutex<FfplayStatus>>,
}

/// What ffplay has said so far.
#[derive(Default)]
struct FfplayStatus {
    /// The player's own clock, and when it was read.
    clock: Option<(Duration, Instant)>,
    complaint: Option<String>,
}

impl Playback {
    pub fn start(path: &Path, from: Duration, speed: f64) -> Result<Self, Error> {
        let mut command = FfmpegTool::Ffplay.command();
        command.args(["-nodisp", "-vn", "-autoexit", "-stats", "-ss", &from.as_secs_f64().to_string()]);
        command.args(["-af", &format!("atempo={speed}")]).args(FfmpegTool::sound_input(path));
        let (mut ffplay, heard) = (FfmpegTool::Ffplay.start(&mut command)?, Arc::<Mutex<FfplayStatus>>::default());
        let (status, shared) = (ffplay.stderr.take(), heard.clone());
        thread::spawn(move || {
            for part in BufReader::new(status?).split(b'\r').map_while(Result::ok) {
                String::from_utf8_lossy(&part)
                    .lines()
                    .for_each(|line| shared.lock().unwrap_or_else(PoisonError::into_inner).read(line));
            }
            Some(())
        });
        Ok(Self { ffplay, heard })
    }

    /// By ffplay's own clock, so its start-up does not count. None until the sound has begun.
    pub fn time(&mut self) -> Result<Option<Duration>, Error> {
        let (has_ended, heard) =
            (self.ffplay.try_wait()?.is_some(), self.heard.lock().unwrap_or_else(PoisonError::into_inner));
        match (heard.clock, &heard.complaint) {
            (None, Some(complaint)) if has_ended => Err(Error::Failed(FfmpegTool::Ffplay, complaint.clone())),
            (clock, _) => Ok(clock.map(|(time, read)| time + read.elapsed())),
        }
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        _ = self.ffplay.kill();
        _ = self.ffplay.wait();
    }
}

impl FfplayStatus {
    /// A line of status starts with the clock, as in "  12.34 M-A: 0.000 fd= 0".
    fn read(&mut self, line: &str) {
        match line.split_whitespace().next().map(str::parse::<f64>) {
            Some(Ok(seconds)) => {
                let time = Duration::try_from_secs_f64(seconds)
                    .ok()
                    .filter(|&time| self.clock.is_none_or(|(last, _)| time > last));
                self.clock = time.map(|time| (time, Instant::now())).or(self.clock);
            }
            // The line after this one would wrongly blame the file.
            _ if line.contains("audio open failed") => self.complaint = Some(NO_DEVICE.to_owned()),
            Some(Err(_)) if self.complaint.as_deref() != Some(NO_DEVICE) => {
                self.complaint = Some(line.trim().to_owned())
            }
            _ => {}
        }
    }
}
