//! Reading a melee off the table. The odds and the dice both start here.

use crate::engine::{
    geometry::{Point, Sector},
    rules::{
        CoverFrom, Formation, Side,
        brigades::{Combatant, Factor, Melee, Reason},
    },
    scenario::PieceId,
    umpire::{Contact, Piece, View},
};

impl<'w> View<'w> {
    /// The melee that there would be if `attacker` joined, from where it stands, any that are on `defender` already.
    pub fn prospective_melee(self, attacker: Piece<'w>, defender: Piece<'w>) -> Melee {
        let mut contacts = self.contacts_on(defender.id);
        if contacts.iter().all(|contact| contact.attacker != attacker.id) {
            contacts.push(self.progress().new_contact(attacker.id, defender.id, attacker.pose().at));
        }
        self.melee(&contacts, defender)
    }

    pub(super) fn contacts_on(self, defender: PieceId) -> Vec<Contact> {
        self.progress().contacts.iter().filter(|contact| contact.defender == defender).copied().collect()
    }

    pub(super) fn melee(self, contacts: &[Contact], defender: Piece<'w>) -> Melee {
        let attacker = |contact: &Contact| Some(self.assailant(self.piece(contact.attacker)?, defender, contact.from));
        let saved = contacts.first().map_or(0, |contact| contact.tallies[Side::Defender].absorbed);
        Melee {
            attackers: contacts.iter().filter_map(attacker).collect(),
            defender: self.combatant(defender, []),
            saved,
        }
    }

    fn assailant(self, attacker: Piece<'w>, defender: Piece<'w>, from: Point) -> Combatant {
        let (rules, figures) = (self.rules(), &self.rules().brigades.melee);
        let defence = self.defence_in_contact(defender, from);
        let flanked = defender.base.sector_of(from) != Sector::Front && defence.has_flanks(rules);
        let ground = defence.ground.map(|(from, bonus)| (true, Reason::Ground(from), bonus));
        let works = defence.works(rules, flanked).map(|(kind, works)| (true, Reason::Works(kind), works.bonus));
        let faces = Factor::list(ground.into_iter().chain(works).chain([
            (true, Reason::Ground(CoverFrom::Crossing), defence.crossing),
            (flanked || defender.keeps_to_roads(), Reason::Exposed, figures.exposed),
        ]));
        let dash = [
            (attacker.is_mounted(), Reason::MountedCharge, figures.mounted_charge),
            (attacker.condition.broke_through, Reason::Breakthrough, figures.breakthrough),
            (self.setting().armies[attacker.army].ferocious, Reason::Ferocious, figures.ferocious),
        ];
        Combatant { faces, meets: defence.shelter(rules, flanked), ..self.combatant(attacker, dash) }
    }

    fn combatant(self, unit: Piece<'w>, more: impl IntoIterator<Item = (bool, Reason, i8)>) -> Combatant {
        let (figures, now) = (&self.rules().brigades.melee, unit.condition);
        let steady = Factor::list(more.into_iter().chain([
            (self.attached_leaders(unit).next().is_some(), Reason::LeaderAttached, figures.leader),
            (now.low_on_ammunition, Reason::LowOnAmmunition, figures.low_on_ammunition),
            (true, Reason::StandsLost, figures.stand_lost.saturating_mul(now.lost_lately.min(100) as i8)),
        ]));
        Combatant {
            stands: now.stands,
            mustered: now.mustered,
            quality: unit.identity.map(|identity| identity.quality).unwrap_or_default(),
            battery: unit.is_battery().then(|| unit.strength()),
            disordered: now.disordered,
            double_line: now.formation == Formation::DoubleLine,
            steady,
            faces: Vec::new(),
            meets: None,
        }
    }
}
