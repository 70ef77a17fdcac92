//! Fighting a melee, a pair of dice at a time.

use super::{Change, Losses, Task};
use crate::{
    geometry::{Point, Sector},
    rules::{
        CoverFrom, Die, Formation, Inches, Side,
        blocks::Tally,
        brigades::{Combatant, Factor, Melee, Reason},
    },
    scenario::PieceId,
    umpire::{
        Answer, Chit, Contact, Event, Manner, Piece, Question, Topic, View,
        agenda::{Ruling, Task as Any, Truth},
        components::Effort,
        finds::turn_up,
        pairing::Occasion,
        recoil::{Retreat, ways_out},
    },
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

    fn contacts_on(self, defender: PieceId) -> Vec<Contact> {
        self.progress().contacts.iter().filter(|contact| contact.defender == defender).copied().collect()
    }

    fn melee(self, contacts: &[Contact], defender: Piece<'w>) -> Melee {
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

pub fn bout(truth: &Truth, defender: PieceId, to_the_end: bool) -> Option<Ruling> {
    let (table, again) = (truth.table(), Task::Melee { defender, to_the_end });
    let contacts = table.contacts_on(defender);
    let attackers: Vec<_> = contacts.iter().filter_map(|contact| table.on_table(contact.attacker)).collect();
    let next_melee = table.is_match().then_some(Any::from(Task::NextMelee));
    let Some(defender) = table.on_table(defender).filter(|_| !attackers.is_empty()) else {
        return Some(Ruling::doing(next_melee));
    };
    let melee = table.melee(&contacts, defender);
    let (lead, contact) = (*attackers.get(melee.lead())?, contacts[melee.lead()]);
    let beneath = attackers.iter().map(|&unit| (unit, table.markers_under(unit).map(|marker| marker.id).collect()));
    let beneath = beneath.chain([(defender, table.defence_in_contact(defender, contact.from).markers)]);
    let hidden: Vec<_> = beneath.flat_map(|(unit, markers)| turn_up(unit, table.face_down(markers))).collect();
    if !contact.under_way || !hidden.is_empty() {
        let opened = (!contact.under_way).then_some(Event::CombatOpened { attacker: lead.id, defender: defender.id });
        return Some(Ruling::of(opened).then(hidden).then([again.into()]));
    }

    let (rules, mut ruling) = (&table.rules().brigades, Ruling::default());
    let faces = Side::BOTH
        .map(|side| truth.dice.roll_one(&mut ruling, Occasion::round([lead.id, defender.id], side), Die::D10));
    let factors = Side::BOTH.map(|side| melee.factors(side, rules));
    let bout = melee.bout(Factor::total(faces[0], &factors[0]) - Factor::total(faces[1], &factors[1]), rules);
    let saved_by = melee.shelter().filter(|_| bout.saved > 0).map(|shelter| shelter.kind);
    ruling.events.push(Event::MeleeRolled { pieces: [lead.id, defender.id], faces, factors, saved_by });
    let sides = attackers.iter().map(|&unit| (unit, Side::Attacker)).chain([(defender, Side::Defender)]);
    let beaten = sides.clone().filter(|&(_, side)| bout.loser.is_none_or(|(loser, _)| loser == side));
    ruling.next.extend(beaten.clone().map(|(unit, side)| {
        let stands = if side == Side::Defender || unit.id == lead.id { bout.losses[side] } else { 0 };
        Any::Losses(Losses { piece: unit.id, stands, disorders: true, in_melee: true })
    }));
    let Some((loser, defeat)) = bout.loser else {
        let tallies =
            [Tally::default(), Tally { absorbed: melee.saved.saturating_add(bout.saved), ..Tally::default() }];
        let carried =
            contacts.iter().filter(|_| bout.saved > 0).map(|&contact| Event::Contacted(Contact { tallies, ..contact }));
        return Some(ruling.and(carried).then(to_the_end.then_some(again.into())));
    };

    let retreat = |unit: Piece, side: Side, distance: Inches, forced: bool| {
        let own = contacts.iter().find(|own| own.attacker == unit.id).unwrap_or(&contact);
        Some(Any::Retreat(Retreat {
            piece: unit.id,
            towards: ways_out(table, own)?[side],
            distance,
            manner: Manner::Retreat,
            forced,
        }))
    };
    let survives = bout.losses[Side::Defender] < defender.strength();
    if loser == Side::Defender && survives && melee.shelter().is_some_and(|shelter| shelter.ignores_retreat) {
        ruling
            .next
            .extend(attackers.iter().filter_map(|&unit| retreat(unit, Side::Attacker, rules.melee.repulse, false)));
    } else {
        let distance = |unit| defeat.retreat.unwrap_or(table.troops(unit).full_move);
        ruling.next.extend(beaten.filter_map(|(unit, side)| retreat(unit, side, distance(unit), true)));
        let breaks_through = loser == Side::Defender && defeat.breakthrough && !lead.condition.broke_through;
        ruling.next.extend(breaks_through.then_some(Task::OfferBreakthrough(lead.id).into()));
    }
    // With no half-turns, the demonstration table forgets at the end of each melee.
    let settled =
        sides.filter(|_| !table.is_match()).map(|(unit, _)| Event::Changed { piece: unit.id, change: Change::Settled });
    let is_offered = matches!(ruling.next.last(), Some(Any::Brigades(Task::OfferBreakthrough(_))));
    Some(ruling.and(settled).then(next_melee.filter(|_| !is_offered)))
}

/// A breakthrough is a half move, which may be one more charge. The melees go on once it has ended.
pub fn offer_breakthrough(table: View, unit: Piece, answer: Option<Answer>) -> Ruling {
    let (piece, army) = (unit.id, unit.army);
    match answer {
        None => Ruling::asking(Question { army, private: false, topic: Topic::Breakthrough { piece } }),
        Some(Answer::BreakThrough) => {
            let effort = Effort { scouted: unit.effort.scouted, ..Effort::default() };
            let its_move = [
                Event::Exerted { piece, army, effort },
                Event::ChitDrawn { chit: Chit::Breakthrough(army, piece), alterable: false },
            ];
            Ruling::of([Event::Changed { piece, change: Change::BrokeThrough }])
                .and(its_move.into_iter().filter(|_| table.is_match()))
        }
        Some(_) => Ruling::doing(table.is_match().then_some(Task::NextMelee.into())),
    }
}
