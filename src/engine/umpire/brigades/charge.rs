//! The odds of a charge from before the fire: the enemy's on the way in, the reply, and then the melee.

use std::collections::BTreeMap;

use super::{fire::proposed_target, matchup::MeleeSides};
use crate::engine::{
    rules::{Odds, brigades::FireResult},
    umpire::{Contact, Piece, View, WholeOdds, forecast::Precision},
};

/// What a volley does to its target, and whether it leaves the other of the two in the melee low on ammunition.
type VolleyEnd = (FireResult, bool);

/// Every unit is taken to fire at the target that the umpire will propose. A breakthrough meets no fire.
pub fn whole_odds<'w>(view: View<'w>, [attacker, defender]: [Piece<'w>; 2], contact: Contact) -> Option<WholeOdds> {
    if !view.is_match() || attacker.condition.broke_through || view.progress().contacts.contains(&contact) {
        return None;
    }
    let placed = view.in_place([attacker, defender], contact);
    let defensive: Vec<_> = view
        .units_of(defender.army)
        .filter(|&it| proposed_target(view, it, Some(placed)) == Some(attacker.id))
        .collect();
    let friends = view.units_of(attacker.army).filter(|it| it.id != attacker.id).chain([placed]);
    let offensive: Vec<_> = friends.filter(|&it| proposed_target(view, it, None) == Some(defender.id)).collect();
    let firing: Vec<_> = defensive.iter().chain(&offensive).map(|it| it.id).collect();
    if firing.is_empty() {
        return None;
    }
    let mut odds = Odds::default();
    for (first, first_chance) in volley_ends(view, &defensive, placed, defender) {
        let ([charger, holder], [closed, _]) =
            (after(view, [attacker, defender], first), after(view, [placed, defender], first));
        let firers: Vec<_> = offensive
            .iter()
            .map(|&it| if it.id == closed.id { closed } else { it })
            .filter(Piece::is_on_table)
            .collect();
        for (second, second_chance) in volley_ends(view, &firers, holder, closed) {
            let [holder, charger] = after(view, [holder, charger], second);
            odds.add(melee_odds(view, [charger, holder], contact), first_chance * second_chance);
        }
    }
    Some(WholeOdds { odds, joining: Vec::new(), firing })
}

fn volley_ends<'w>(
    view: View<'w>,
    firers: &[Piece<'w>],
    target: Piece<'w>,
    its_foe: Piece,
) -> BTreeMap<VolleyEnd, f64> {
    let Some((shares, firing)) = view.volley_by(firers, target) else { return [(VolleyEnd::default(), 1.0)].into() };
    let mut ends = BTreeMap::new();
    for (face, count) in (1..).zip(firing.effects[0].d10_counts()) {
        let runs_low = face >= firing.figures.low_on_ammunition && shares[0].piece == its_foe.id;
        *ends.entry((firing.step(face).result, runs_low)).or_default() += f64::from(count) / 100.0;
    }
    ends
}

/// A volley's target, and then its foe.
fn after<'w>(view: View<'w>, [target, mut foe]: [Piece<'w>; 2], (result, runs_low): VolleyEnd) -> [Piece<'w>; 2] {
    let mut target = target.thinned(view, result.stands);
    target.condition.disordered |= result.disorders && !target.is_battery();
    target.condition.lost_lately = target.condition.lost_lately.saturating_add(result.stands);
    foe.condition.low_on_ammunition |= runs_low;
    [target, foe]
}

fn melee_odds<'w>(view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Odds {
    match pieces.map(|it| it.is_on_table()) {
        [true, true] => {
            MeleeSides::joined_by(view, pieces, contact, Precision::Exact).melee().odds(&(), &|(), _, next| ((), next))
        }
        left => Odds::certain(left, [false; 2]),
    }
}
