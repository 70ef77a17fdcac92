//! Why an order cannot be carried out.

use std::sync::Arc;

use crate::engine::rules::{Degrees, Inches};

/// Why an order cannot be obeyed. Each reads as a sentence about the piece that was ordered.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("The battle is over.")]
    GameOver,
    #[error("The umpire is waiting for an answer.")]
    QuestionOpen,
    #[error("The umpire has asked no question with that answer.")]
    NotAnAnswer,
    #[error("That belongs on the demonstration table, not in a match.")]
    DemonstrationOnly,
    #[error("The demonstration table has no turn sequence.")]
    MatchOnly,
    #[error("It is not on the table.")]
    NotOnTable,
    #[error("Its target is not an enemy unit on the table.")]
    NoSuchTarget,
    #[error("Its command is not the one that is moving.")]
    NotItsTurn,
    #[error("It has finished its move.")]
    Done,
    #[error("That takes a whole move, and it has already used some of its own.")]
    NeedsWholeMove,
    #[error("It is immobilized, and can neither move nor pivot.")]
    Immobilized,
    #[error("Baggage must pack before it moves.")]
    Unpacked,
    #[error("That would leave it just as it is.")]
    NothingToDo,
    #[error("Too far: that costs {cost}, and it has {left} left.")]
    TooFar { cost: Inches, left: Inches },
    #[error("It would leave the table.")]
    OffTable,
    #[error("The way is barred by impassable ground.")]
    Impassable,
    #[error("An enemy is in the way.")]
    EnemyInTheWay,
    #[error("It may pass through a friend, but not end on one.")]
    OnAFriend,
    #[error("It may not end within {0} ahead of an enemy's front, unless it attacks or supports a friend.")]
    InFrontOfEnemy(Inches),
    #[error("Only a unit supports, and only another unit of its army.")]
    NoSuchFriend,
    #[error("There is no room on that side of the target. Come at it from another side.")]
    NoRoom,
    #[error("Only infantry and cavalry attack.")]
    NeverAttacks,
    #[error("To attack, it must start within {0} of its HQ. The HQ may move first.")]
    OutOfCommand(Inches),
    #[error("Cavalry that has scouted may not charge in the same turn.")]
    HasScouted,
    #[error("Batteries and leaders make no maneuver roll.")]
    NeverManeuvers,
    #[error("Only fresh artillery bombards.")]
    CannotBombard,
    #[error("The target is not in its front sector. Turn it first.")]
    NotInFront,
    #[error("The target is {distance} away, and its range is {range}.")]
    OutOfRange { distance: Inches, range: Inches },
    #[error("The target is out of its sight. Choose another, or move.")]
    OutOfSight,
    #[error("Unpacked baggage is never fought.")]
    NeverFought,
    #[error("It cannot take that formation.")]
    NoSuchFormation,
    #[error("This scenario does not allow entrenching.")]
    NoEntrenching,
    #[error("Only fresh infantry entrenches.")]
    CannotEntrench,
    #[error("It must be more than {0} from every enemy.")]
    EnemyTooNear(Inches),
    #[error("Only a spent block rallies.")]
    NotSpent,
    #[error("It must be within {0} of its army's unpacked baggage.")]
    NoBaggageNear(Inches),
    #[error("It is not in a combat that can be fought now.")]
    NotFighting,
    #[error("It may break off only after a round has been fought.")]
    NoRoundYet,
    #[error("It has no room to break off.")]
    NoWayBack,
    #[error("This rule set has no such order.")]
    NotInTheseRules,
    #[error("It is in contact, so it must stand and fight.")]
    Pinned,
    #[error("Its maneuver roll leaves it no move this turn, though it can still fire.")]
    Holds,
    #[error("An unlimbered battery may only pivot. Limber up first.")]
    Unlimbered,
    #[error("Only an attack may end within {0} of an enemy.")]
    TooNearEnemy(Inches),
    #[error("A friend leaves it no room to form up.")]
    NoRoomToForm,
    #[error("It would form up on ground that nobody has scouted.")]
    UnscoutedUnderfoot,
    #[error("A unit cannot fire while mounted or limbered.")]
    CannotFire,
    #[error("It is not its turn to fire.")]
    NotFiring,
    #[error("That HQ has no chit to move, or has had its try this turn.")]
    CannotAlter,
    #[error("It is too late to alter the order of this draw.")]
    TooLateToAlter,
    #[error("The last chit cannot go back in the cup.")]
    LastChit,
    #[error("Works can be turned only on a slope, by their finder, before his next order.")]
    WorksSettled,
    #[error("Works may face at most {}° off downhill.", .0.0)]
    WorksTurnedTooFar(Degrees),
    #[error("That marker is already known, so its number cannot be changed.")]
    MarkerKnown,
    #[error("The umpire can be overruled only during a move. Finish the fighting first.")]
    NotDuringAMove,
    #[error("Another unit stands there.")]
    Occupied,
    #[error("A piece of that kind cannot be in that state.")]
    NoSuchState,
    #[error("There is no such marker or number.")]
    NoSuchMarker,
    #[error("The next scripted die is a {face}, which a {faces}-sided die cannot show.")]
    ImpossibleDie { face: u8, faces: u8 },
    #[error("The house rule “{0}” forbids it.")]
    Forbidden(Arc<str>),
    #[error("The umpire can find no end to that order. The save may be damaged.")]
    Endless,
}

/// `Ok` if `allowed`.
pub(super) fn require(allowed: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if allowed { Ok(()) } else { Err(otherwise) }
}
