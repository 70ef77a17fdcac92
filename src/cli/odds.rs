//! `vedette odds`

use std::io::{
    Write, {self},
};

use clap::Args;
use serde::Serialize;

use super::{Failure, json, options::Subject};
use crate::engine::{
    prose,
    ron::closest,
    rules::{
        Arm, RuleSet, Side,
        blocks::{Combat, Matchup},
        brigades::{Brigades, Melee},
        {self},
    },
    umpire::{Piece, Refusal, Seat, View},
};

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    subject: Subject,
    /// The attacking unit's id. In Blocks, artillery is taken to bombard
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
        let refused = |refusal: Refusal| Failure::Other(format!("no odds for \"{}\". {refusal}", self.attacker));
        let (names, rules) = ([attacker.id, defender.id].map(|id| prose::piece(table, id)), table.rules());
        let (odds, modifiers) = match attacker.arm() {
            _ if attacker.army == defender.army => return Err(refused(Refusal::NoSuchTarget)),
            _ if defender.is_unpacked() => return Err(refused(Refusal::NeverFought)),
            Some(Arm::Infantry | Arm::Cavalry) if table.setting().rule_set == RuleSet::Brigades => {
                melee(&table.prospective_melee(attacker, defender), &rules.brigades)
            }
            Some(Arm::Infantry | Arm::Cavalry) => combat(table.matchup(attacker, defender), &rules.blocks.combat),
            Some(Arm::Artillery | Arm::HorseArtillery) if table.setting().rule_set == RuleSet::Blocks => {
                combat(table.bombardment(attacker, defender), &rules.blocks.combat)
            }
            _ => return Err(refused(Refusal::NeverAttacks)),
        };
        if !self.json {
            return Ok(print(out, &names, &modifiers, odds)?);
        }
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

/// For each side, what it rolls and then each modifier.
type Modifiers = [Vec<String>; 2];

fn combat(matchup: Matchup, combat: &Combat) -> (rules::Odds, Modifiers) {
    let lines = |side| {
        let dice = matchup.dice(side, combat);
        let roll = format!("{}, hitting on {}+", prose::dice(dice), matchup.hits_on(side, combat));
        let each = matchup
            .modifiers(side, combat)
            .into_iter()
            .map(|it| format!("{}  {}", prose::signed(it.value), prose::cause(it.cause)));
        let defences = prose::resilience(&matchup.fighters[side], combat).into_iter();
        let defences = defences.filter(|_| matchup.dice(side.other(), combat) > 0);
        let attack = [roll].into_iter().chain(each).filter(|_| dice > 0);
        attack.chain(defences.map(|(name, effect)| format!("{name}: {effect}"))).collect()
    };
    (matchup.to_the_end(combat), Side::BOTH.map(lines))
}

fn melee(melee: &Melee, brigades: &Brigades) -> (rules::Odds, Modifiers) {
    let lines = |side| {
        let each = melee
            .factors(side, brigades)
            .into_iter()
            .map(|it| format!("{}  {}", prose::signed(it.value), prose::factor(it.reason)));
        ["a D10".to_owned()].into_iter().chain(each).collect()
    };
    (melee.odds(brigades), Side::BOTH.map(lines))
}

fn print(out: &mut impl Write, names: &[String; 2], modifiers: &Modifiers, odds: rules::Odds) -> io::Result<()> {
    for (name, lines) in names.iter().zip(modifiers).filter(|(_, lines)| !lines.is_empty()) {
        writeln!(out, "{name}: {}", lines.join("\n  "))?;
    }
    writeln!(out, "In the end:")?;
    let holds = Side::BOTH.map(|side| (odds.holds[side], format!("{} left holding the spot", names[side])));
    let eliminated = Side::BOTH.map(|side| (odds.eliminated[side], format!("{} eliminated", names[side])));
    let mut rows = holds.into_iter().chain([(odds.neither, "neither left".to_owned())]).chain(eliminated);
    rows.try_for_each(|(chance, what)| writeln!(out, "  {:5.1}%  {what}", chance * 100.0))
}
