//! `vedette odds`

use std::{io, io::Write};

use clap::Args;
use serde::Serialize;

use super::{
    Failure, json,
    options::{FileArgs, SeatArgs},
};
use crate::engine::{
    prose,
    prose::SideOfAFight,
    ron::closest,
    rules,
    rules::Side,
    umpire::{Fight, Forecast, Piece, Seat, View},
};

#[derive(Args)]
pub struct OddsArgs {
    #[command(flatten)]
    subject: FileArgs,
    /// The attacking unit's id. In Blocks, artillery is taken to bombard
    attacker: String,
    /// The defending unit's id
    defender: String,
    #[command(flatten)]
    viewpoint: SeatArgs,
    /// Print the chances as JSON, from 0 to 1
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct OddsJson {
    attacker_holds: f64,
    defender_holds: f64,
    neither: f64,
    attacker_eliminated: f64,
    defender_eliminated: f64,
    not_counted: Vec<&'static str>,
}

impl OddsArgs {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let played = self.subject.played()?;
        let seat = self.viewpoint.seat_for(&played, "these odds count")?.unwrap_or(Seat::Umpire);
        let knowledge = played.umpire.knowledge(seat, played.umpire.journal().len());
        let view = knowledge.view();
        let forecast = view
            .forecast(unit(view, &self.attacker)?, unit(view, &self.defender)?)
            .map_err(|refusal| Failure::Other(format!("no odds for \"{}\". {refusal}", self.attacker)))?;
        if !self.json {
            return Ok(print(out, view, &forecast)?);
        }
        let rules::Odds {
            holds: [attacker_holds, defender_holds],
            neither,
            eliminated: [attacker_eliminated, defender_eliminated],
        } = forecast.odds;
        let not_counted = forecast.uncounted.iter().map(|&what| prose::uncounted(what)[0]).collect();
        Ok(json::print(
            out,
            &OddsJson {
                attacker_holds,
                defender_holds,
                neither,
                attacker_eliminated,
                defender_eliminated,
                not_counted,
            },
        )?)
    }
}

/// A reinforcement is taken to stand where it is listed. A blank block goes by the id that `run --json` gives it,
/// since its own would tell which block it is.
fn unit<'w>(view: View<'w>, key: &str) -> Result<Piece<'w>, Failure> {
    let units = json::units_by_id(view);
    match units.get(key) {
        Some(&piece) if piece.is_on_table() || piece.due.is_some() => Ok(piece),
        Some(_) => Err(Failure::Other(format!("\"{key}\" has been eliminated"))),
        None if view.seat() != Seat::Umpire => {
            let known: Vec<_> = units.keys().map(String::as_str).collect();
            Err(Failure::Other(format!(
                "no unit is known here as \"{key}\". Use --as, or one of: {}",
                known.join(", ")
            )))
        }
        None => {
            let likely =
                closest(key, units.keys().map(String::as_str)).map(|key| format!(" (did you mean \"{key}\"?)"));
            Err(Failure::Other(format!("unknown unit \"{key}\"{}", likely.unwrap_or_default())))
        }
    }
}

fn print(out: &mut impl Write, view: View, forecast: &Forecast) -> io::Result<()> {
    let mut names = forecast.pieces.map(|piece| prose::piece(view, piece.id));
    if let Fight::Melee(melee) = &forecast.fight
        && melee.attackers.len() > 1
    {
        names[Side::Attacker] += &format!(" and {}", prose::counted(melee.attackers.len() as u64 - 1, "other"));
    }
    for side in Side::BOTH {
        let SideOfAFight { roll, modifiers, defences } = SideOfAFight::of(&forecast.fight, side);
        let modifiers = modifiers.into_iter().map(|it| format!("{}  {}", prose::signed(it.amount), it.name()));
        let defences = defences.into_iter().map(|(name, effect)| format!("{name}: {effect}"));
        let lines: Vec<_> = roll.into_iter().chain(modifiers).chain(defences).collect();
        if !lines.is_empty() {
            writeln!(out, "{}: {}", names[side], lines.join("\n  "))?;
        }
    }
    writeln!(out, "In the end:")?;
    let odds = forecast.odds;
    let holds = Side::BOTH.map(|side| (odds.holds[side], format!("{} left holding the spot", names[side])));
    let eliminated = Side::BOTH.map(|side| (odds.eliminated[side], format!("{} eliminated", names[side])));
    for (chance, what) in holds.into_iter().chain([(odds.neither, "neither left".to_owned())]).chain(eliminated) {
        writeln!(out, "  {:>6}  {what}", prose::percent(chance))?;
    }
    forecast.uncounted.iter().try_for_each(|&what| writeln!(out, "{}", prose::uncounted(what)[0]))
}
