//! `vedette run`

use std::{io, io::Write};

use clap::Args;

use super::{
    Failure, json,
    options::{FileArgs, SeatArgs},
};
use crate::engine::{prose::LoggedKnowledge, scenario::Step, script::PlayHistory, umpire::Seat};

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    subject: FileArgs,
    #[command(flatten)]
    viewpoint: SeatArgs,
    /// Print the final table as JSON instead
    #[arg(long)]
    json: bool,
}

impl RunArgs {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let played = self.subject.played()?;
        let seat = self.viewpoint.seat_for(&played, "this tells")?.unwrap_or(Seat::Umpire);
        Ok(if self.json {
            json::print(out, &json::table(&played.umpire, seat))
        } else {
            print_log(out, &played.history, seat)
        }?)
    }
}

/// Of a comparison, it tells the side that has the script's own rules.
fn print_log(out: &mut impl Write, history: &PlayHistory, seat: Seat) -> io::Result<()> {
    let mut record = LoggedKnowledge::new(history.setup(), seat);
    writeln!(out, "{}", history.setup().battle.setting.title)?;
    for take in &history.takes {
        match history.step(take) {
            Some(Step::Rewind) => {
                record = LoggedKnowledge::after(history.setup(), seat, history.past(&take.own));
                writeln!(out, "  The table goes back to the start of the chapter")?;
            }
            Some(Step::Chapter(title)) => writeln!(out, "\n== {title} ==")?,
            step => step
                .and_then(Step::caption)
                .into_iter()
                .filter(|it| !it.is_empty())
                .try_for_each(|it| writeln!(out, "\n{it}"))?,
        }
        let told = record.log.lines.len();
        history.entries(&take.own).iter().flat_map(|entry| &entry.events).for_each(|event| record.witness(event));
        record.log.lines[told..].iter().try_for_each(|line| writeln!(out, "  {line}"))?;
        if take.own.halt.is_some() {
            writeln!(out, "  That order is possible only on the other side of the comparison")?;
        }
    }
    Ok(())
}
