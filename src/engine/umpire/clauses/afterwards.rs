//! The clauses that act once a move, a fire, a fight or a turn is over.
//!
//! All are tested on the same table before any has its effect, so that none sets off another.

use serde::{Deserialize, Serialize};

use super::{Facts, Journey, Knowing, Party, Situation};
use crate::engine::{
    geometry::{Pose, Route},
    rules::{
        Bearing, Inches, Side, State,
        clause::{Effect, NamedClause, NewState, When, is_same_name},
    },
    scenario::PieceId,
    umpire::{
        Change, Event, Loss, Manner, Piece, View,
        agenda::{Ruling, Task, Truth},
        brigades::Losses,
        pairing::Occasion,
        recoil::Retreat,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClauseTask {
    AfterMove {
        piece: PieceId,
        from: Pose,
        route: Route,
        is_first: bool,
    },
    /// The firer, and then its target.
    AfterFire([(PieceId, Facts); 2]),
    AfterFight([(PieceId, Facts); 2]),
    TurnEnd,
}

/// One effect that is to fall on one piece.
struct DueEffect<'a, 'w> {
    situation: &'a Situation<'w>,
    clause: &'w NamedClause,
    effect: &'w Effect,
    subject: &'a Party<'w>,
}

pub fn after_a_move(view: View, piece: Piece, route: &Route) -> Option<Task> {
    let task = || ClauseTask::AfterMove {
        piece: piece.id,
        from: piece.pose(),
        route: route.clone(),
        is_first: !view.has_met(piece, When::Move),
    };
    view.rules().has_clauses(When::AfterMove).then(|| Task::Clauses(Box::new(task())))
}

/// `results` fills in what the dice have done. It is all taken before the fire's events are applied.
pub fn after_fire<'w>(view: View<'w>, pieces: [Piece<'w>; 2], results: impl Fn(Side, Facts) -> Facts) -> Option<Task> {
    let side = |side: Side| {
        let first_time = Some(!view.has_met(pieces[side], [When::Fire, When::UnderFire][side]));
        let way_back = Some(Bearing::of(pieces[side].pose().at - pieces[side.other()].pose().at));
        (pieces[side].id, results(side, Facts { first_time, way_back, ..view.facts_under_fire(pieces, side) }))
    };
    view.rules()
        .has_clauses(When::AfterFire)
        .then(|| Task::Clauses(Box::new(ClauseTask::AfterFire(Side::BOTH.map(side)))))
}

pub fn after_a_fight(view: View, side: impl Fn(Side) -> (PieceId, Facts)) -> Option<Task> {
    view.rules()
        .has_clauses(When::AfterFight)
        .then(|| Task::Clauses(Box::new(ClauseTask::AfterFight(Side::BOTH.map(side)))))
}

pub fn judge(truth: &Truth, task: &ClauseTask) -> Ruling {
    let (view, mut ruling) = (truth.view(), Ruling::default());
    let (when, situations) = situations(view, task);
    let mut due: Vec<DueEffect> = Vec::new();
    for clause in view.rules().clauses(when) {
        for situation in
            situations.iter().filter(|it| it.unit().is_on_table() && applies(truth, it, clause, &mut ruling))
        {
            for effect in &clause.then {
                let subject = if let Effect::Foe(_) = effect { situation.foe() } else { situation.parties.first() };
                let (Some(subject), effect) = (subject, effect.on_whoever()) else { continue };
                due.retain(|earlier| {
                    earlier.subject.piece.id != subject.piece.id || !earlier.effect.competes_with(effect)
                });
                due.push(DueEffect { situation, clause, effect, subject });
            }
        }
    }
    due.into_iter().for_each(|effect| effect.carry_out(view, &mut ruling));
    ruling
}

fn situations<'w>(view: View<'w>, task: &ClauseTask) -> (When, Vec<Situation<'w>>) {
    let pair = |sides: &[(PieceId, Facts); 2]| {
        let [unit, foe] = sides.each_ref().map(|(piece, facts)| Some(Party::new(view.piece(*piece)?, facts.clone())));
        Some(Situation::new(view, unit?, Some(foe?)))
    };
    match *task {
        ClauseTask::AfterMove { piece, from, ref route, is_first } => {
            let moved = view.on_table(piece).filter(|it| it.leads.is_none()).map(|piece| {
                let journey = Some(Journey::so_far(
                    from,
                    route,
                    piece.pose(),
                    view.role_in_contact(piece) == Some(Side::Attacker),
                ));
                Situation::new(
                    view,
                    Party { piece, facts: Facts { first_time: Some(is_first), ..Facts::default() }, journey },
                    None,
                )
            });
            (When::AfterMove, moved.into_iter().collect())
        }
        ClauseTask::AfterFire(ref sides) => (When::AfterFire, pair(sides).into_iter().collect()),
        ClauseTask::AfterFight(ref sides) => {
            (When::AfterFight, pair(sides).into_iter().flat_map(|it| [it.reversed(), it].into_iter().rev()).collect())
        }
        ClauseTask::TurnEnd => {
            (When::TurnEnd, view.units().map(|unit| Situation::new(view, unit.into(), None)).collect())
        }
    }
}

/// Ground that is hidden from the unit's own army never sets a clause off, since the effect would give it away.
fn applies(truth: &Truth, situation: &Situation, clause: &NamedClause, ruling: &mut Ruling) -> bool {
    let unit = situation.unit();
    if situation.holds(clause, Knowing::Everything) != Some(true)
        || !situation.can_tell(clause, Some(unit.army), &situation.blanks())
    {
        return false;
    }
    clause.roll.is_none_or(|least| {
        let face = truth.dice.roll_one(ruling, Occasion::Clause(unit.id), truth.view().setting().rule_set.die());
        situation.name(clause, unit, None, vec![face], &mut ruling.events);
        face >= least
    })
}

impl<'w> DueEffect<'_, 'w> {
    /// An effect that would change nothing is not even named.
    fn carry_out(self, view: View<'w>, ruling: &mut Ruling) {
        let (unit, piece) = (self.subject.piece, self.subject.piece.id);
        let (is_a_block, now) = (!unit.condition.has_stands(), unit.condition);
        let harm =
            |stands, disorders| Ruling::doing([Task::Losses(Losses { stands, disorders, ..Losses::none(piece) })]);
        let outcome = match *self.effect {
            Effect::LeaderFalls => match view.leaders_touching(unit).find(|it| !ruling.events.contains(&fall_of(it))) {
                Some(leader) => Ruling::of([fall_of(&leader)]),
                None => return,
            },
            _ if !unit.is_on_table() => return,
            Effect::Become(NewState::Spent) if is_a_block && now.state == State::Fresh => {
                ruling.events.extend(unit.shown().filter(|shown| !ruling.events.contains(shown)));
                Ruling::of([Event::Became { piece, state: State::Spent }])
            }
            Effect::Become(NewState::Fresh) if is_a_block && now.state == State::Spent => {
                Ruling::of([Event::Became { piece, state: State::Fresh }])
            }
            Effect::Become(NewState::Fresh) if now.disordered => {
                Ruling::of([Event::Changed { piece, change: Change::Reformed }])
            }
            Effect::Become(NewState::Disordered) if !is_a_block && !now.disordered && !now.silenced => harm(0, true),
            Effect::Lose(stands) if !is_a_block && stands > 0 => harm(stands, false),
            Effect::Retreat(distance) if !now.immobilized && !unit.is_unpacked() && distance > Inches::ZERO => {
                let towards = self.subject.facts.way_back.unwrap_or(unit.pose().facing.reversed());
                Ruling::doing([Task::Retreat(Retreat {
                    piece,
                    towards,
                    distance,
                    manner: Manner::Retreat,
                    forced: false,
                })])
            }
            Effect::Tag(ref tag) | Effect::Untag(ref tag) => {
                let carries = matches!(self.effect, Effect::Tag(_));
                if unit.identity.is_none_or(|it| it.tags.iter().any(|own| is_same_name(own, tag)) == carries) {
                    return;
                }
                // It waits until every block that is to turn face up has, since that decides who sees it.
                Ruling::doing([Task::Tag { piece, tag: tag.clone(), carries }])
            }
            _ => return,
        };
        self.situation.name(self.clause, unit, Some(self.effect.clone()), Vec::new(), &mut ruling.events);
        ruling.events.extend(outcome.events);
        ruling.next.extend(outcome.next);
    }
}

pub fn fall_of(leader: &Piece) -> Event {
    Event::Eliminated { piece: leader.id, loss: Loss::Fell }
}
