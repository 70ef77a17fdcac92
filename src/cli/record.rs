//! `vedette record`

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

use super::{
    Failure, options,
    options::{FileArgs, SeatArgs},
    tell,
};
use crate::{
    engine::{
        machine::storage,
        rules::Switch,
        save::{Document, Folders},
        umpire::Seat,
    },
    film::{
        export,
        export::{ExportJob, FfmpegTool, Format, Pixels},
        timeline,
        timeline::{Chapter, Film, Voice},
    },
    render::paint::picture,
};

#[derive(Args)]
pub struct RecordArgs {
    #[command(flatten)]
    subject: FileArgs,
    /// A video ending in .mp4, .webm or .gif, or a picture of the final table ending in .png
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1920x1080")]
    size: Pixels,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=120))]
    fps: u32,
    #[command(flatten)]
    viewpoint: SeatArgs,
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
}

impl RecordArgs {
    pub fn execute(self) -> Result<(), Failure> {
        match Format::of(&self.output) {
            Some(format) => self.video(format),
            None if self.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) => self.picture(),
            None => Err(self.cannot("its name must end in .mp4, .webm, .gif or .png")),
        }
    }

    fn cannot(&self, why: impl std::fmt::Display) -> Failure {
        Failure::Other(format!("cannot write {}: {why}", self.output.display()))
    }

    fn picture(&self) -> Result<(), Failure> {
        if self.compare.is_some() || self.from.is_some() || self.to.is_some() || self.audio.is_some() {
            return Err(self
                .cannot("a picture is of the final table, so --compare, --from, --to and --audio are for video only"));
        }
        let played = self.subject.played()?;
        options::warn_of_letters(&played.umpire.setup().battle.scenario);
        export::require_apart(&self.output, &played.files).map_err(|why| self.cannot(why))?;
        // An open table shows all that either army knows, and leaves unscouted markers face down.
        let seat = self.viewpoint.seat_for(&played, "the picture shows")?.unwrap_or(Seat::Open);
        let knowledge = played.umpire.knowledge(seat, played.umpire.journal().len());
        let pixmap = picture(knowledge.view(), self.size.0).ok_or_else(|| self.cannot("the picture has no size"))?;
        let png = pixmap.encode_png().map_err(|error| self.cannot(error))?;
        storage::write(&self.output, &png).map_err(|error| self.cannot(error))?;
        tell(format_args!("wrote {}", self.output.display()));
        Ok(())
    }

    fn video(&self, format: Format) -> Result<(), Failure> {
        hush_mesa();
        let document = self.subject.open()?;
        let film = Arc::new(self.film(&document, format)?);
        let inputs = [self.subject.files(), document.files(), self.audio.iter().cloned().collect()].concat();
        let (size, fps) = (format.nearest(self.size), self.fps.min(format.most_fps()));
        if (size, fps) != (self.size, self.fps) {
            tell(format_args!(
                "vedette: the nearest that this format allows is {}x{} at {fps} frames a second",
                size.0[0], size.0[1]
            ));
        }
        let job = ExportJob {
            span: self.span(&film)?,
            film,
            output: self.output.clone(),
            inputs,
            format,
            size,
            fps,
            captions: !self.no_captions,
        };
        static INTERRUPTED: AtomicBool = AtomicBool::new(false);
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).map_err(|error| self.cannot(error))?;
        let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} to go");
        let bar = ProgressBar::new(job.frames().into()).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        let exported = job.export(&Folders::of_user(), &INTERRUPTED, |frames| bar.set_position(frames.into()));
        bar.finish_and_clear();
        let kept = exported.map_err(|why| self.cannot(format_args!("{why}. No file has been changed")))?;
        kept.iter().for_each(|kept| tell(format_args!("vedette: {kept}")));
        let ([video, subtitles, chapters], length) =
            (job.files().map(|file| file.display().to_string()), export::clock(job.span.end - job.span.start));
        tell(format_args!("wrote {video} ({length}), {subtitles} and {chapters}"));
        Ok(())
    }

    fn film(&self, document: &Document, format: Format) -> Result<Film, Failure> {
        let compared = self.compare.as_ref().map(options::read).transpose()?;
        let history = document.perform(self.subject.seed.unwrap_or(0), compared.as_ref())?;
        let (battle, has_secrets) =
            (&history.setup().battle, matches!(document, Document::Save(game) if game.has_secrets()));
        options::warn_of_letters(&battle.scenario);
        let seat = self.viewpoint.seat(&battle.setting, has_secrets, "the video shows")?;
        let voice = match document {
            Document::Scenario(battle) if !battle.is_lesson() => {
                return Err(
                    self.cannot("this battle has no script to film. Play it and record its save, or record a .png")
                );
            }
            Document::Scenario(lesson) => export::voice(&battle.scenario, lesson.folder(), self.audio.as_deref()),
            Document::Save(_) => self
                .audio
                .as_deref()
                .map(export::measure)
                .transpose()
                .map(|recording| Voice { recording, ..Voice::default() }),
        };
        let voice = match voice {
            Err(export::Error::Missing(FfmpegTool::Ffprobe)) if format == Format::Gif => Voice::default(),
            voice => voice.map_err(|why| self.cannot(why))?,
        };
        let film = Film::cut(&history, seat.map_or(timeline::Viewpoint::AsWritten, timeline::Viewpoint::Fixed), &voice);
        if format == Format::Gif && !film.sounds.is_empty() {
            tell("vedette: a GIF has no sound, but it keeps the sound's times");
        }
        Ok(film)
    }

    fn span(&self, film: &Film) -> Result<Range<Duration>, Failure> {
        let span_of =
            |wanted: &Option<String>| wanted.as_ref().map_or(Ok(Duration::ZERO..film.length()), |it| part(film, it));
        let span = span_of(&self.from)?.start..span_of(&self.to)?.end;
        if span.is_empty() { Err(Failure::Other("--to must not come before --from".to_owned())) } else { Ok(span) }
    }
}

/// Mesa asks the desktop which adapter to prefer, and where there is no desktop prints errors that mean nothing.
fn hush_mesa() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: the command has started no thread yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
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
