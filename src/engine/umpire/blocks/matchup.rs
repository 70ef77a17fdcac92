//! Reading a fight off the table. The odds and the dice both start here.

use crate::engine::{
    geometry::Sector,
    rules::{
        Arm, Bearing, CoverFrom, Formation, Quality, Side, State,
        blocks::{BlocksFight, Fighter, Matchup},
    },
    umpire::{
        Contact, Piece, View,
        defence::Defence,
        ground::Ground,
        recoil::{is_cornered, ways_out},
    },
};

impl<'w> View<'w> {
    /// A blank block is taken for fresh Regular infantry.
    pub fn combat(self, pieces: [Piece<'w>; 2], contact: Contact) -> BlocksFight<'w> {
        let [attacker, defender] = [self.in_place(pieces, contact), pieces[Side::Defender]];
        let defence = self.defence_in_contact(defender, contact.from);
        let exposed = defender.base.sector_of(contact.from) != Sector::Front || is_column(defender);
        let flanked = [is_column(attacker), exposed && defence.has_flanks(self.rules())];
        let mut matchup = self.sheltered(pieces, &defence, flanked[Side::Defender]);
        for side in Side::BOTH {
            matchup.fighters[side] =
                Fighter { flanked: flanked[side], tally: contact.tallies[side], ..matchup.fighters[side] };
        }
        let (placed, ways) = ([attacker, defender], ways_out(defender.base, contact.from));
        let cornered = Side::BOTH.map(|side| {
            is_cornered(
                Ground { supposed: &placed, ..Ground::of(self, placed[side]) },
                ways[side],
                self.rules().blocks.retreat,
            )
        });
        BlocksFight { matchup, figures: &self.rules().blocks.combat, round: contact.rounds.saturating_add(1), cornered }
    }

    pub fn bombardment(self, [gun, target]: [Piece<'w>; 2]) -> BlocksFight<'w> {
        let (figures, away) = (&self.rules().blocks, Bearing::of(target.pose().at - gun.pose().at));
        let matchup = self.sheltered([gun, target], &self.defence(target, gun.pose().at, None), false);
        BlocksFight {
            matchup: Matchup { bombardment: true, ..matchup },
            figures: &figures.combat,
            round: 1,
            cornered: [false, is_cornered(Ground::of(self, target), away, figures.retreat)],
        }
    }

    /// Only a defender gains from ground and fortifications.
    fn sheltered(self, pieces: [Piece; 2], defence: &Defence, flanked: bool) -> Matchup {
        let rules = self.rules();
        let walls =
            defence.standing(rules, flanked).find(|it| it.faces_the_enemy && rules.fortifications.of(it.kind).cover);
        let cover = walls.map(|held| CoverFrom::Fortification(held.kind)).or(defence.natural);
        let mut fighters = pieces.map(fighter);
        fighters[Side::Defender].shelter = defence.shelter(rules, flanked);
        Matchup {
            fighters,
            cover: cover.or((defence.crossing > 0).then_some(CoverFrom::Crossing)),
            bombardment: false,
            cover_known_to: self.known_to(defence),
        }
    }
}

fn is_column(block: Piece) -> bool {
    block.condition.formation == Formation::Column
}

fn fighter(block: Piece) -> Fighter {
    let (arm, quality) = block.identity.map_or((Arm::Infantry, Quality::Regular), |known| (known.arm, known.quality));
    Fighter {
        spent: block.condition.state == State::Spent,
        pressed_on: block.condition.pressed_on,
        ..Fighter::fresh(arm, quality)
    }
}
