//! The flags and the work that `record` and `explain` share.

use std::{
    ops::Range,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, options, options::SeatArgs, tell};
use crate::{
    engine::{
        machine::signals,
        prose,
        rules::Switch,
        save::{Document, Folders},
        scenario::Scenario,
        script::Commentary,
    },
    film::{
        export,
        export::{ExportJob, Exported, Format, Pixels},
        speech::{Narration, NarrationStep, SpeechError, USUAL_VOICE},
        timeline,
        timeline::{Chapter, Film, Recording, Viewpoint, Voice},
    },
};

#[derive(Args)]
pub struct FilmArgs {
    /// A video ending in .mp4, .webm or .gif, or a picture ending in .png
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    pub output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1920x1080")]
    pub size: Pixels,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=120))]
    fps: u32,
    #[command(flatten)]
    pub viewpoint: SeatArgs,
    /// Show it all side by side, without and with this rule
    #[arg(long, value_name = "RULE", value_parser = options::rule)]
    compare: Option<Switch>,
    /// Start with this chapter or turn, by its number or its title
    #[arg(long, value_name = "PART")]
    from: Option<String>,
    /// Stop after this chapter or turn
    #[arg(long, value_name = "PART")]
    to: Option<String>,
    /// Leave the captions out of the picture. They are still in the .srt
    #[arg(long)]
    no_captions: bool,
    /// A recording to run under the whole. `vedette play FILE --audio` times a lesson to it
    #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
    audio: Option<PathBuf>,
    /// Have every caption spoken. The voice is fetched the first time
    #[arg(long)]
    narrate: bool,
    /// Narrate in this Piper voice: its name, such as en_US-john-medium, or the path of its .onnx file
    #[arg(long, value_name = "NAME_OR_PATH", allow_hyphen_values = true)]
    voice: Option<String>,
    /// Leave out the sounds of the table
    #[arg(long)]
    silent: bool,
    /// For a .png: the film's frame at this second
    #[arg(long, value_name = "SECONDS", value_parser = second, allow_hyphen_values = true)]
    at: Option<Duration>,
    /// For a .png: make it a thumbnail, with these words across it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

/// What a film is made from.
pub struct Footage<'a> {
    pub document: &'a Document,
    pub seed: u64,
    /// The length of a report, if it is to be one.
    pub report: Option<Duration>,
    /// The files that are named on the command line.
    pub inputs: Vec<PathBuf>,
}

fn second(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok())
        .ok_or("give a number of seconds, such as 12.5")
}

