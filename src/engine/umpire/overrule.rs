//! The players may agree to put a piece anywhere that it fits, or in any state that it could have.

use super::{
    Condition, Decision, Event, Piece, Refusal, View, agenda::Task, arrival, brigades::resized, refusal::require,
};
use crate::engine::{
    geometry::{Base, Point, Pose},
    rules::State,
    scenario::{Amendment, PieceId},
};

pub fn check(view: View, id: PieceId, set: Amendment) -> Result<Vec<Task>, Refusal> {
    // In a combat or a fire phase, the game would wait for ever on a piece that was no longer there.
    require(!view.is_match() || matches!(view.decision(), Decision::Move(_)), Refusal::NotDuringAMove)?;
    let piece = view.piece(id).filter(|piece| piece.due.is_none()).ok_or(Refusal::NotOnTable)?;
    let condition = amended(view, piece, set).ok_or(Refusal::NoSuchState)?;
    let base = placed(view, Piece { condition, ..piece }, piece.condition, set)?;
    require((base, condition) != (piece.base, piece.condition), Refusal::NothingToDo)?;
    let leaves = set.at.is_some() || set.facing.is_some() || condition.state == State::Eliminated;
    let parted = (leaves && view.progress().contact_of(id).is_some()).then_some(Event::Disengaged { piece: id });
    let events = parted.into_iter().chain([Event::Overruled { piece: id, base, condition }]).collect();
    Ok(vec![Task::Announce(events), Task::FaceUp(id), Task::LookAround(vec![id])])
}

/// None if a piece of its kind cannot be so. A brigade's state follows from its stands.
fn amended(view: View, piece: Piece, set: Amendment) -> Option<Condition> {
    let (was, is_unit) = (piece.condition, piece.leads.is_none());
    let (is_block, is_battery) = (is_unit && !was.has_stands(), was.has_stands() && piece.is_battery());
    let is_brigade = was.has_stands() && !is_battery;
    let (state, stands) = match (set.state, set.stands) {
        (None, None) => (was.state, was.stands),
        (Some(State::Eliminated), None) if is_unit => (State::Eliminated, 0),
        (Some(state @ (State::Fresh | State::Spent)), None) if is_block => (state, 0),
        (Some(state @ (State::Fresh | State::Worn)), None) if is_battery => (state, 1),
        (None, Some(stands)) if is_brigade && stands <= was.mustered => {
            (view.rules().brigades.state(piece.identity?.quality, stands, was.mustered), stands)
        }
        _ => return None,
    };
    let flag = |applies: bool, given: Option<bool>, was| given.map_or(Some(was), |now| applies.then_some(now));
    Some(Condition {
        state,
        stands,
        improved: flag(is_block, set.improved, was.improved)?,
        immobilized: flag(is_unit, set.immobilized, was.immobilized)?,
        disordered: flag(is_brigade, set.disordered, was.disordered)?,
        silenced: flag(is_battery, set.silenced, was.silenced)?,
        low_on_ammunition: flag(was.has_stands(), set.low_on_ammunition, was.low_on_ammunition)?,
        ..was
    })
}

/// A unit that is brought back takes the free spot nearest to where it fell, unless it is given one.
fn placed(view: View, piece: Piece, was: Condition, set: Amendment) -> Result<Base, Refusal> {
    let (mut base, now) = (piece.base, piece.condition);
    if now.state == State::Eliminated {
        return Ok(base);
    }
    if now.stands != was.stands {
        base = resized(base, view.rules().brigades.size(view.troops(piece), now.stands, now.formation));
    }
    let facing = set.facing.filter(|_| piece.leads.is_none());
    base.pose = Pose { at: set.at.unwrap_or(base.pose.at), facing: facing.unwrap_or(base.pose.facing) };
    if was.state == State::Eliminated && set.at.is_none() {
        return arrival::nearest_legal_spot(view, Piece { base, ..piece }).ok_or(Refusal::Occupied);
    }
    let is_on_table = |corner: &Point| view.setting().is_on_table(*corner);
    require(base.core().corners().iter().all(is_on_table), Refusal::OffTable)?;
    let is_in_the_way = |other: Piece| other.id != piece.id && base.core().overlaps(&other.base);
    require(piece.leads.is_some() || !view.units().any(is_in_the_way), Refusal::Occupied)?;
    Ok(base)
}
