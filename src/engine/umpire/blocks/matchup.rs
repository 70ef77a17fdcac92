//! Reading a fight off the table. The odds and the dice both start here.

use crate::engine::{
    geometry::Sector,
    rules::{
        Arm, CoverFrom, Formation, Quality, Side, State,
        blocks::{Fighter, Matchup},
    },
    umpire::{Contact, Piece, View, defence::Defence},
};

impl<'w> View<'w> {
    /// The attack that has been made or, failing that, one from where the attacker stands.
    pub fn matchup(self, attacker: Piece<'w>, defender: Piece<'w>) -> Matchup {
        let made = self.progress().contacts.iter().find(|contact| contact.pieces() == [attacker.id, defender.id]);
        made.map_or_else(
            || self.prospective_matchup(attacker, defender),
            |&made| self.in_contact([attacker, defender], made),
        )
    }

    /// An attack from where the attacker stands. A blank block is taken for fresh Regular infantry.
    pub fn prospective_matchup(self, attacker: Piece<'w>, defender: Piece<'w>) -> Matchup {
        self.in_contact([attacker, defender], self.progress().new_contact(attacker.id, defender.id, attacker.pose().at))
    }

    fn in_contact(self, [attacker, defender]: [Piece<'w>; 2], contact: Contact) -> Matchup {
        let defence = self.defence_in_contact(defender, contact.from);
        let exposed = defender.base.sector_of(contact.from) != Sector::Front || is_column(defender);
        let flanked = [is_column(attacker), exposed && defence.has_flanks(self.rules())];
        let mut matchup = self.sheltered([attacker, defender], &defence, flanked[Side::Defender]);
        for side in Side::BOTH {
            matchup.fighters[side] =
                Fighter { flanked: flanked[side], tally: contact.tallies[side], ..matchup.fighters[side] };
        }
        matchup
    }

    pub fn bombardment(self, gun: Piece<'w>, target: Piece<'w>) -> Matchup {
        Matchup {
            bombardment: true,
            ..self.sheltered([gun, target], &self.defence(target, gun.pose().at, None), false)
        }
    }

    /// Only a defender gains from ground and fortifications.
    fn sheltered(self, pieces: [Piece; 2], defence: &Defence, flanked: bool) -> Matchup {
        let rules = self.rules();
        let walls =
            defence.standing(rules, flanked).find(|it| it.faces_the_enemy && rules.fortifications.of(it.kind).cover);
        let cover = walls.map(|bulwark| CoverFrom::Fortification(bulwark.kind)).or(defence.natural);
        let mut fighters = pieces.map(fighter);
        fighters[Side::Defender].shelter = defence.shelter(rules, flanked);
        Matchup { fighters, cover: cover.or((defence.crossing > 0).then_some(CoverFrom::Crossing)), bombardment: false }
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
