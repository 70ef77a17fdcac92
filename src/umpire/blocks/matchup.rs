//! Reading a fight off the table. The odds and the dice both start here.

use crate::{
    geometry::{Point, Sector},
    rules::{
        Arm, Formation, Quality, Side, State,
        blocks::{CoverFrom, Fighter, Matchup, Shelter},
    },
    umpire::{
        Contact, Piece, View,
        defence::{Bulwark, Defence},
    },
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
        let protections = || defence.bulwarks.iter().map(|bulwark| self.rules().fortifications.of(bulwark.kind));
        let exposed = defender.base.sector_of(contact.from) != Sector::Front || is_column(defender);
        let flanked = [is_column(attacker), exposed && protections().all(|protection| protection.has_flanks)];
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

    pub(super) fn defence_in_contact(self, defender: Piece<'w>, from: Point) -> Defence {
        self.defence(defender, from, Some(defender.base.edge(defender.base.sector_of(from)).middle))
    }

    /// Only a defender gains from ground and fortifications, and from two of them only the better.
    fn sheltered(self, pieces: [Piece; 2], defence: &Defence, flanked: bool) -> Matchup {
        let protection = |bulwark: &Bulwark| self.rules().fortifications.of(bulwark.kind);
        let standing =
            || defence.bulwarks.iter().filter(|bulwark| !(flanked && protection(bulwark).fails_when_flanked));
        let shelters = standing().filter(|bulwark| protection(bulwark).fortifies()).map(|bulwark| {
            let (hits_ignored, ignores_retreat) =
                (protection(bulwark).hits_ignored, protection(bulwark).ignores_retreat);
            Shelter { kind: bulwark.kind, hits_ignored, ignores_retreat }
        });
        let walls = standing().find(|bulwark| bulwark.faces_the_enemy && protection(bulwark).cover);
        let cover =
            walls.map(|bulwark| CoverFrom::Fortification(bulwark.kind)).or(defence.ground.map(|(from, _)| from));
        let mut fighters = pieces.map(fighter);
        fighters[Side::Defender].shelter =
            shelters.rev().max_by_key(|shelter| (shelter.hits_ignored, shelter.ignores_retreat));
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
