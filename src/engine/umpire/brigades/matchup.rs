//! Reading a melee off the table. The odds and the dice both start here.

use crate::engine::{
    geometry::Sector,
    rules::{
        Bearing, CoverFrom, Formation, Inches, Modifier, ModifierSource, Side, State, UnitEnd,
        brigades::{Combatant, Defeat, DefenderPosition, Harm, Melee},
        clause::{Effects, When},
    },
    scenario::PieceId,
    umpire::{
        Contact, Piece, View,
        clauses::{Facts, Knowing, Party, Situation},
        forecast::Precision,
        ground::Ground,
        movement::carried,
        recoil::{has_plain_room, is_cornered, ways_out},
    },
};

/// One defender and all who attack it, as they stand or as they would.
#[derive(Clone)]
pub struct MeleeSides<'w> {
    view: View<'w>,
    /// One for each attacker, in the same order.
    pub contacts: Vec<Contact>,
    /// The attackers, and then the defender.
    pub units: Vec<Piece<'w>>,
    /// The leaders who are with any of the units.
    leaders: Vec<Piece<'w>>,
    /// Attackers and leaders that earlier dice would have lost.
    fallen: Vec<Piece<'w>>,
    precision: Precision,
}

impl<'w> MeleeSides<'w> {
    /// None if nobody attacks that unit.
    pub fn round(view: View<'w>, defender: PieceId) -> Option<Self> {
        Some(Self::of(view, view.on_table(defender)?, None)).filter(|sides| !sides.contacts.is_empty())
    }

    /// With that attacker among them, and any leader who rides with it.
    pub fn joined_by(view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact, precision: Precision) -> Self {
        let [attacker, defender] = pieces;
        let is_new = |made: &Contact| made.pieces() != contact.pieces();
        if !view.progress().contacts.iter().all(is_new) {
            return Self { precision, ..Self::of(view, defender, None) };
        }
        let placed = view.in_place_with(precision, pieces, contact);
        let mut sides = Self { precision, ..Self::of(view, defender, Some((contact, placed))) };
        for rider in view.attached_leaders(attacker) {
            sides.leaders.retain(|leader| leader.id != rider.id);
            sides
                .leaders
                .push(Piece { base: rider.base.placed(carried(view, rider, placed.base, attacker.pose())), ..rider });
        }
        sides.leaders.sort_by_key(|leader| leader.id);
        sides
    }

    fn of(view: View<'w>, defender: Piece<'w>, newcomer: Option<(Contact, Piece<'w>)>) -> Self {
        let made = view.progress().contacts.iter().filter(|contact| contact.defender == defender.id);
        let made = made.filter_map(|&contact| Some((contact, view.on_table(contact.attacker)?)));
        let (contacts, mut units): (Vec<_>, Vec<_>) = made.chain(newcomer).unzip();
        units.push(defender);
        let mut leaders: Vec<_> = units.iter().flat_map(|&unit| view.attached_leaders(unit)).collect();
        leaders.sort_by_key(|leader| leader.id);
        leaders.dedup();
        Self { view, contacts, units, leaders, fallen: Vec::new(), precision: Precision::Exact }
    }

    pub fn defender(&self) -> Piece<'w> {
        self.units[self.contacts.len()]
    }

