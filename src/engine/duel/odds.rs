//! The ways that a duel can end, and the chance of each.

use std::sync::Arc;

use super::{Duel, IDS};
use crate::engine::{
    ron::Flaws,
    rules::{Odds, RuleSet, Rules, Side, blocks::Fate},
    script,
    umpire::{Order, Piece, Refusal, Seat, View},
};

#[derive(Clone, Debug, PartialEq)]
pub struct DuelOdds {
    /// The same rows for the same duel, whatever the rules. Each is a chance, or a share of a unit's stands.
    pub rows: Vec<(&'static str, f64)>,
    /// That the defender keeps its place or, under fire, comes to no harm.
    pub defender_holds: f64,
    /// Why the attack may not be made at all. The defender is then left in peace.
    pub refusal: Option<Refusal>,
}

impl DuelOdds {
    /// Of an attack or a fire by the first on the second, as they stand.
    pub fn between<'w>(view: View<'w>, pieces: [Piece<'w>; 2], fires: bool) -> Self {
        let [piece, target] = pieces.map(|it| it.id);
        let order = if fires { Order::Shoot { piece, target } } else { Order::Attack { piece, target } };
        // Ground that cannot be crossed still has its odds, which say what it would be worth.
        let is_a_bar =
            |why: &Refusal| fires || !matches!(why, Refusal::Impassable | Refusal::TooFar { .. } | Refusal::NoRoom);
        let refusal = view.check(&order).err().filter(is_a_bar);
        let pieces = refusal.is_none().then_some(pieces);
        let (rows, defender_holds) = match (view.setting().rule_set, fires) {
            (RuleSet::Blocks, true) => bombardment(view, pieces),
            (RuleSet::Brigades, true) => volley(view, pieces),
            (_, false) => fight(view, pieces),
        };
        Self { rows, defender_holds, refusal }
    }

    /// The most by which any row differs.
    pub fn gap(&self, other: &Self) -> f64 {
        self.rows.iter().zip(&other.rows).map(|((_, own), (_, other))| (own - other).abs()).fold(0.0, f64::max)
    }
}

impl Duel {
    pub fn odds(&self, rules: &Arc<Rules>) -> Result<DuelOdds, Flaws> {
        let setup = self.setup(rules, self.prelude(rules))?;
        let ids = IDS.map(|key| setup.battle.piece_named(key));
        let game = script::perform(setup, None).map_err(|flaw| Flaws(vec![flaw]))?.umpire;
        let view = game.view(Seat::Umpire);
        let [Some(attacker), Some(defender)] = ids.map(|id| view.on_table(id?)) else { return Err(Flaws::default()) };
        Ok(DuelOdds::between(view, [attacker, defender], self.fires_from.is_some()))
    }
}

type Rows = (Vec<(&'static str, f64)>, f64);

fn fight<'w>(view: View<'w>, pieces: Option<[Piece<'w>; 2]>) -> Rows {
    let forecast = pieces.and_then(|[attacker, defender]| view.forecast(attacker, defender).ok());
    let odds = forecast.map_or(Odds::certain([false, true], [false; 2]), |it| it.odds);
    let mut rows = vec![
        ("The attacker takes the spot", odds.holds[Side::Attacker]),
        ("The defender holds it", odds.holds[Side::Defender]),
    ];
    let share_lost = |side: Side| odds.stands_lost[side] / pieces.map_or(1.0, |it| it[side].strength().max(1).into());
    rows.extend(match view.setting().rule_set {
        RuleSet::Blocks => vec![
            ("Neither is left on it", odds.neither),
            ("The attacker is eliminated", odds.eliminated[Side::Attacker]),
            ("The defender is eliminated", odds.eliminated[Side::Defender]),
        ],
        RuleSet::Brigades => vec![
            ("Share of the attacker's stands lost", share_lost(Side::Attacker)),
            ("Share of the defender's stands lost", share_lost(Side::Defender)),
            ("The attacker is disordered", odds.disordered[Side::Attacker]),
            ("The defender is disordered", odds.disordered[Side::Defender]),
        ],
    });
    (rows, odds.holds[Side::Defender])
}

fn bombardment<'w>(view: View<'w>, pieces: Option<[Piece<'w>; 2]>) -> Rows {
    let fates = pieces
        .map_or([(Fate::Unharmed, 1.0)].into(), |pieces| view.bombardment(pieces).fight().next_round(Side::Defender));
    let chance = |fate| fates.get(&fate).copied().unwrap_or(0.0);
    let rows = [
        ("The target is no worse", Fate::Unharmed),
        ("It is spent", Fate::Spent),
        ("It ignores a retreat", Fate::Holds),
        ("It retreats", Fate::Retreats),
        ("It is eliminated", Fate::Eliminated),
    ];
    (rows.map(|(label, fate)| (label, chance(fate))).into(), chance(Fate::Unharmed))
}

fn volley<'w>(view: View<'w>, pieces: Option<[Piece<'w>; 2]>) -> Rows {
    let firing = pieces.and_then(|[firer, target]| view.volley(&[firer.id], target));
    let mut chances = [0.0; 5];
    for (result, chance) in firing.map_or([(Default::default(), 1.0)].into(), |(_, firing)| firing.odds()) {
        chances[usize::from(u8::from(result.disorders) + result.stands.min(3))] += chance;
    }
    let labels = [
        "No effect",
        "Disordered, with no loss",
        "Disordered, and loses a stand",
        "Loses two stands",
        "Loses three or more",
    ];
    (labels.into_iter().zip(chances).collect(), chances[0])
}