impl FilmArgs {
    pub fn ends_in(&self, ending: &str) -> bool {
        self.output.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending))
    }

    pub fn asks_for_a_frame(&self) -> bool {
        self.at.is_some() || self.title.is_some()
    }

    pub fn has_flags_for_a_film(&self) -> bool {
        self.compare.is_some() || self.from.is_some() || self.to.is_some() || self.audio.is_some()
    }

    pub fn cannot(&self, why: impl std::fmt::Display) -> Failure {
        Failure::Other(format!("cannot write {}: {why}", self.output.display()))
    }

    /// The video's format, or None for a frame.
    pub fn format(&self) -> Result<Option<Format>, Failure> {
        match Format::of(&self.output) {
            Some(_) if self.asks_for_a_frame() => {
                Err(self.cannot("--at and --title make a picture, so its name must end in .png"))
            }
            None if !self.ends_in("png") => Err(self.cannot("its name must end in .mp4, .webm, .gif or .png")),
            None if self.from.is_some() || self.to.is_some() => Err(self.cannot("--from and --to are for video only")),
            format => Ok(format),
        }
    }

    pub fn write(&self, footage: Footage, format: Option<Format>) -> Result<(), Failure> {
        let film = Arc::new(self.film(&footage, format)?);
        let job = ExportJob {
            span: self.span(&film)?,
            film,
            output: self.output.clone(),
            inputs: [footage.inputs, footage.document.files(), self.audio.iter().cloned().collect()].concat(),
            format: format.unwrap_or(Format::Gif),
            size: format.map_or(self.size, |it| it.nearest(self.size)),
            fps: format.map_or(self.fps, |it| self.fps.min(it.most_fps())),
            captions: !self.no_captions,
            has_effects: !self.silent,
        };
        if format.is_some() { self.video(&job) } else { self.frame(job) }
    }

    fn frame(&self, job: ExportJob) -> Result<(), Failure> {
        let time = self.at.unwrap_or_else(|| job.film.telling_time());
        if time > job.film.length() {
            return Err(self.cannot(format_args!("the film lasts only {:.1} seconds", job.film.length().as_secs_f64())));
        }
        ExportJob { span: time..time, ..job }.export_frame(self.title.as_deref()).map_err(|why| self.cannot(why))?;
        tell(format_args!("wrote {}", self.output.display()));
        Ok(())
    }

    fn video(&self, job: &ExportJob) -> Result<(), Failure> {
        if (job.size, job.fps) != (self.size, self.fps) {
            let ([width, height], fps) = (job.size.0, job.fps);
            tell(format_args!(
                "vedette: the nearest that this format allows is {width}x{height} at {fps} frames a second"
            ));
        }
        static INTERRUPTED: AtomicBool = AtomicBool::new(false);
        signals::on_interrupt(|| INTERRUPTED.store(true, Ordering::Relaxed)).map_err(|error| self.cannot(error))?;
        let bar = progress_bar(job.frames().into(), "{wide_bar} frame {pos} of {len}, {eta} to go");
        let exported =
            crate::engine::machine::background::block_on(
                job.export(&Folders::of_user(), &INTERRUPTED, |frames| bar.set_position(frames.into())),
            );
        bar.finish_and_clear();
        let Exported { files, notes } =
            exported.map_err(|why| self.cannot(format_args!("{why}. No file has been changed")))?;
        notes.iter().for_each(|note| tell(format_args!("vedette: {note}")));
        let mut names: Vec<_> = files.iter().map(|file| file.display().to_string()).collect();
        names[0] += &format!(" ({})", export::clock(job.span.end - job.span.start));
        tell(format_args!("wrote {}", prose::listed(&names)));
        Ok(())
    }

    fn film(&self, &Footage { document, seed, report, .. }: &Footage, format: Option<Format>) -> Result<Film, Failure> {
        let compared = self.compare.as_ref().map(options::read).transpose()?;
        let history = document.perform(seed, compared.as_ref())?;
        let (battle, has_secrets) =
            (&history.setup().battle, matches!(document, Document::Save(game) if game.has_secrets()));
        options::warn_of_letters(&battle.scenario);
        let viewpoint = self
            .viewpoint
            .seat(&battle.setting, has_secrets, "the video shows")?
            .map_or(Viewpoint::AsWritten, Viewpoint::Fixed);
        let (voice, commentary) = match document {
            Document::Scenario(battle) if !battle.is_lesson() => {
                return Err(
                    self.cannot("this battle has no script to film. Play it and record its save, or record a .png")
                );
            }
            Document::Scenario(lesson) => {
                (Voice::of_lesson(&battle.scenario, lesson.folder(), self.audio.as_deref()), &Commentary::default())
            }
            Document::Save(game) => {
                let recording = self.audio.as_deref().map(Recording::read).transpose();
                (recording.map(|recording| Voice { recording, ..Voice::default() }), &game.commentary)
            }
        };
        let mut voice = Voice {
            narration: self.narrator().map(|_| Narration::default()),
            ..voice.map_err(|why| self.cannot(why))?
        };
        let mut film = Film::edited(&history, viewpoint, &voice, commentary, report);
        if let Some(narrator) = self.narrator().filter(|_| !film.lines.is_empty()) {
            voice.narration = Some(narrate(&film, &battle.scenario, narrator).map_err(|why| self.cannot(why))?);
            film = Film::edited(&history, viewpoint, &voice, commentary, report);
        }
        if format == Some(Format::Gif) && !film.soundtrack(false).is_empty() {
            tell("vedette: a GIF has no sound, but it keeps the sound's times");
        }
        Ok(film)
    }

    fn narrator(&self) -> Option<&str> {
        self.voice.as_deref().or(self.narrate.then_some(USUAL_VOICE))
    }

    fn span(&self, film: &Film) -> Result<Range<Duration>, Failure> {
        let span_of =
            |wanted: &Option<String>| wanted.as_ref().map_or(Ok(Duration::ZERO..film.length()), |it| part(film, it));
        let span = span_of(&self.from)?.start..span_of(&self.to)?.end;
        if span.is_empty() { Err(Failure::Other("--to must not come before --from".to_owned())) } else { Ok(span) }
    }
}

fn narrate(film: &Film, scenario: &Scenario, voice: &str) -> Result<Narration, SpeechError> {
    let mut bars = [None, None];
    let mut show = |step| {
        let (bar, done) = match step {
            NarrationStep::Fetching { done, size } => (
                bars[0].get_or_insert_with(|| {
                    tell(format_args!(
                        "vedette: fetching the voice {voice}, {:.0} MB, for this first time only",
                        size as f64 / 1e6
                    ));
                    progress_bar(size, "{wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} to go")
                }),
                done,
            ),
            NarrationStep::Speaking { done, lines } => {
                (bars[1].get_or_insert_with(|| progress_bar(lines, "{wide_bar} line {pos} of {len}")), done)
            }
        };
        bar.set_position(done);
        true
    };
    let narration = Narration::of(&film.lines, &scenario.pronunciations, voice, &Folders::of_user(), &mut show)?;
    narration.warning().into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
    Ok(narration)
}

pub fn progress_bar(steps: u64, template: &str) -> ProgressBar {
    ProgressBar::new(steps).with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
}

/// A chapter or a turn by its title, or by its number, as in "3", "turn 3" or "chapter:3".
fn part(film: &Film, wanted: &str) -> Result<Range<Duration>, Failure> {
    let words = timeline::one_line(wanted).to_lowercase();
    let number = words
        .trim_start_matches("turn")
        .trim_start_matches("chapter")
        .trim_start_matches([' ', ':', '=', '-'])
        .parse()
        .ok();
    let by_title = film.chapters.iter().find(|chapter| chapter.title.to_lowercase() == words);
    let by_number = film.chapters.iter().find(|chapter| number.is_some() && chapter.number == number);
    by_number.or(by_title).map(|chapter| chapter.span.clone()).ok_or_else(|| {
        let listed = |Chapter { number, title, .. }: &Chapter| {
            format!("\n  {:>2}  {title}", number.map(|it| it.to_string()).unwrap_or_default())
        };
        Failure::Other(format!(
            "there is no chapter or turn \"{wanted}\". There are:{}",
            film.chapters.iter().map(listed).collect::<String>()
        ))
    })
}
