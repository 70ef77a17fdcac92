//! `vedette run`

use std::io::{self, Write};

use clap::Args;

use super::{
    Failure, json,
    options::{Subject, Viewpoint},
};
use crate::{
    prose::Record,
    scenario::Step,
    script::{Performance, Take},
    umpire::Seat,
};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    viewpoint: Viewpoint,
    /// Print the final table as JSON instead
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let played = self.subject.played()?;
        let seat = self.viewpoint.seat(&played.umpire.terms().battle.setting, Seat::Umpire)?;
        Ok(if self.json {
            json::print(out, &json::table(&played.umpire, seat))
        } else {
            print_log(out, &played, seat)
        }?)
    }
}

fn print_log(out: &mut impl Write, played: &Performance, seat: Seat) -> io::Result<()> {
    let terms = played.umpire.terms();
    let (mut record, mut journal) = (Record::new(terms, seat), Vec::new());
    writeln!(out, "{}", terms.battle.setting.title)?;
    for take in &played.reel {
        match take {
            Take::Played(entry) => {
                let told = record.log.lines.len();
                entry.events.iter().for_each(|event| record.witness(event));
                record.log.lines[told..].iter().try_for_each(|line| writeln!(out, "  {line}"))?;
                journal.push(entry.clone());
            }
            &Take::Rewound { entries } => {
                journal.truncate(entries);
                record = Record::after(terms, seat, &journal);
                writeln!(out, "  The table goes back to the start of the chapter")?;
            }
            Take::Shown(Step::Chapter(title)) => writeln!(out, "\n== {title} ==")?,
            Take::Shown(Step::Say(caption)) => writeln!(out, "\n{caption}")?,
            Take::Shown(_) => {}
        }
    }
    Ok(())
}
