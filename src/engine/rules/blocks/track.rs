//! The hit track: fresh, spent, retreat, eliminated.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Combat, Fighter};
use crate::engine::rules::{Fortification, KnownTo, Period, Quality, Shelter, clause::CombatResult, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
pub enum Notch {
    Fresh,
    Spent,
    Retreat,
    Eliminated,
}

impl Notch {
    fn down(self, steps: u8) -> Self {
        *Self::VARIANTS.get(self as usize + usize::from(steps)).unwrap_or(&Self::Eliminated)
    }
}

/// What a block has used up in its present combat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tally {
    pub absorbed: u8,
    pub shrugged: u8,
    /// A hit has got through.
    pub bloodied: bool,
    /// It has ignored a retreat, so the next hit eliminates it.
    pub holding: bool,
    /// The hits, or in Brigades the lost stands, that clauses have had it ignore.
    #[serde(default, skip_serializing_if = "is_default")]
    pub excused: u8,
    /// A round of this combat has been rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_fought: bool,
}

/// What became of one hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hit {
    Absorbed(Fortification),
    /// Absorbed by works that this seat does not know of.
    Covered,
    /// Ignored because of a clause.
    Excused,
    /// Ignored because of the troops' quality.
    Shrugged,
    Taken {
        to: Notch,
        /// It is the first to tell, and counts as more than one.
        #[serde(alias = "doubled")]
        weighted: bool,
    },
    /// It fell past the end of the track.
    Lost,
}

/// How a block comes out of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fate {
    Unharmed,
    Spent,
    /// It has reached "retreat", and its fortification lets it stay.
    Holds,
    Retreats,
    Eliminated,
}

impl Fate {
    pub fn result(self) -> Option<CombatResult> {
        match self {
            Self::Unharmed => None,
            Self::Spent => Some(CombatResult::Spent),
            Self::Holds => Some(CombatResult::Holds),
            Self::Retreats => Some(CombatResult::Retreat),
            Self::Eliminated => Some(CombatResult::Eliminated),
        }
    }

    pub(super) fn of(result: CombatResult) -> Self {
        match result {
            CombatResult::Spent | CombatResult::Disordered => Self::Spent,
            CombatResult::Holds => Self::Holds,
            CombatResult::Retreat => Self::Retreats,
            CombatResult::Eliminated => Self::Eliminated,
        }
    }
}

/// A round's hits on one block, walked down the track.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    pub from: Notch,
    pub hits: Vec<Hit>,
    pub fate: Fate,
    pub tally: Tally,
    /// Why any hit was shrugged off or weighted.
    #[serde(default)]
    pub quality: Quality,
    /// What a weighted hit counted as.
    #[serde(default)]
    pub first_hit_counts: u8,
    #[serde(default, skip_serializing_if = "KnownTo::is_public")]
    pub cover_known_to: KnownTo,
}

impl Walk {
    /// As it is told to a firer who has not scouted the target's ground.
    pub fn veiled(&self) -> Self {
        let veiled = |&hit: &Hit| match hit {
            Hit::Absorbed(kind) if !kind.is_plain_to_see() => Hit::Covered,
            _ => hit,
        };
        let tally = Tally { absorbed: 0, ..self.tally };
        Self { hits: self.hits.iter().map(veiled).collect(), tally, cover_known_to: KnownTo::default(), ..*self }
    }
}

impl Fighter {
    pub fn notch(&self) -> Notch {
        match (self.tally.holding, self.spent) {
            (true, _) => Notch::Retreat,
            (false, true) => Notch::Spent,
            (false, false) => Notch::Fresh,
        }
    }

    /// How many hits of the next round its fortification will take.
    pub fn absorbs(&self) -> u8 {
        self.shelter.map_or(0, |shelter| shelter.left_after(self.tally.absorbed, self.spent))
    }

