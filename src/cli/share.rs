//! `vedette share`.

use std::{io, path::PathBuf};

use clap::Args;

use super::{
    Failure, explain,
    options::{FileArgs, SeatArgs},
    tell,
};
use crate::{
    engine::{
        explain::ExplainJob,
        machine::{places, storage},
        rules::{HouseRule, Switch},
        save::{Document, Parcel, locate},
        umpire::Seat,
    },
    film::export::require_apart,
};

#[derive(Args)]
pub struct ShareArgs {
    #[command(flatten)]
    subject: FileArgs,
    /// The page to write
    #[arg(short, long, value_name = "OUT.html", allow_hyphen_values = true)]
    output: PathBuf,
    /// The blank page, where none is installed
    #[arg(long, value_name = "PATH")]
    page: Option<PathBuf>,
    #[command(flatten)]
    seat: SeatArgs,
}

impl ShareArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let failed = |why: &dyn std::fmt::Display| Failure::Other(format!("{}: {why}", self.output.display()));
        if !self.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"))
        {
            return Err(failed(&"a page's name must end in .html"));
        }
        let inputs: Vec<_> = self.subject.files().into_iter().chain(self.page.clone()).collect();
        require_apart(&self.output, &inputs).map_err(|why| failed(&why))?;
        let blank = self.blank_page()?;
        let page = self.parcel()?.and_then(|parcel| parcel.in_page(&blank)).map_err(|why| failed(&why))?;
        if storage::is_file(&self.output)
            && !Parcel::is_a_page(&String::from_utf8_lossy(&storage::read(&self.output, u64::MAX)?))
        {
            return Err(failed(&"it is there already, and is not a page of Vedette's. Name another output"));
        }
        storage::write(&self.output, page.as_bytes()).map_err(|why| failed(&why))?;
        tell(format_args!("wrote {}", self.output.display()));
        Ok(())
    }

    fn blank_page(&self) -> Result<String, Failure> {
        let Some(path) = &self.page else {
            let advice = "there is no blank page to put it in. The .deb and the tarball carry one, and scripts/web builds \
                          dist/vedette.html. Name it, or any page that you have been sent, with --page";
            return places::blank_page().ok_or_else(|| Failure::Other(advice.to_owned()));
        };
        let page = storage::read(path, u64::MAX).map_err(|why| Failure::Other(format!("{}: {why}", path.display())))?;
        Some(String::from_utf8_lossy(&page).into_owned())
            .filter(|it| Parcel::is_a_page(it))
            .ok_or_else(|| Failure::Other(format!("{}: that is not Vedette's page", path.display())))
    }

    fn parcel(&self) -> Result<io::Result<Parcel>, Failure> {
        let file = &self.subject.file;
        let is_a_rule =
            locate(file).map_or_else(|_| HouseRule::locate(file).is_ok(), |source| HouseRule::is_in(&source));
        if is_a_rule {
            let rule = Switch::Own(HouseRule::locate(file)?);
            let others = self.subject.overrides()?.rules(&ExplainJob::USUAL_OTHERS).switches;
            let lesson = explain::lesson(ExplainJob { others, ..ExplainJob::new(rule.clone()) });
            return Ok(Parcel::of_rule(&rule, lesson.map_err(tell).ok().as_ref()));
        }
        Ok(match self.subject.open()? {
            Document::Scenario(scenario) => Parcel::of_scenario(&scenario),
            Document::Save(game) if game.is_going_on() => {
                let seat = self.seat.seat(&game.umpire.setup().battle.setting, game.has_secrets(), "the page holds")?;
                let seat = seat.filter(|&it| it != Seat::Umpire).unwrap_or(Seat::Open);
                game.as_known_to(seat)
                    .map_err(|flaws| io::Error::other(flaws.to_string()))
                    .and_then(|it| Parcel::of_game(&it))
            }
            Document::Save(game) => Parcel::of_game(&game),
        })
    }
}
