//! Opening a combat, and rolling its rounds.

use serde::{Deserialize, Serialize};

use super::{BlocksTask, matchup::BlocksSides, support::Regroup};
use crate::engine::{
    rules::{
        Die, Modifier, ModifierSource, Next, Side, UnitEnd,
        blocks::{BlocksFight, Damage, Hit},
        clause::{CombatResult, Effect},
        is_default,
    },
    scenario::PieceId,
    umpire::{
        Contact, Event, Loss, Piece, View,
        agenda::{Ruling, Task as Any, Truth},
        clauses::{Facts, after_a_fight, after_fire, fall_of},
        finds::turn_up,
        pairing::Occasion,
        recoil::Retreat,
    },
};

/// One side's dice in one round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub faces: Vec<u8>,
    pub hits_on: u8,
    pub modifiers: Vec<Modifier>,
    /// The dice as they first fell, if some were rolled again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub first: Vec<u8>,
    /// How many of its misses were rolled again, from the first on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rerolled: u8,
    /// The most hits that a clause lets it score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_hits: Option<u8>,
}

impl Throw {
    /// As it is told to a firer who has not scouted the target's ground.
    pub fn veiled(&self) -> Self {
        let veiled = |modifier: &Modifier| match modifier.source {
            ModifierSource::Cover(from) => Modifier { source: ModifierSource::Cover(from.veiled()), ..*modifier },
            _ => modifier.clone(),
        };
        Self { modifiers: self.modifiers.iter().map(veiled).collect(), ..self.clone() }
    }

    pub fn hits(&self) -> u8 {
        self.most_hits.unwrap_or(u8::MAX).min(self.dice_that_hit())
    }

    pub fn first_faces(&self) -> &[u8] {
        if self.first.is_empty() { &self.faces } else { &self.first }
    }

    /// What the dice that were rolled again came to.
    pub fn rerolls(&self) -> Vec<u8> {
        let misses = self.first.iter().zip(&self.faces).filter(|(first, _)| **first < self.hits_on);
        misses.take(self.rerolled.into()).map(|(_, &face)| face).collect()
    }

    fn dice_that_hit(&self) -> u8 {
        self.faces.iter().filter(|&&face| face >= self.hits_on).count() as u8
    }
}

fn attack_by(view: View, attacker: PieceId) -> Option<(Contact, [Piece; 2])> {
    let contact = *view.progress().contacts.iter().find(|contact| contact.attacker == attacker)?;
    Some((contact, [view.on_table(contact.attacker)?, view.on_table(contact.defender)?]))
}

/// Both blocks, and the markers under them, turn face up.
pub fn open(view: View, attacker: PieceId) -> Option<Ruling> {
    let (contact, [attacker, defender]) = attack_by(view, attacker).filter(|(contact, _)| !contact.open)?;
    let opened = Event::CombatOpened { attacker: attacker.id, defender: defender.id };
    let beneath = view.markers_under(attacker).map(|marker| marker.id).collect();
    let markers =
        turn_up(attacker, beneath).chain(turn_up(defender, view.defence_in_contact(defender, contact.from).markers));
    Some(Ruling::of(attacker.shown()).and(defender.shown()).and([opened]).then(markers))
}

pub fn round(truth: &Truth, attacker: PieceId, to_the_end: bool) -> Option<Ruling> {
    let view = truth.view();
    let (contact, pieces) = attack_by(view, attacker)?;
    let (sides, defender) = (view.combat(pieces, contact), pieces[Side::Defender]);
    let (fight, next_combat) = (sides.fight(), view.is_match().then_some(BlocksTask::NextCombat.into()));
    if fight.matchup.is_an_overrun() {
        let piece = defender.id;
        let fate = if defender.is_unpacked() {
            Event::Disengaged { piece }
        } else {
            Event::Eliminated { piece, loss: Loss::Overrun }
        };
        return Some(Ruling::of([fate]).then(next_combat));
    }
    if fight.is_a_stalemate() {
        let afterwards = after_a_fight(view, |side| (pieces[side].id, sides.facts(&fight, side)));
        let retreat = retreat(&sides, &fight, Side::Attacker, UnitEnd::Retreats);
        return Some(
            Ruling::of([Event::Stalemate { pieces: contact.pieces() }])
                .then([retreat])
                .then(afterwards)
                .then(next_combat),
        );
    }
    let (ruling, throws, damage) = resolve(truth, &sides, &fight);
    Some(match fight.step(damage.each_ref()) {
        Next::Again(_) => ruling.then(to_the_end.then_some(BlocksTask::Round { attacker, to_the_end }.into())),
        Next::Over(_) => {
            let afterwards = after_a_fight(view, |side| {
                (pieces[side].id, with_results(sides.facts(&fight, side), &throws[side], &damage[side]))
            });
            let fought = Contact { tallies: damage.each_ref().map(|it| it.walk.tally), ..contact };
            let regroup = Regroup::new(view, fought, damage.map(|it| it.end != UnitEnd::Stays));
            ruling.then(afterwards).then([BlocksTask::Regroup(regroup).into()])
        }
    })
}

/// A bombardment is a combat of its own, in which only the gun rolls. It turns both blocks face up, but no marker.
pub fn bombard(truth: &Truth, gun: PieceId, target: PieceId) -> Option<Ruling> {
    let view = truth.view();
    let pieces = [view.on_table(gun)?, view.on_table(target)?];
    let shown: Vec<_> = pieces.iter().filter_map(Piece::shown).collect();
    if !shown.is_empty() {
        return Some(Ruling::of(shown).then([BlocksTask::Bombard { gun, target }.into()]));
    }
    let sides = view.bombardment(pieces);
    let (ruling, throws, damage) = resolve(truth, &sides, &sides.fight());
    Some(ruling.then(after_fire(view, pieces, |side, facts| with_results(facts, &throws[side], &damage[side]))))
}

