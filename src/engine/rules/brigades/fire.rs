//! Fire points, and the fire table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::rules::{
    Die, Inches, KnownTo, Modifier, Odds, Shelter, Side,
    clause::{CombatResult, Effects},
    patch::{figures, plain_figures},
};

plain_figures!(Vec<Band> as 0.0..=240.0, Vec<Row> as -20.0..=1000.0);

figures! {
    Fire / FirePatch {
        /// A stand's fire points, out to each range.
        infantry_stand: Vec<Band>,
        /// A heavy battery's fire points, out to each range.
        heavy_battery: Vec<Band>,
        /// A light battery's fire points, out to each range.
        light_battery: Vec<Band>,
        /// Multiplies the points of a unit that is disordered, low on ammunition or both.
        shaken: f64,
        /// Multiplies the points of a damaged battery.
        damaged: f64,
        /// Multiplies the points of fire on a flank.
        enfilade: f64,
        /// Added against a column, a limbered battery or mounted cavalry.
        dense_target: i8,
        /// Added against a target in light cover.
        light_cover: i8,
        /// Added against a target in heavy cover.
        heavy_cover: i8,
        /// No roll counts as less.
        lowest_roll: i8,
        /// No roll counts as more.
        highest_roll: i8,
        /// The face that leaves the chief firer low.
        low_on_ammunition: u8,
        /// For so many points, the lowest roll that disorders, and then the lowest for each stand lost.
        table: Vec<Row>,
    }
}

/// So many points, out to this range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    pub range: Inches,
    pub points: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub points: f64,
    pub rolls: Vec<i8>,
}

/// All the fire on one target, as its event records it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Volley {
    pub points: f64,
    #[serde(alias = "factors")]
    pub modifiers: Vec<Modifier>,
    pub shelter: Option<Shelter>,
    #[serde(default, skip_serializing_if = "KnownTo::is_public")]
    pub cover_known_to: KnownTo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FireResult {
    pub disorders: bool,
    /// After a fortification has saved what it can.
    pub stands: u8,
    pub saved: u8,
}

impl Fire {
    /// The lowest roll that disorders, and then the lowest for each stand lost. A total between two rows uses the lower.
    pub fn rolls_for(&self, points: f64) -> &[i8] {
        self.table.iter().rfind(|row| row.points <= points).map_or(&[], |row| &row.rolls)
    }
}

impl Band {
    pub fn points_at(bands: &[Self], range: Inches) -> f64 {
        bands.iter().find(|band| range.within(band.range)).map_or(0.0, |band| band.points)
    }
}

impl Volley {
    /// As it is told to a firer who has not scouted the target's ground.
    pub fn veiled(&self) -> Self {
        let shelter = self.shelter.filter(|shelter| shelter.kind.is_plain_to_see());
        Self { shelter, cover_known_to: KnownTo::default(), ..self.clone() }
    }

    pub fn roll(&self, face: u8, fire: &Fire) -> i32 {
        Modifier::total(face, &self.modifiers).max(fire.lowest_roll.into()).min(fire.highest_roll.into())
    }
}

/// A volley with all that bears on its die. The umpire takes its step with the face that fell, and the odds with each.
#[derive(Clone, Debug, PartialEq)]
pub struct Firing<'r> {
    pub volley: Volley,
    pub figures: &'r Fire,
    /// The clauses that hold for the chief firer, and for the target.
    pub effects: [Effects<'r>; 2],
    /// How many losses end the target.
    pub strength: u8,
}

/// What one face does, and what clauses had to do with it.
pub struct VolleyHarm {
    pub result: FireResult,
    /// The stands that the die called for, before anything saved them.
    pub due: u8,
    pub is_capped: bool,
    pub excused: u8,
    /// What becomes of a target that would have been eliminated.
    pub instead: Option<CombatResult>,
}

impl Firing<'_> {
    pub fn step(&self, face: u8) -> VolleyHarm {
        let (Self { volley, figures, effects: [firer, target], .. }, roll) =
            (self, self.volley.roll(face, self.figures));
        let rolls = figures.rolls_for(volley.points);
        let reached = rolls.iter().filter(|&&lowest| i32::from(lowest) <= roll).count() as u8;
        let called_for = reached.saturating_sub(1);
        let due = firer.most_hits().map_or(called_for, |most| most.min(called_for));
        let saved = due.min(volley.shelter.map_or(0, |shelter| shelter.hits_ignored));
        let excused = target.hits_ignored(due).min(due - saved);
        let stands = due - saved - excused;
        let instead = target
            .instead_of(CombatResult::Eliminated, due)
            .filter(|&it| stands >= self.strength && it != CombatResult::Spent);
        let result =
            FireResult { disorders: reached > 0, stands: instead.map_or(stands, |_| self.strength - 1), saved };
        VolleyHarm { result, due, is_capped: due < called_for, excused, instead }
    }

    /// What it does on average, with the target as the defender.
    pub fn estimate(&self) -> Odds {
        let mut odds = Odds::default();
        for (face, count) in (1..=Die::D10.faces).zip(self.effects[0].d10_counts()) {
            let (result, chance) = (self.step(face).result, f64::from(count) / 100.0);
            odds.stands_lost[Side::Defender] += chance * f64::from(result.stands.min(self.strength));
            odds.disordered[Side::Defender] += chance * f64::from(result.disorders);
            odds.eliminated[Side::Defender] += chance * f64::from(result.stands >= self.strength);
        }
        odds
    }

    pub fn odds(&self) -> BTreeMap<FireResult, f64> {
        let mut odds = BTreeMap::new();
        for (face, count) in (1..=Die::D10.faces).zip(self.effects[0].d10_counts()) {
            *odds.entry(FireResult { saved: 0, ..self.step(face).result }).or_default() += f64::from(count) / 100.0;
        }
        odds
    }
}