    pub fn melee(&self) -> Melee<'w> {
        let first = self.contacts[0];
        self.read(first.tallies[Side::Defender].absorbed, first.rounds.saturating_add(1))
    }

    /// Takes the harms of dice that settled nothing, and reads the table again as it would then be.
    pub fn after(&self, harms: &[Harm], next: &Melee) -> (Self, Melee<'w>) {
        let mut sides = self.clone();
        for (nth, harm) in harms.iter().enumerate() {
            let unit = &mut sides.units[nth];
            *unit = unit.thinned(self.view, harm.loses);
            unit.condition.disordered |= harm.is_beaten && !unit.is_battery();
            let own =
                sides.contacts.iter_mut().enumerate().filter(|&(each, _)| each == nth || harm.side == Side::Defender);
            own.for_each(|(_, it)| {
                it.tallies[harm.side].excused = it.tallies[harm.side].excused.saturating_add(harm.excused)
            });
            if let Some(mut leader) = self.leaders_of(self.units[nth]).next().filter(|_| harm.fells_a_leader) {
                sides.leaders.retain(|other| other.id != leader.id);
                leader.condition.state = State::Eliminated;
                sides.fallen.push(leader);
            }
        }
        sides.fallen.extend(sides.units.extract_if(.., |unit| !unit.is_on_table()));
        sides.contacts.retain(|contact| sides.fallen.iter().all(|unit| unit.id != contact.attacker));
        let melee = sides.read(next.saved, next.round);
        (sides, melee)
    }

    pub fn leaders_of(&self, unit: Piece) -> impl Iterator<Item = Piece<'w>> {
        self.leaders
            .iter()
            .copied()
            .filter(move |leader| leader.army == unit.army && leader.base.is_within(Inches::ZERO, unit.base))
    }

    /// The occasion as the leading attacker meets it, before that round's dice.
    pub fn situation(&self, lead: usize, round: u16) -> Situation<'w> {
        let party = |nth: usize| Party::new(self.units[nth], self.facts(nth, lead, round));
        let others = (0..self.contacts.len()).filter(|&nth| nth != lead).map(party);
        let bystanders = self.leaders.iter().chain(&self.fallen).map(|&piece| Party::from(piece));
        Situation::new(self.view, party(lead), Some(party(self.contacts.len()))).among(others.chain(bystanders))
    }

    /// Tests see the defender's flanks and cover as they would be with no clauses.
    pub fn facts(&self, nth: usize, lead: usize, round: u16) -> Facts {
        let (view, side, contact) = (self.view, self.side_of(nth), &self.contacts[lead]);
        let (defender, from) = (contact.as_met(self.defender()), contact.from);
        let is_turned = side == Side::Defender && defender.base.sector_of(from) != Sector::Front;
        let asks_of_cover = view.rules().asks_of_cover(When::Fight) || view.rules().asks_of_cover(When::AfterFight);
        let rounds = self.contacts.get(nth).unwrap_or(&self.contacts[0]).rounds;
        Facts {
            role: Some(side),
            flanked: Some(is_turned && view.defence_in_contact(defender, from).has_flanks(view.rules())),
            cover: Some(
                side == Side::Defender && asks_of_cover && !self.position(view, contact, true).modifiers.is_empty(),
            ),
            first_time: Some(view.is_its_first_fight(self.units[nth], rounds > 0)),
            has_fought: round > 1,
            way_back: Some(self.way_out(nth, lead)),
            ..Facts::default()
        }
    }

    fn side_of(&self, nth: usize) -> Side {
        if nth < self.contacts.len() { Side::Attacker } else { Side::Defender }
    }

    /// Each attacker goes back the way that it came, and the defender away from the one that leads.
    pub fn way_out(&self, nth: usize, lead: usize) -> Bearing {
        let (side, contact) =
            self.contacts.get(nth).map_or((Side::Defender, &self.contacts[lead]), |own| (Side::Attacker, own));
        ways_out(contact.as_met(self.defender()).base, contact.from)[side]
    }

    fn read(&self, saved: u8, round: u16) -> Melee<'w> {
        let (has_clauses, last) = (self.view.rules().has_clauses(When::Fight), self.contacts.len());
        let lead = (0..last).rev().max_by_key(|&nth| self.units[nth].condition.stands).unwrap_or(0);
        let situation = has_clauses.then(|| self.situation(lead, round));
        let [attack, defence] = [situation.clone(), situation.as_ref().map(Situation::reversed)]
            .map(|situation| situation.map(|it| it.effects(When::Fight, Knowing::Everything)).unwrap_or_default());
        let (shared, has_flanks) = (self.view.changed_by(attack.and(&defence).changes()), defence.has_flanks());
        let under = |nth, effects: Effects<'w>| self.combatant(nth, self.view.changed_by(effects.changes()), effects);
        let attackers = self.contacts.iter().enumerate().map(|(nth, contact)| {
            (
                under(nth, if nth == lead { attack.clone() } else { Effects::default() }),
                self.position(shared, contact, has_flanks),
            )
        });
        let mut melee = Melee {
            figures: &shared.rules().brigades,
            attackers: attackers.collect(),
            defender: under(last, defence),
            saved,
            round,
            has_clauses,
        };
        self.find_the_cornered(&mut melee);
        melee
    }

    /// Room is judged for each defeat, since each costs its own stands and has its own distance.
    fn find_the_cornered(&self, melee: &mut Melee) {
        let supposed: Vec<_> = self.units.iter().chain(&self.fallen).copied().filter(|it| it.leads.is_none()).collect();
        let ground = |unit| Ground { supposed: &supposed, ..Ground::of(self.view, unit) };
        for (nth, &unit) in self.units.iter().enumerate() {
            let towards = self.way_out(nth, melee.lead());
            if !self.precision.looks_behind(self.side_of(nth)) || has_plain_room(ground(unit), towards) {
                continue;
            }
            let sign = if nth < self.contacts.len() { -1 } else { 1 };
            let corners = |defeat: &&Defeat| {
                let margin = if **defeat == Defeat::TIE { 0 } else { sign * i32::from(defeat.from.max(1)) };
                let harm = melee.step(margin).harms[nth];
                harm.end == UnitEnd::Retreats
                    && is_cornered(ground(unit.thinned(self.view, harm.loses)), towards, harm.distance)
            };
            let table = &melee.roller(if sign < 0 { Side::Attacker } else { Side::Defender }).figures.melee.table;
            let defeats = table
                .iter()
                .chain(melee.has_clauses.then_some(&Defeat::TIE))
                .filter(corners)
                .map(|defeat| defeat.from)
                .collect();
            melee.attackers.get_mut(nth).map_or(&mut melee.defender, |(attacker, _)| attacker).cornered_by = defeats;
        }
    }

    fn position(&self, view: View<'w>, contact: &Contact, has_flanks: bool) -> DefenderPosition {
        let (rules, defender, from) = (view.rules(), contact.as_met(self.defender()), contact.from);
        let defence = view.defence_in_contact(defender, from);
        let flanked = defender.base.sector_of(from) != Sector::Front && has_flanks && defence.has_flanks(rules);
        let ground = defence.ground.map(|(from, bonus)| (ModifierSource::Ground(from), bonus));
        let works = defence.works(rules, flanked).map(|(kind, works)| (ModifierSource::Works(kind), works.bonus));
        let all = [ground, works, Some((ModifierSource::Ground(CoverFrom::Crossing), defence.crossing))];
        DefenderPosition {
            modifiers: all.into_iter().flatten().filter_map(|(source, amount)| Modifier::of(source, amount)).collect(),
            exposed: flanked || defender.keeps_to_roads(),
            shelter: defence.shelter(rules, flanked),
        }
    }

    /// `view` has the figures as the unit's own clauses change them. Its best leader's clauses then change them again.
    fn combatant(&self, nth: usize, view: View<'w>, effects: Effects<'w>) -> Combatant<'w> {
        let (unit, side) = (self.units[nth], self.side_of(nth));
        let led = self
            .leaders_of(unit)
            .map(|leader| view.for_a_leader(leader))
            .max_by_key(|led| led.rules().brigades.melee.leader);
        let now = unit.condition;
        Combatant {
            figures: &led.unwrap_or(view).rules().brigades,
            excused: self.contacts.get(nth).unwrap_or(&self.contacts[0]).tallies[side].excused,
            unit: unit.id.index(),
            stands: now.stands,
            mustered: now.mustered,
            quality: effects.quality(unit.identity.map(|identity| identity.quality).unwrap_or_default()),
            effects,
            battery: unit.is_battery().then(|| unit.strength()),
            disordered: now.disordered,
            double_line: now.formation == Formation::DoubleLine,
            mounted: unit.is_mounted(),
            broke_through: now.broke_through,
            ferocious: self.view.setting().armies[unit.army].ferocious,
            leaders: self.leaders_of(unit).count().min(u8::MAX.into()) as u8,
            low_on_ammunition: now.low_on_ammunition,
            lost_lately: now.lost_lately,
            full_move: view.troops(unit).full_move,
            cornered_by: Vec::new(),
        }
    }
}
