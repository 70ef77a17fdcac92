//! The odds of a combat in which supports step in, and several attackers go in one after another.

use std::collections::BTreeMap;

use super::{matchup::BlocksSides, support::supports_of};
use crate::engine::{
    rules::{Arm, Odds, Side, State, UnitEnd, blocks::Tally},
    umpire::{
        Contact, Piece, View, WholeOdds,
        forecast::Precision,
        recoil::{Retreat, ways_out, withdrawal},
    },
};

/// Whether the block that stays on is spent, and what it has used up.
type Wear = Option<(bool, Tally)>;

struct Relay<'w> {
    view: View<'w>,
    /// In the order that they fight, each where it would fight.
    attackers: Vec<(Piece<'w>, Contact)>,
    defenders: Vec<Piece<'w>>,
    known: BTreeMap<([usize; 2], [Wear; 2]), Odds>,
}

/// That attacker goes in first.
pub fn whole_odds<'w>(view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Option<WholeOdds> {
    let defender = pieces[Side::Defender];
    let others =
        view.progress().contacts.iter().filter(|it| it.defender == contact.defender && it.attacker != contact.attacker);
    let others = others.filter_map(|&other| Some((view.on_table(other.attacker)?, other)));
    let in_place_of = |block: Piece<'w>| {
        supports_of(view, block).map(move |friend| Piece { base: friend.base.placed(block.pose()), ..friend })
    };
    let with_supports = |(block, contact): (Piece<'w>, Contact)| {
        let able = in_place_of(block).filter(|it| it.arm().is_none_or(Arm::can_attack));
        [(block, contact)]
            .into_iter()
            .chain(able.map(move |it| (it, Contact { tallies: Default::default(), ..contact })))
    };
    let mut relay = Relay {
        view,
        attackers: [(view.in_place(pieces, contact), contact)]
            .into_iter()
            .chain(others)
            .flat_map(with_supports)
            .collect(),
        defenders: [defender]
            .into_iter()
            .chain(in_place_of(defender).filter(|it| it.arm() != Some(Arm::Baggage)))
            .collect(),
        known: BTreeMap::new(),
    };
    let joining: Vec<_> =
        relay.attackers[1..].iter().map(|(it, _)| it.id).chain(relay.defenders[1..].iter().map(|it| it.id)).collect();
    let at_the_start = [None, Some((defender.condition.state == State::Spent, contact.tallies[Side::Defender]))];
    (!joining.is_empty()).then(|| WholeOdds { odds: relay.odds([0, 0], at_the_start), joining, firing: Vec::new() })
}

impl Relay<'_> {
    /// From the moment when those two of each side's line meet.
    fn odds(&mut self, turn: [usize; 2], wear: [Wear; 2]) -> Odds {
        let (attacker, defender) = (self.attackers.get(turn[0]), self.defenders.get(turn[1]));
        let (Some(&(attacker, mut contact)), Some(&defender)) = (attacker, defender) else {
            return Odds::certain([attacker.is_some(), defender.is_some()], [false; 2]);
        };
        if let Some(&odds) = self.known.get(&(turn, wear)) {
            return odds;
        }
        let mut pieces = [attacker, defender];
        contact.tallies[Side::Defender] = Tally::default();
        for (side, (is_spent, tally)) in Side::BOTH.into_iter().filter_map(|side| Some((side, wear[side]?))) {
            let now = &mut pieces[side].condition;
            (now.state, now.pressed_on, contact.tallies[side]) =
                (if is_spent { State::Spent } else { now.state }, false, tally);
        }
        let sides =
            BlocksSides::new(self.view, pieces, ways_out(defender.base, contact.from), Some(contact), Precision::Exact);
        // A block that is driven off sideways may not get clear of its place, and then nobody can step into it.
        let retreat = Retreat::after_a_roll(
            defender.id,
            UnitEnd::Retreats,
            sides.ways_out[Side::Defender],
            self.view.rules().blocks.retreat,
        );
        let left_at = withdrawal(self.view, defender, retreat).route.destination().unwrap_or(defender.pose());
        let blocks_its_place = defender.base.placed(left_at).core().overlaps(&defender.base);
        let odds = sides.fight().odds_then(&mut |next| sides.read_again(next), &mut |end, fighters| {
            let stays = end.holds.map(|chance| chance > 0.0);
            let mut next = Side::BOTH.map(|side| turn[side] + usize::from(!stays[side]));
            if blocks_its_place && !stays[Side::Defender] && end.eliminated[Side::Defender] == 0.0 {
                next[Side::Defender] = self.defenders.len();
            }
            self.odds(next, Side::BOTH.map(|side| stays[side].then_some((fighters[side].spent, fighters[side].tally))))
        });
        *self.known.entry((turn, wear)).or_insert(odds)
    }
}
