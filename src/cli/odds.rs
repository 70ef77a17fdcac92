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
    rules::{
        Side,
        brigades::{FireResult, Firing},
    },
    umpire::{Fight, Forecast, Piece, Refusal, Seat, View},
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
    /// In Brigades, the odds of its volley and not of a melee. A battery always fires
    #[arg(long)]
    fire: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_stands_lost: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disordered: Option<[f64; 2]>,
    not_counted: Vec<&'static str>,
}

#[derive(Serialize)]
struct VolleyJson {
    fire_points: f64,
    no_effect: f64,
    disordered: f64,
    /// The chance of losing no stand, one stand, and so on.
    stands_lost: Vec<f64>,
    mean_stands_lost: f64,
    defender_eliminated: f64,
    not_counted: Vec<&'static str>,
}

impl VolleyJson {
    fn of<'w>(view: View<'w>, [firer, target]: [Piece<'w>; 2], firing: &Firing) -> Self {
        let (odds, lost) = (firing.odds(), |result: &FireResult| result.stands.min(firing.strength));
        let chance = |counts: &dyn Fn(&FireResult) -> bool| {
            odds.iter().filter(|(it, _)| counts(it)).fold(0.0, |sum, (_, chance)| sum + chance)
        };
        Self {
            fire_points: firing.volley.points,
            no_effect: chance(&|it| !it.disorders),
            disordered: chance(&|it| it.disorders),
            stands_lost: (0..=odds.keys().map(lost).max().unwrap_or(0))
                .map(|stands| chance(&|it| lost(it) == stands))
                .collect(),
            mean_stands_lost: odds.iter().map(|(result, chance)| f64::from(lost(result)) * chance).sum(),
            defender_eliminated: chance(&|it| it.stands >= firing.strength),
            not_counted: view
                .uncounted_in_fire(firer, target)
                .into_iter()
                .map(|what| prose::uncounted(what)[0])
                .collect(),
        }
    }
}

impl OddsArgs {
    pub fn execute(self, out: &mut impl Write) -> Result<(), Failure> {
        let played = self.subject.played()?;
        let seat = self.viewpoint.seat_for(&played, "these odds count")?.unwrap_or(Seat::Umpire);
        let knowledge = played.umpire.knowledge(seat, played.umpire.journal().len());
        let view = knowledge.view();
        let pieces @ [attacker, defender] = [unit(view, &self.attacker)?, unit(view, &self.defender)?];
        let refused = |refusal: Refusal| Failure::Other(format!("no odds for \"{}\". {refusal}", self.attacker));
        if attacker.condition.has_stands() && (self.fire || attacker.is_battery()) {
            view.share(attacker, defender).map_err(refused)?;
            let (_, firing) = view.volley(&[attacker.id], defender).ok_or(Refusal::NotOnTable).map_err(refused)?;
            return Ok(if self.json {
                json::print(out, &VolleyJson::of(view, pieces, &firing))
            } else {
                print_volley(out, view, pieces, &firing)
            }?);
        }
        let forecast = view.forecast(attacker, defender).map_err(refused)?;
        if !self.json {
            return Ok(print(out, view, &forecast)?);
        }
        let rules::Odds {
            holds: [attacker_holds, defender_holds],
            neither,
            eliminated: [attacker_eliminated, defender_eliminated],
            stands_lost,
            disordered,
        } = forecast.odds;
        let is_a_melee = matches!(forecast.fight, Fight::Melee(_));
        let not_counted = forecast.uncounted.iter().map(|&what| prose::uncounted(what)[0]).collect();
        Ok(json::print(
            out,
            &OddsJson {
                attacker_holds,
                defender_holds,
                neither,
                attacker_eliminated,
                defender_eliminated,
                mean_stands_lost: is_a_melee.then_some(stands_lost),
                disordered: is_a_melee.then_some(disordered),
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
    if let Fight::Melee(_) = forecast.fight {
        for side in Side::BOTH {
            let (lost, disordered) = (odds.stands_lost[side], prose::percent(odds.disordered[side]));
            writeln!(
                out,
                "{} loses {lost:.2} stands on average, and is disordered or worse in {disordered}",
                names[side]
            )?;
        }
    }
    forecast.uncounted.iter().try_for_each(|&what| writeln!(out, "{}", prose::uncounted(what)[0]))
}

fn print_volley<'w>(
    out: &mut impl Write,
    view: View<'w>,
    [firer, target]: [Piece<'w>; 2],
    firing: &Firing,
) -> io::Result<()> {
    writeln!(
        out,
        "{}: {} on {}",
        prose::piece(view, firer.id),
        prose::fire_points(firing.volley.points),
        prose::piece(view, target.id)
    )?;
    firing.volley.modifiers.iter().try_for_each(|it| writeln!(out, "  {}  {}", prose::signed(it.amount), it.name()))?;
    prose::defences_under_fire(firing)
        .into_iter()
        .try_for_each(|(name, effect)| writeln!(out, "  {name}: {effect}"))?;
    for (result, chance) in firing.odds() {
        writeln!(out, "  {:>6}  {}", prose::percent(chance), prose::effect(result, target.is_battery()))?;
    }
    view.uncounted_in_fire(firer, target)
        .into_iter()
        .try_for_each(|what| writeln!(out, "{}", prose::uncounted(what)[0]))
}
