//! `vedette record`

use std::time::Duration;

use clap::Args;

use super::{
    Failure,
    filming::{FilmArgs, Footage},
    options,
    options::FileArgs,
    tell,
};
use crate::{
    engine::{machine::storage, save::Document, umpire::Seat},
    film::{export, timeline::REPORT_SECONDS},
    render::paint::picture,
};

#[derive(Args)]
pub struct RecordArgs {
    #[command(flatten)]
    subject: FileArgs,
    #[command(flatten)]
    film: FilmArgs,
    /// Tell a saved game as a battle report of about this length
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(REPORT_SECONDS), conflicts_with = "compare")]
    highlights: Option<u64>,
}

impl RecordArgs {
    pub fn execute(self) -> Result<(), Failure> {
        if self.film.ends_in("png") && !self.film.asks_for_a_frame() {
            return self.final_table();
        }
        let (format, document) = (self.film.format()?, self.subject.open()?);
        if self.highlights.is_some() && !matches!(document, Document::Save(_)) {
            return Err(self.film.cannot("--highlights tells a saved game. Play this one, and record its save"));
        }
        let (seed, report) = (self.subject.seed.unwrap_or(0), self.highlights.map(Duration::from_secs));
        self.film.write(Footage { document: &document, seed, report, inputs: self.subject.files() }, format)
    }

    fn final_table(&self) -> Result<(), Failure> {
        let film = &self.film;
        if film.has_flags_for_a_film() || self.highlights.is_some() {
            return Err(film.cannot("without --at, a picture is of the final table, so --compare, --from, --to, --audio and --highlights are for video only"));
        }
        let played = self.subject.played()?;
        options::warn_of_letters(&played.umpire.setup().battle.scenario);
        export::require_apart(&film.output, &played.files).map_err(|why| film.cannot(why))?;
        // An open table shows all that either army knows, and leaves unscouted markers face down.
        let seat = film.viewpoint.seat_for(&played, "the picture shows")?.unwrap_or(Seat::Open);
        let knowledge = played.umpire.knowledge(seat, played.umpire.journal().len());
        let pixmap = picture(knowledge.view(), film.size.0).ok_or_else(|| film.cannot("the picture has no size"))?;
        let png = pixmap.encode_png().map_err(|error| film.cannot(error))?;
        storage::write(&film.output, &png).map_err(|error| film.cannot(error))?;
        tell(format_args!("wrote {}", film.output.display()));
        Ok(())
    }
}