    /// The fortification absorbs what it can, clauses excuse so many in the combat, and then the troops' quality has its effect.
    /// Hits past `last` are lost.
    pub fn suffer(&self, hits: u8, last: Notch, combat: &Combat, excuses: u8) -> Walk {
        let nerve = combat.nerve(self.quality);
        let from = self.notch();
        let (mut notch, mut tally) = (from, Tally { has_fought: true, ..self.tally });
        let mut absorbs = self.absorbs();
        let mut take = || match self.shelter {
            Some(shelter) if absorbs > 0 => {
                absorbs -= 1;
                tally.absorbed += u8::from(shelter.each == Period::Combat);
                Hit::Absorbed(shelter.kind)
            }
            _ if tally.excused < excuses => {
                tally.excused += 1;
                Hit::Excused
            }
            _ if tally.shrugged < nerve.hits_ignored => {
                tally.shrugged += 1;
                Hit::Shrugged
            }
            _ if notch >= last => Hit::Lost,
            _ => {
                let steps = if tally.bloodied { 1 } else { nerve.first_hit_counts };
                tally.bloodied = true;
                notch = notch.down(steps).min(last);
                Hit::Taken { to: notch, weighted: steps > 1 }
            }
        };
        let hits = (0..hits).map(|_| take()).collect();
        let fate = match notch {
            Notch::Spent if from == Notch::Fresh => Fate::Spent,
            Notch::Retreat if from < Notch::Retreat => match self.shelter {
                Some(Shelter { ignores_retreat: true, .. }) => Fate::Holds,
                _ => Fate::Retreats,
            },
            Notch::Eliminated => Fate::Eliminated,
            _ => Fate::Unharmed,
        };
        tally.holding |= fate == Fate::Holds;
        Walk {
            from,
            hits,
            fate,
            tally,
            quality: self.quality,
            first_hit_counts: nerve.first_hit_counts,
            cover_known_to: KnownTo::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use Fate::*;

    use super::*;
    use crate::engine::rules::{Arm, Quality, Rules};

    const FORT: Shelter = Shelter {
        kind: Fortification::Fort,
        hits_ignored: 1,
        each: Period::Combat,
        only_while_fresh: false,
        ignores_retreat: true,
    };

    fn fates(quality: Quality, spent: bool, shelter: Option<Shelter>, last: Notch) -> [Fate; 5] {
        let block = Fighter { spent, shelter, ..Fighter::fresh(Arm::Infantry, quality) };
        [1, 2, 3, 4, 5].map(|hits| block.suffer(hits, last, &Rules::with([]).blocks.combat, 0).fate)
    }

    #[test]
    fn the_fortified_table_of_the_manual() {
        let fortified = |quality, spent| fates(quality, spent, Some(FORT), Notch::Eliminated);
        assert_eq!(fortified(Quality::Elite, false), [Unharmed, Unharmed, Spent, Holds, Eliminated]);
        assert_eq!(fortified(Quality::Regular, false)[..4], [Unharmed, Spent, Holds, Eliminated]);
        assert_eq!(fortified(Quality::Militia, false)[..3], [Unharmed, Holds, Eliminated]);
        assert_eq!(fortified(Quality::Elite, true)[..4], [Unharmed, Unharmed, Holds, Eliminated]);
        assert_eq!(fortified(Quality::Regular, true)[..3], [Unharmed, Holds, Eliminated]);
        assert_eq!(fortified(Quality::Militia, true)[..2], [Unharmed, Eliminated]);
    }

    #[test]
    fn the_track_in_the_open() {
        let open = |quality, spent| fates(quality, spent, None, Notch::Eliminated);
        assert_eq!(open(Quality::Elite, false)[..4], [Unharmed, Spent, Retreats, Eliminated]);
        assert_eq!(open(Quality::Regular, false)[..3], [Spent, Retreats, Eliminated]);
        assert_eq!(open(Quality::Militia, false)[..2], [Retreats, Eliminated]);
        assert_eq!(open(Quality::Regular, true)[..2], [Retreats, Eliminated]);
        assert_eq!(open(Quality::Militia, true)[0], Eliminated);
    }

    #[test]
    fn a_bombardment_loses_hits_past_retreat() {
        assert_eq!(fates(Quality::Militia, true, None, Notch::Retreat), [Retreats; 5]);
    }
}
