//! What is added to a die, and why. Both rule sets share it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AreaKind, CoverFrom, Side, WorksKind};

/// The aliases read format 1 saves, in which each rule set had a type of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    #[serde(alias = "cause", alias = "reason")]
    pub source: ModifierSource,
    #[serde(alias = "value")]
    pub amount: i8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModifierSource {
    /// A house rule's clause, by its name.
    Rule(Arc<str>),
    // Blocks.
    Cover(CoverFrom),
    Flanking,
    Flanked,
    CavalryOnFreshInfantry,
    CavalryOnSpentInfantry,
    PressedOn,

    // Brigades.
    Fresh,
    Spent,
    LeaderNear,
    LeaderAttached,
    ExceptionalLeader,
    Column,
    DenseTarget,
    LightCover,
    HeavyCover,
    DoubleLine,
    MountedCharge,
    Breakthrough,
    Ferocious,
    Ground(CoverFrom),
    Works(WorksKind),
    Outnumbered,
    Disordered,
    LowOnAmmunition,
    StandsLost,
    Exposed,
}

/// One line of a rule set's list of modifiers. The dice, the odds and the help page all read that list.
pub struct ModifierRule<Fight> {
    pub modifier: Modifier,
    /// How many times it applies to that side's dice.
    times: fn(&Fight, Side) -> u8,
}

impl<Fight> ModifierRule<Fight> {
    pub fn new(source: ModifierSource, amount: i8, times: fn(&Fight, Side) -> u8) -> Self {
        Self { modifier: Modifier { source, amount }, times }
    }

    pub fn applied(&self, fight: &Fight, side: Side) -> Option<Modifier> {
        let times = i8::try_from((self.times)(fight, side)).unwrap_or(i8::MAX);
        (times != 0).then(|| Modifier::of(self.modifier.source.clone(), self.modifier.amount.saturating_mul(times)))?
    }
}

impl Modifier {
    /// None if it comes to nothing.
    pub fn of(source: ModifierSource, amount: i8) -> Option<Self> {
        (amount != 0).then_some(Self { source, amount })
    }

    /// The modifiers that apply, leaving out those that come to nothing.
    pub fn list(candidates: impl IntoIterator<Item = (bool, ModifierSource, i8)>) -> Vec<Self> {
        candidates
            .into_iter()
            .filter_map(|(applies, source, amount)| Self::of(source, amount).filter(|_| applies))
            .collect()
    }

    pub fn total(face: u8, modifiers: &[Self]) -> i32 {
        modifiers.iter().fold(face.into(), |total, modifier| total + i32::from(modifier.amount))
    }

    pub fn name(&self) -> String {
        use ModifierSource::*;
        let name = match self.source {
            Rule(ref name) => name,
            Cover(CoverFrom::Crossing) => "Attacking across water",
            Ground(CoverFrom::Crossing) => "Attacked across water",
            Cover(from) | Ground(from) => return cover_name(from),
            Works(WorksKind::Breastworks) => "Breastworks",
            Works(WorksKind::Trenches) => "Trenches",
            Flanking => "Striking a flank",
            Flanked => "Fighting while flanked",
            CavalryOnFreshInfantry => "Cavalry on fresh infantry",
            CavalryOnSpentInfantry => "Cavalry on spent infantry",
            PressedOn => "Came through a ditch",
            Fresh => "Fresh",
            Spent => "Spent",
            LeaderNear => "Leader near",
            LeaderAttached => "Leader attached",
            ExceptionalLeader => "Exceptional leader",
            Column => "In column",
            DenseTarget => "Dense target",
            LightCover => "Light cover",
            HeavyCover => "Heavy cover",
            DoubleLine => "Double line",
            MountedCharge => "Mounted charge",
            Breakthrough => "Breakthrough",
            Ferocious => "Ferocious",
            Outnumbered => "Outnumbered",
            Disordered => "Disordered",
            LowOnAmmunition => "Low on ammunition",
            StandsLost => "Stands just lost",
            Exposed => "Flanked or on the march",
        };
        name.to_owned()
    }
}

fn cover_name(from: CoverFrom) -> String {
    match from {
        CoverFrom::Area(AreaKind::Slope) => "Cover from the slope".to_owned(),
        CoverFrom::Area(kind) => format!("Cover in the {}", kind.name()),
        CoverFrom::Feature(feature) => format!("Cover from {}", feature.name()),
        CoverFrom::Fortification(kind) => format!("Cover from the {}", kind.name()),
        CoverFrom::Crossing | CoverFrom::Unnamed => "Cover".to_owned(),
    }
}
