//! `vedette odds`

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use super::{Failure, json, options::Subject};
use crate::{
    prose,
    rules::{
        Arm, Side,
        blocks::{Combat, Matchup},
    },
    text::closest,
    umpire::{Piece, Refusal, Seat, View},
};

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    subject: Subject,
    /// The attacking unit's id. Artillery is taken to bombard
    attacker: String,
    /// The defending unit's id
    defender: String,
    /// Print the chances as JSON, from 0 to 1
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Chances {
    attacker_holds: f64,
    defender_holds: f64,
    neither: f64,
    attacker_eliminated: f64,
    defender_eliminated: f64,
}

impl Odds {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let umpire = self.subject.played()?.umpire;
        let table = umpire.view(Seat::Umpire);
        let (attacker, defender) = (unit(table, &self.attacker)?, unit(table, &self.defender)?);
        let matchup = match attacker.arm() {
            _ if attacker.army == defender.army => Err(Refusal::NoSuchTarget),
            _ if defender.is_unpacked() => Err(Refusal::NeverFought),
            Some(Arm::Baggage) => Err(Refusal::NeverAttacks),
            Some(arm) if arm.is_artillery() => Ok(table.bombardment(attacker, defender)),
            _ => Ok(table.matchup(attacker, defender)),
        };
        let matchup =
            matchup.map_err(|refusal| Failure::Other(format!("no odds for \"{}\". {refusal}", self.attacker)))?;
        let combat = &table.rules().blocks.combat;
        if !self.json {
            return Ok(print(out, [attacker.id, defender.id].map(|id| prose::piece(table, id)), matchup, combat)?);
        }
        let odds = matchup.to_the_end(combat);
        let ([attacker_holds, defender_holds], [attacker_eliminated, defender_eliminated]) =
            (odds.holds, odds.eliminated);
        let chances =
            Chances { attacker_holds, defender_holds, neither: odds.neither, attacker_eliminated, defender_eliminated };
        Ok(json::print(out, &chances)?)
    }
}

/// A reinforcement is taken to stand where it is listed.
fn unit<'w>(table: View<'w>, key: &str) -> Result<Piece<'w>, Failure> {
    let mut keyed = table.roll().filter_map(|piece| Some((piece.identity?.key.as_str(), piece)));
    let likely = closest(key, keyed.clone().map(|(key, _)| key)).map(|key| format!(" (did you mean \"{key}\"?)"));
    match keyed.find(|&(own, _)| own == key) {
        Some((_, piece)) if piece.is_on_table() || piece.due.is_some() => Ok(piece),
        Some(_) => Err(Failure::Other(format!("\"{key}\" has been eliminated"))),
        None => Err(Failure::Other(format!("unknown unit \"{key}\"{}", likely.unwrap_or_default()))),
    }
}

fn print(out: &mut impl Write, names: [String; 2], matchup: Matchup, combat: &Combat) -> io::Result<()> {
    for side in Side::BOTH.into_iter().filter(|&side| matchup.dice(side, combat) > 0) {
        writeln!(
            out,
            "{}: {} dice, hitting on {}+",
            names[side],
            matchup.dice(side, combat),
            matchup.hits_on(side, combat)
        )?;
        for modifier in matchup.modifiers(side, combat) {
            writeln!(out, "  {}  {}", prose::signed(modifier.value), prose::cause(modifier.cause))?;
        }
    }
    let (odds, [attacker, defender]) = (matchup.to_the_end(combat), &names);
    let mut rows = vec![(odds.holds[Side::Defender], format!("{defender} left holding the spot"))];
    if matchup.bombardment {
        rows.push((odds.holds[Side::Attacker], format!("{defender} driven off")));
    } else {
        rows.insert(0, (odds.holds[Side::Attacker], format!("{attacker} left holding the spot")));
        rows.push((odds.neither, "neither left".to_owned()));
        rows.extend(Side::BOTH.map(|side| (odds.eliminated[side], format!("{} eliminated", names[side]))));
    }
    writeln!(out, "{}", if matchup.bombardment { "After the bombardment:" } else { "Fought to the end:" })?;
    rows.iter().try_for_each(|(chance, what)| writeln!(out, "  {:5.1}%  {what}", chance * 100.0))
}
