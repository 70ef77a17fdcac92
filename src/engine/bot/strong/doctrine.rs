//! What the strong player thinks each thing is worth. The figures are in `assets/computer.ron`, and `fitting.rs` finds them.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::engine::{bot::quick::aims::Ambition, rules::RuleSet};

/// Worth is counted in fresh Regular units of infantry.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Doctrine {
    pub ambition: Ambition,

    /// The share of a unit's worth that goes when it is spent or, in Brigades, disordered.
    pub wear: f64,
    /// The share that goes when it is eliminated, besides its wear and its stands.
    pub kill: f64,
    /// A point that the enemy would score for the next stands that a brigade loses.
    pub points: f64,
    /// Being the better able to fire as a charge goes in.
    pub fire_first: f64,
    /// The share of that worth which is left in the last turn.
    pub last_turn: f64,
    /// Its own losses beside the enemy's: when it is ahead, and when it is behind.
    pub care_ahead: f64,
    pub care_behind: f64,

    /// An average objective, and what that gains as the end comes near.
    pub flag: f64,
    pub late_flag: f64,
    /// To stand guard over an objective of its own, and to walk onto one that is not, as shares of that.
    pub guard: f64,
    pub seize: f64,
    /// To win or lose a fight at an objective, likewise.
    pub stake: f64,
    /// A march towards its goal: when it is ahead, when it is behind, and what more when time is short.
    pub advance_ahead: f64,
    pub advance_behind: f64,
    pub haste: f64,

    /// An enemy's best attack, if that enemy has still to move in this turn, and if it has moved.
    pub danger_now: f64,
    pub danger_later: f64,
    /// What an enemy gains by each other that could join in.
    pub outnumbered: f64,
    /// How much less an enemy is feared for each friend that it could attack instead.
    pub safety_in_numbers: f64,
    /// An attack that would do the enemy more harm than good, and that it may make all the same.
    pub lure: f64,
    /// Its own best attack from there, in the next turn, and what it expects of friends' help in that.
    pub prospect: f64,
    pub prospect_help: f64,
    /// Its own fire, the enemy's, and the enemy's on a charge.
    pub fire: f64,
    pub under_fire: f64,
    pub charge_under_fire: f64,

    /// What an attack must gain to be made at all.
    pub attack_bar: f64,
    /// What an attack gains by each friend that has gone in, and each that could.
    pub company: f64,
    pub help: f64,
    /// The share of an attack's worth that is left if its target has still to move, and so could slip away.
    pub evasion: f64,
    /// To support a friend who is fighting, and one who is threatened.
    pub support: f64,
    pub backing: f64,
    pub works: f64,
    /// A leader with a brigade that must rally.
    pub rally: f64,
    /// To do as the quick player would.
    pub habit: f64,
}

impl Doctrine {
    pub fn of(rule_set: RuleSet) -> Self {
        static BOTH: LazyLock<[Doctrine; 2]> =
            LazyLock::new(|| ron::from_str(include_str!("../../../../assets/computer.ron")).expect("a test reads it"));
        BOTH[rule_set as usize]
    }

    /// The same, with risks counting for so many times as much.
    pub fn with_caution(self, caution: f64) -> Self {
        Self {
            care_ahead: self.care_ahead * caution.sqrt(),
            care_behind: self.care_behind * caution.sqrt(),
            danger_now: self.danger_now * caution,
            danger_later: self.danger_later * caution,
            ..self
        }
    }
}
