//! The odds that are shown beneath a fight.

use crate::engine::{
    prose,
    rules::{Odds, RuleSet, Side, blocks::Matchup, brigades::Volley},
    scenario::{Army, PieceId},
    umpire::{Contact, Piece, View},
};

/// Exact odds, worked before the first die fell.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    pub heading: &'static str,
    /// They add up to 1. Each has the army that it favours, if any.
    pub shares: Vec<(String, Option<Army>, f64)>,
    /// The pair whose dice have begun to fall.
    pub(super) fighting: Option<[PieceId; 2]>,
}

impl Chances {
    /// Of an attack that has just arrived, if this seat knows enough for them to be exact.
    pub(super) fn of_contact(table: View, contact: Contact) -> Option<Self> {
        let both = [table.on_table(contact.attacker)?, table.on_table(contact.defender)?];
        let is_known =
            |piece: &Piece| !piece.is_blank() && table.markers_under(*piece).all(|marker| marker.number.is_some());
        both.iter().all(is_known).then(|| match table.setting().rule_set {
            RuleSet::Blocks => {
                let odds = table.matchup(both[0], both[1]).to_the_end(&table.rules().blocks.combat);
                Self::of_holding(table, both, odds, false)
            }
            RuleSet::Brigades => Self::of_melee(table, both),
        })
    }

    pub(super) fn of_round(table: View, both: [Piece; 2], matchup: &Matchup) -> Self {
        Self::of_holding(table, both, matchup.to_the_end(&table.rules().blocks.combat), matchup.bombardment)
    }

    pub(super) fn of_melee(table: View, both: [Piece; 2]) -> Self {
        Self::of_holding(table, both, table.prospective_melee(both[0], both[1]).odds(&table.rules().brigades), false)
    }

    pub(super) fn of_volley(table: View, target: Piece, volley: &Volley) -> Self {
        let odds = volley.odds(&table.rules().brigades.fire);
        let chance = |lost: bool, disorders: bool| {
            let alike = odds
                .iter()
                .filter(|(effect, _)| (effect.stands > 0) == lost && (lost || effect.disorders == disorders));
            alike.fold(0.0, |sum, (_, chance)| sum + chance)
        };
        let shaken = if target.is_battery() { "Silenced" } else { "Disorder" };
        let shares = vec![
            ("Losses".to_owned(), Some(target.army.enemy()), chance(true, true)),
            (shaken.to_owned(), None, chance(false, true)),
            ("No effect".to_owned(), Some(target.army), chance(false, false)),
        ];
        Self { heading: "Exact odds", shares, fighting: None }
    }

    fn of_holding(table: View, both: [Piece; 2], odds: Odds, bombardment: bool) -> Self {
        let [attacker, defender] = Side::BOTH.map(|side| {
            let name =
                if bombardment { ["Driven off", "Stays"][side].to_owned() } else { prose::piece(table, both[side].id) };
            (name, Some(both[side].army), odds.holds[side])
        });
        let shares = [attacker, ("Neither".to_owned(), None, odds.neither), defender];
        Self {
            heading: if bombardment { "Exact odds" } else { "Exact odds to hold the spot" },
            shares: shares.into_iter().filter(|share| share.1.is_some() || share.2 >= 0.0005).collect(),
            fighting: None,
        }
    }
}
