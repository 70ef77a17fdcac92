//! Reading a fight off the table. The odds and the dice both start here.

use crate::engine::{
    geometry::Sector,
    rules::{
        Arm, Bearing, CoverFrom, Formation, Odds, Quality, Side, State,
        blocks::{BlocksFight, Fighter, Matchup, Tally},
        clause::{Effect, Effects, When},
    },
    umpire::{
        Contact, Piece, View,
        clauses::{Facts, Knowing, Party, Situation},
        forecast::Precision,
        ground::Ground,
        recoil::{is_cornered, ways_out},
    },
};

/// Two blocks as they stand in a fight, or as they would. A blank block is taken for fresh Regular infantry.
pub struct BlocksSides<'w> {
    view: View<'w>,
    pub pieces: [Piece<'w>; 2],
    /// The way that each would retreat.
    pub ways_out: [Bearing; 2],
    /// None in a bombardment.
    contact: Option<Contact>,
    /// The fight as it would be with no clauses.
    plain: BlocksFight<'w>,
    /// The HQs that touch each block, if a clause could fell one.
    leaders: [Vec<Piece<'w>>; 2],
}

impl<'w> View<'w> {
    pub fn combat(self, pieces: [Piece<'w>; 2], contact: Contact) -> BlocksSides<'w> {
        self.combat_with(Precision::Exact, pieces, contact)
    }

    pub(super) fn combat_with(self, precision: Precision, pieces: [Piece<'w>; 2], contact: Contact) -> BlocksSides<'w> {
        let (attacker, defender) = (self.in_place_with(precision, pieces, contact), pieces[Side::Defender]);
        BlocksSides::new(self, [attacker, defender], ways_out(defender.base, contact.from), Some(contact), precision)
    }

    pub fn bombardment(self, pieces: [Piece<'w>; 2]) -> BlocksSides<'w> {
        let away = Bearing::of(pieces[1].pose().at - pieces[0].pose().at);
        BlocksSides::new(self, pieces, [away.reversed(), away], None, Precision::Exact)
    }
}

impl<'w> BlocksSides<'w> {
    pub(super) fn new(
        view: View<'w>,
        pieces: [Piece<'w>; 2],
        ways_out: [Bearing; 2],
        contact: Option<Contact>,
        precision: Precision,
    ) -> Self {
        let (rules, tallies) = (view.rules(), contact.map(|it| it.tallies).unwrap_or_default());
        let matchup = matchup(view, pieces, contact, tallies, [true; 2]);
        let plain = BlocksFight {
            matchup,
            figures: [(); 2].map(|()| rules.blocks.combat.clone()),
            effects: None,
            leaders: [0; 2],
            cornered: [false; 2],
        };
        let mut sides = Self { view, pieces, ways_out, contact, plain, leaders: Default::default() };
        sides.plain.cornered = Side::BOTH.map(|side| precision.looks_behind(side) && sides.is_cornered(side, view));
        if sides.moments().into_iter().any(|when| rules.clauses(when).any(|it| it.then.contains(&Effect::LeaderFalls)))
        {
            sides.leaders = pieces.map(|piece| view.leaders_touching(piece).collect());
            sides.plain.leaders = sides.leaders.each_ref().map(|leaders| leaders.len().min(u8::MAX.into()) as u8);
        }
        sides
    }

    /// The fight as it stands before its next round.
    pub fn fight(&self) -> BlocksFight<'w> {
        self.read_again(self.plain.clone())
    }

    pub fn odds(&self) -> (BlocksFight<'w>, Odds) {
        let fight = self.fight();
        let odds = fight.odds(&mut |next| self.read_again(next));
        (fight, odds)
    }

    /// The same odds, with the chance that each block ends spent.
    pub fn estimate(&self) -> Odds {
        let fight = self.fight();
        let work_out = |_: &_| {
            fight.odds_then(&mut |next| self.read_again(next), &mut |end, fighters| Odds {
                disordered: fighters.map(|it| it.spent.into()),
                ..end
            })
        };
        let key = (fight.matchup, fight.cornered);
        if fight.effects.is_none() { self.view.rules().plain_odds.get_or(key, work_out) } else { work_out(&key) }
    }

    /// The occasion as the attacker meets it, with both blocks as that fight has them.
    pub fn situation(&self, fight: &BlocksFight) -> Situation<'w> {
        let pieces = Side::BOTH.map(|side| self.piece_in(fight, side));
        if self.contact.is_none() {
            return self.view.under_fire(pieces);
        }
        let [attacker, defender] = Side::BOTH.map(|side| Party::new(pieces[side], self.facts(fight, side)));
        let fallen = Side::BOTH
            .into_iter()
            .flat_map(|side| self.leaders[side].iter().rev().skip(fight.leaders[side].into()).copied());
        Situation::new(self.view, attacker, Some(defender)).among(fallen.map(|mut leader| {
            leader.condition.state = State::Eliminated;
            leader.into()
        }))
    }

    /// Tests see a block's flanks and cover as they would be with no clauses.
    pub fn facts(&self, fight: &BlocksFight, side: Side) -> Facts {
        let plain = &self.plain.matchup;
        Facts {
            role: Some(side),
            flanked: Some(plain.fighters[side].flanked),
            cover: Some(side == Side::Defender && plain.cover.is_some()),
            first_time: Some(self.view.is_its_first_fight(self.pieces[side], plain.fighters[side].tally.has_fought)),
            has_fought: fight.matchup.fighters[side].tally.has_fought,
            way_back: Some(self.ways_out[side]),
            ..Facts::default()
        }
    }

    /// The view with the figures as that side's clauses change them.
    pub fn view_for(&self, fight: &BlocksFight, side: Side) -> View<'w> {
        self.view.changed_by(fight.effects(side).changes())
    }

    /// The first HQ to fall, if one of that side's does.
    pub fn leader_of(&self, side: Side) -> Option<Piece<'w>> {
        self.leaders[side].first().copied()
    }

    pub fn has_cover(&self) -> bool {
        self.plain.matchup.cover.is_some()
    }

    /// Whether a block would be flanked but for any clause.
    pub fn is_flanked(&self, side: Side) -> bool {
        self.plain.matchup.fighters[side].flanked
    }

    fn moments(&self) -> [When; 2] {
        if self.contact.is_some() { [When::Fight; 2] } else { [When::Fire, When::UnderFire] }
    }

    /// That fight, with the clauses that hold for its blocks as they now are.
    pub(super) fn read_again(&self, fight: BlocksFight<'w>) -> BlocksFight<'w> {
        let moments = self.moments();
        if !moments.into_iter().any(|when| self.view.rules().has_clauses(when)) {
            return fight;
        }
        let situation = self.situation(&fight);
        // A leader's fall may change the answer to any test.
        let before = fight.effects.as_ref().filter(|_| fight.leaders == self.plain.leaders);
        let read = |situation: &Situation<'w>, side: usize| match before {
            Some(before) => situation.effects_again(moments[side], &before[side]),
            None => situation.effects(moments[side], Knowing::Everything),
        };
        let effects = [read(&situation, 0), read(&situation.reversed(), 1)];
        let (shared, has_flanks) =
            (self.view.changed_by(effects[0].and(&effects[1]).changes()), effects.each_ref().map(Effects::has_flanks));
        let (pieces, tallies) =
            (Side::BOTH.map(|side| self.piece_in(&fight, side)), fight.matchup.fighters.map(|it| it.tally));
        let mut next = BlocksFight { leaders: fight.leaders, ..self.plain.clone() };
        next.matchup = match shared.is_changed() || has_flanks != [true; 2] {
            true => matchup(shared, pieces, self.contact, tallies, has_flanks),
            false => next.matchup,
        };
        for side in Side::BOTH {
            // Only one side rolls in a bombardment, and only the other suffers, so both go by the same figures.
            let own = if self.contact.is_some() { self.view.changed_by(effects[side].changes()) } else { shared };
            let Fighter { flanked, shelter, .. } = next.matchup.fighters[side];
            let unit = Fighter { flanked, shelter, tally: tallies[side], ..fighter(pieces[side]) };
            next.matchup.fighters[side] = Fighter { quality: effects[side].quality(unit.quality), ..unit };
            next.figures[side] = own.rules().blocks.combat.with_shared(&shared.rules().blocks.combat);
            let own = self.view.changed_by(effects[side].changes());
            next.cornered[side] = if own.is_changed() { self.is_cornered(side, own) } else { next.cornered[side] };
        }
        BlocksFight { effects: Some(effects), ..next }
    }

    fn piece_in(&self, fight: &BlocksFight, side: Side) -> Piece<'w> {
        let (mut piece, fighter) = (self.pieces[side], &fight.matchup.fighters[side]);
        piece.condition.state = if fighter.spent { State::Spent } else { piece.condition.state };
        piece.condition.pressed_on = fighter.pressed_on;
        piece
    }

    /// `own` gives the length of its retreat.
    fn is_cornered(&self, side: Side, own: View) -> bool {
        let ground = Ground { supposed: &self.pieces, ..Ground::of(self.view, self.pieces[side]) };
        (self.contact.is_some() || side == Side::Defender)
            && is_cornered(ground, self.ways_out[side], own.rules().blocks.retreat)
    }
}

/// Only a defender gains from ground and fortifications.
fn matchup<'w>(
    view: View<'w>,
    pieces: [Piece<'w>; 2],
    contact: Option<Contact>,
    tallies: [Tally; 2],
    has_flanks: [bool; 2],
) -> Matchup {
    let (rules, [attacker, defender]) = (view.rules(), pieces);
    let defence = contact.map_or_else(
        || view.defence(defender, attacker.pose().at, None),
        |it| view.defence_in_contact(defender, it.from),
    );
    let exposed = contact.map_or([false; 2], |contact| {
        let is_turned = defender.base.sector_of(contact.from) != Sector::Front || is_column(defender);
        [is_column(attacker), is_turned && defence.has_flanks(rules)]
    });
    let mut fighters = Side::BOTH.map(|side| Fighter {
        flanked: exposed[side] && has_flanks[side],
        tally: tallies[side],
        ..fighter(pieces[side])
    });
    let flanked = fighters[Side::Defender].flanked;
    fighters[Side::Defender].shelter = defence.shelter(rules, flanked);
    let walls =
        defence.standing(rules, flanked).find(|it| it.faces_the_enemy && rules.fortifications.of(it.kind).cover);
    let cover = walls.map(|held| CoverFrom::Fortification(held.kind)).or(defence.natural);
    Matchup {
        fighters,
        cover: cover.or((defence.crossing > 0).then_some(CoverFrom::Crossing)),
        bombardment: contact.is_none(),
        cover_known_to: view.known_to(&defence),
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
