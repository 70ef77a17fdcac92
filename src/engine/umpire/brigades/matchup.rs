//! Reading a melee off the table. The odds and the dice both start here.

use crate::engine::{
    geometry::{Point, Sector},
    rules::{
        Bearing, CoverFrom, Formation, Inches, Modifier, ModifierSource, Side, UnitEnd,
        brigades::{Combatant, Defeat, DefenderPosition, Harm, Melee},
    },
    scenario::PieceId,
    umpire::{
        Contact, Piece, View,
        ground::Ground,
        movement::carried,
        recoil::{has_plain_room, is_cornered, ways_out},
    },
};

/// One defender and all who attack it, as they stand or as they would.
pub struct MeleeSides<'w> {
    view: View<'w>,
    /// One for each attacker, in the same order.
    pub contacts: Vec<Contact>,
    /// The attackers, and then the defender.
    pub units: Vec<Piece<'w>>,
    /// The leaders who are with any of the units.
    leaders: Vec<Piece<'w>>,
    /// Attackers that a tie would have destroyed.
    fallen: Vec<Piece<'w>>,
}

impl<'w> MeleeSides<'w> {
    /// None if nobody attacks that unit.
    pub fn round(view: View<'w>, defender: PieceId) -> Option<Self> {
        Some(Self::of(view, view.on_table(defender)?, None)).filter(|sides| !sides.contacts.is_empty())
    }

    /// With that attacker among them, and any leader who rides with it.
    pub fn joined_by(view: View<'w>, pieces: [Piece<'w>; 2], contact: Contact) -> Self {
        let [attacker, defender] = pieces;
        let is_new = |made: &Contact| made.pieces() != contact.pieces();
        if !view.progress().contacts.iter().all(is_new) {
            return Self::of(view, defender, None);
        }
        let placed = view.in_place(pieces, contact);
        let mut sides = Self::of(view, defender, Some((contact, placed)));
        for rider in view.attached_leaders(attacker) {
            sides.leaders.retain(|leader| leader.id != rider.id);
            sides
                .leaders
                .push(Piece { base: rider.base.placed(carried(view, rider, placed.base, attacker.pose())), ..rider });
        }
        sides
    }

    fn of(view: View<'w>, defender: Piece<'w>, newcomer: Option<(Contact, Piece<'w>)>) -> Self {
        let made = view.progress().contacts.iter().filter(|contact| contact.defender == defender.id);
        let made = made.filter_map(|&contact| Some((contact, view.on_table(contact.attacker)?)));
        let (contacts, mut units): (Vec<_>, Vec<_>) = made.chain(newcomer).unzip();
        units.push(defender);
        let leaders = units.iter().flat_map(|&unit| view.attached_leaders(unit)).collect();
        Self { view, contacts, units, leaders, fallen: Vec::new() }
    }

    pub fn defender(&self) -> Piece<'w> {
        self.units[self.contacts.len()]
    }

    pub fn melee(&self) -> Melee<'w> {
        let first = self.contacts[0];
        self.read(first.tallies[Side::Defender].absorbed, first.rounds.saturating_add(1))
    }

    /// Takes the harms of a tie, and reads the table again as it would then be.
    pub fn after_a_tie(&mut self, harms: &[Harm], next: &Melee) -> Melee<'w> {
        for (unit, harm) in self.units.iter_mut().zip(harms) {
            *unit = unit.thinned(self.view, harm.loses);
            unit.condition.disordered |= !unit.is_battery();
        }
        self.fallen.extend(self.units.extract_if(.., |unit| !unit.is_on_table()));
        self.contacts.retain(|contact| self.fallen.iter().all(|unit| unit.id != contact.attacker));
        self.read(next.saved, next.round)
    }

    /// Each attacker goes back the way that it came, and the defender away from the one that leads.
    pub fn way_out(&self, nth: usize, lead: usize) -> Bearing {
        let (side, contact) =
            self.contacts.get(nth).map_or((Side::Defender, &self.contacts[lead]), |own| (Side::Attacker, own));
        ways_out(self.defender().base, contact.from)[side]
    }

    fn read(&self, saved: u8, round: u16) -> Melee<'w> {
        let attackers = self
            .units
            .iter()
            .zip(&self.contacts)
            .map(|(&unit, contact)| (self.combatant(unit), self.position(contact.from)));
        let mut melee = Melee {
            figures: &self.view.rules().brigades,
            attackers: attackers.collect(),
            defender: self.combatant(self.defender()),
            saved,
            round,
        };
        self.find_the_cornered(&mut melee);
        melee
    }

    /// Room is judged for each defeat, since each costs its own stands and has its own distance.
    fn find_the_cornered(&self, melee: &mut Melee) {
        let supposed = [&self.units[..], &self.fallen].concat();
        let ground = |unit| Ground { supposed: &supposed, ..Ground::of(self.view, unit) };
        for (nth, &unit) in self.units.iter().enumerate() {
            let towards = self.way_out(nth, melee.lead());
            if has_plain_room(ground(unit), towards) {
                continue;
            }
            let sign = if nth < self.contacts.len() { -1 } else { 1 };
            let corners = |defeat: &&Defeat| {
                let harm = melee.step(sign * i32::from(defeat.from.max(1))).harms[nth];
                harm.end == UnitEnd::Retreats
                    && is_cornered(ground(unit.thinned(self.view, harm.loses)), towards, harm.distance)
            };
            let defeats = melee.figures.melee.table.iter().filter(corners).copied().collect();
            melee.attackers.get_mut(nth).map_or(&mut melee.defender, |(attacker, _)| attacker).cornered_by = defeats;
        }
    }

    fn position(&self, from: Point) -> DefenderPosition {
        let (rules, defender) = (self.view.rules(), self.defender());
        let defence = self.view.defence_in_contact(defender, from);
        let flanked = defender.base.sector_of(from) != Sector::Front && defence.has_flanks(rules);
        let ground = defence.ground.map(|(from, bonus)| (ModifierSource::Ground(from), bonus));
        let works = defence.works(rules, flanked).map(|(kind, works)| (ModifierSource::Works(kind), works.bonus));
        let all = [ground, works, Some((ModifierSource::Ground(CoverFrom::Crossing), defence.crossing))];
        DefenderPosition {
            modifiers: all.into_iter().flatten().filter_map(|(source, amount)| Modifier::of(source, amount)).collect(),
            exposed: flanked || defender.keeps_to_roads(),
            shelter: defence.shelter(rules, flanked),
        }
    }

    fn combatant(&self, unit: Piece) -> Combatant {
        let now = unit.condition;
        Combatant {
            unit: unit.id.index(),
            stands: now.stands,
            mustered: now.mustered,
            quality: unit.identity.map(|identity| identity.quality).unwrap_or_default(),
            battery: unit.is_battery().then(|| unit.strength()),
            disordered: now.disordered,
            double_line: now.formation == Formation::DoubleLine,
            mounted: unit.is_mounted(),
            broke_through: now.broke_through,
            ferocious: self.view.setting().armies[unit.army].ferocious,
            has_leader: self
                .leaders
                .iter()
                .any(|leader| leader.army == unit.army && leader.base.is_within(Inches::ZERO, unit.base)),
            low_on_ammunition: now.low_on_ammunition,
            lost_lately: now.lost_lately,
            full_move: self.view.troops(unit).full_move,
            cornered_by: Vec::new(),
        }
    }
}