/// Rolls both sides' dice, the attacker's first. Their hits fall at once, so neither leaves before taking its own.
fn resolve(truth: &Truth, sides: &BlocksSides, fight: &BlocksFight) -> (Ruling, [Throw; 2], [Damage; 2]) {
    let (pieces, mut ruling) = (sides.pieces.map(|piece| piece.id), Ruling::default());
    let mut throws = Side::BOTH.map(|side| throw(truth, fight, pieces, side, &mut ruling));
    let damage = Side::BOTH.map(|side| fight.damage(side, throws[side.other()].hits()));
    let (mut of_dice, mut of_hits) = (Vec::new(), Vec::new());
    if fight.effects.is_some() {
        let attacker = sides.situation(fight);
        for (side, situation) in [(Side::Defender, attacker.reversed()), (Side::Attacker, attacker)].into_iter().rev() {
            let (effects, hits) = (fight.effects(side), throws[side.other()].hits());
            situation.veil(effects, &mut throws[side].modifiers);
            situation.name_each(effects, hits, &mut of_dice, |effect| {
                on_the_dice(effect, sides, fight, side, &throws[side])
            });
            situation.name_each(effects, hits, &mut of_hits, |effect| on_the_hits(effect, &damage[side]));
        }
    }
    ruling.events.push(Event::RoundRolled { pieces, matchup: fight.matchup, throws: throws.clone() });
    ruling.events.extend(of_dice);
    // The attacker's dice are read first, so the defender is first to suffer.
    for side in [Side::Defender, Side::Attacker].into_iter().filter(|&side| !damage[side].walk.hits.is_empty()) {
        ruling.events.push(Event::HitsTaken { piece: pieces[side], walk: damage[side].walk.clone() });
    }
    ruling.events.extend(of_hits);
    for side in Side::BOTH {
        ruling.events.extend(sides.leader_of(side).filter(|_| damage[side].fells_a_leader).as_ref().map(fall_of));
        match damage[side].end {
            UnitEnd::Stays => {}
            UnitEnd::Destroyed => ruling.events.push(Event::Eliminated { piece: pieces[side], loss: Loss::Hits }),
            end => ruling.next.push(retreat(sides, fight, side, end)),
        }
    }
    (ruling, throws, damage)
}

/// A side's re-rolls fall straight after its own dice.
fn throw(truth: &Truth, fight: &BlocksFight, pieces: [PieceId; 2], side: Side, ruling: &mut Ruling) -> Throw {
    let (effects, hits_on) = (fight.effects(side), fight.hits_on(side));
    let mut faces = truth.dice.roll(ruling, Occasion::round(pieces, side), Die::D6, fight.dice(side));
    let rerolled = effects.rerolls().min(faces.iter().filter(|&&face| face < hits_on).count() as u8);
    let first = if rerolled > 0 { faces.clone() } else { Vec::new() };
    if rerolled > 0 {
        let again = truth.dice.roll(ruling, Occasion::Clause(pieces[side]), Die::D6, rerolled);
        faces.iter_mut().filter(|face| **face < hits_on).zip(again).for_each(|(face, new)| *face = new);
    }
    Throw { faces, hits_on, modifiers: fight.modifiers(side), first, rerolled, most_hits: effects.most_hits() }
}

fn retreat(sides: &BlocksSides, fight: &BlocksFight, side: Side, end: UnitEnd) -> Any {
    let distance = sides.view_for(fight, side).rules().blocks.retreat;
    Any::Retreat(Retreat::after_a_roll(sides.pieces[side].id, end, sides.ways_out[side], distance))
}

/// How an effect bore on a side's dice, if it did, and what any that it rolled again had shown.
fn on_the_dice(
    effect: &Effect,
    sides: &BlocksSides,
    fight: &BlocksFight,
    side: Side,
    throw: &Throw,
) -> Option<(Effect, Vec<u8>)> {
    let acted = match *effect {
        Effect::Reroll(_) | Effect::RerollMisses => {
            return (throw.rerolled > 0).then(|| (effect.clone(), throw.first.clone()));
        }
        Effect::Roll(_) | Effect::Change(_) | Effect::Allow => true,
        Effect::Dice(_) | Effect::MoreDice(_) => fight.dice(side) != fight.figures[side].dice,
        Effect::MostHits(_) => throw.hits() < throw.dice_that_hit(),
        Effect::CountsAs(quality) => sides.pieces[side].identity.is_some_and(|it| it.quality != quality),
        Effect::NoFlanks => sides.is_flanked(side),
        _ => false,
    };
    acted.then(|| (effect.clone(), Vec::new()))
}

fn on_the_hits(effect: &Effect, damage: &Damage) -> Option<(Effect, Vec<u8>)> {
    let acted = match *effect {
        Effect::IgnoreHits(_) => damage.walk.hits.contains(&Hit::Excused),
        Effect::Instead(from, _) => damage.swapped == Some(from),
        Effect::LeaderFalls => damage.fells_a_leader,
        _ => false,
    };
    acted.then(|| (effect.clone(), Vec::new()))
}

fn with_results(facts: Facts, throw: &Throw, damage: &Damage) -> Facts {
    let result = if damage.end.is_eliminated() { Some(CombatResult::Eliminated) } else { damage.walk.fate.result() };
    Facts {
        hits: damage.walk.hits.len() as u8,
        results: result.into_iter().collect(),
        faces: throw.faces.clone(),
        ..facts
    }
}
