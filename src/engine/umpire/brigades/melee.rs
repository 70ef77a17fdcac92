//! Fighting a melee, a pair of dice at a time.

use super::{Change, Losses, Task};
use crate::engine::{
    rules::{
        Die, Inches, Side,
        blocks::Tally,
        brigades::{Bout, Defeat, Factor, Melee},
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

/// One defender and all who are in contact with it.
struct Fray<'w> {
    table: View<'w>,
    melee: Melee,
    contacts: Vec<Contact>,
    attackers: Vec<Piece<'w>>,
    /// The attacker who rolls, and its contact.
    lead: (Piece<'w>, Contact),
    defender: Piece<'w>,
}

pub fn bout(truth: &Truth, defender: PieceId, to_the_end: bool) -> Ruling {
    let (table, again) = (truth.table(), Any::from(Task::Melee { defender, to_the_end }));
    let Some(fray) = Fray::round(table, defender) else { return Ruling::doing(next_melee(table)) };
    if let Some(opening) = fray.opening() {
        return opening.then([again]);
    }
    let (ruling, bout) = fray.roll(truth);
    let ruling = ruling.then(fray.losses(&bout));
    match bout.loser {
        None => ruling.and(fray.carried_over(&bout)).then(to_the_end.then_some(again)),
        Some((loser, defeat)) => ruling.and(fray.settled()).then(fray.aftermath(&bout, loser, defeat)),
    }
}

fn next_melee(table: View) -> Option<Any> {
    table.is_match().then_some(Task::NextMelee.into())
}

impl<'w> Fray<'w> {
    fn round(table: View<'w>, defender: PieceId) -> Option<Self> {
        let (contacts, defender) = (table.contacts_on(defender), table.on_table(defender)?);
        let attackers: Vec<_> = contacts.iter().filter_map(|contact| table.on_table(contact.attacker)).collect();
        let melee = (!attackers.is_empty()).then(|| table.melee(&contacts, defender))?;
        let lead = (*attackers.get(melee.lead())?, contacts[melee.lead()]);
        Some(Self { table, melee, contacts, attackers, lead, defender })
    }

    fn sides(&self) -> impl Iterator<Item = (Piece<'w>, Side)> {
        self.attackers.iter().map(|&unit| (unit, Side::Attacker)).chain([(self.defender, Side::Defender)])
    }

    /// Whatever must be shown before the dice are rolled.
    fn opening(&self) -> Option<Ruling> {
        let (table, (lead, contact), defender) = (self.table, self.lead, self.defender);
        let beneath = |(unit, side)| match side {
            Side::Attacker => (unit, table.markers_under(unit).map(|marker| marker.id).collect()),
            Side::Defender => (unit, table.defence_in_contact(unit, contact.from).markers),
        };
        let hidden: Vec<_> =
            self.sides().map(beneath).flat_map(|(unit, markers)| turn_up(unit, table.face_down(markers))).collect();
        let opened = (!contact.under_way).then_some(Event::CombatOpened { attacker: lead.id, defender: defender.id });
        (opened.is_some() || !hidden.is_empty()).then(|| Ruling::of(opened).then(hidden))
    }

    fn roll(&self, truth: &Truth) -> (Ruling, Bout) {
        let (rules, pieces, mut ruling) =
            (&self.table.rules().brigades, [self.lead.0.id, self.defender.id], Ruling::default());
        let faces = Side::BOTH.map(|side| truth.dice.roll_one(&mut ruling, Occasion::round(pieces, side), Die::D10));
        let factors = Side::BOTH.map(|side| self.melee.factors(side, rules));
        let [attack, defence] = Side::BOTH.map(|side| Factor::total(faces[side], &factors[side]));
        let bout = self.melee.bout(attack - defence, rules);
        let saved_by = self.melee.shelter().filter(|_| bout.saved > 0).map(|shelter| shelter.kind);
        (ruling.and([Event::MeleeRolled { pieces, faces, factors, saved_by }]), bout)
    }

    /// A tie disorders both sides. Of several attackers, only the one who rolled loses stands.
    fn losses(&self, bout: &Bout) -> impl Iterator<Item = Any> {
        self.sides().filter(|&(_, side)| bout.loser.is_none_or(|(loser, _)| loser == side)).map(|(unit, side)| {
            let stands = if side == Side::Defender || unit.id == self.lead.0.id { bout.losses[side] } else { 0 };
            Any::Losses(Losses { piece: unit.id, stands, disorders: true, in_melee: true })
        })
    }

    /// What a fortification has saved in a tie, it cannot save again.
    fn carried_over(&self, bout: &Bout) -> impl Iterator<Item = Event> {
        let tallies =
            [Tally::default(), Tally { absorbed: self.melee.saved.saturating_add(bout.saved), ..Tally::default() }];
        self.contacts.iter().filter(|_| bout.saved > 0).map(move |&it| Event::Contacted(Contact { tallies, ..it }))
    }

    /// With no half-turns, the demonstration table forgets at the end of each melee.
    fn settled(&self) -> impl Iterator<Item = Event> {
        let units = self.sides().filter(|_| !self.table.is_match());
        units.map(|(unit, _)| Event::Changed { piece: unit.id, change: Change::Settled })
    }

    /// The loser falls back, unless it is a defender whose fortification throws the attackers back instead.
    fn aftermath(&self, bout: &Bout, loser: Side, defeat: Defeat) -> Vec<Any> {
        let (table, lead) = (self.table, self.lead.0);
        let holds = loser == Side::Defender
            && bout.losses[Side::Defender] < self.defender.strength()
            && self.melee.shelter().is_some_and(|shelter| shelter.ignores_retreat);
        let distance = |unit| match holds {
            true => table.rules().brigades.melee.repulse,
            false => defeat.retreat.unwrap_or(table.troops(unit).full_move),
        };
        let leaving = self.sides().filter(|&(_, side)| side == if holds { Side::Attacker } else { loser });
        let retreats = leaving.filter_map(|(unit, side)| self.retreat(unit, side, distance(unit), !holds));
        let breaks_through = loser == Side::Defender && !holds && defeat.breakthrough && !lead.condition.broke_through;
        let next = if breaks_through { Some(Task::OfferBreakthrough(lead.id).into()) } else { next_melee(table) };
        retreats.chain(next).collect()
    }

    fn retreat(&self, unit: Piece, side: Side, distance: Inches, forced: bool) -> Option<Any> {
        let own = self.contacts.iter().find(|own| own.attacker == unit.id).unwrap_or(&self.lead.1);
        let towards = ways_out(self.table, own)?[side];
        Some(Any::Retreat(Retreat { piece: unit.id, towards, distance, manner: Manner::Retreat, forced }))
    }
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
        Some(_) => Ruling::doing(next_melee(table)),
    }
}
