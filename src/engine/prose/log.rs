//! Events as the lines of a battle log.

use std::fmt;

use super::{
    blocks::rounds,
    brigades::{rolls, rolls::BrigadesRoll},
    capitalised, clauses, counted, deeds,
    deeds::Deed,
    names, outcome, overruling, terrain,
    words::past,
};
use crate::engine::{
    rules::{Die, Rules, brigades::Maneuver, clause::Effect},
    scenario::{Army, MarkerId, PieceId},
    umpire::{Discovery, Event, Manner, View},
};

/// A die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RolledDie {
    pub face: u8,
    pub missed: bool,
    pub die: Die,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogLine {
    pub turn: u16,
    /// None for the umpire's own announcements.
    pub army: Option<Army>,
    pub headline: String,
    pub detail: String,
    pub dice: Vec<RolledDie>,
    /// Only one army knows it.
    pub secret: bool,
    /// It tells only of a move, or of whose turn it is.
    pub is_routine: bool,
    /// It tells of a piece's own move, towards an enemy or not.
    pub is_a_march: bool,
    /// It tells of a maneuver roll that only says how far a brigade may move.
    pub is_plain_maneuver: bool,
    /// It tells of a unit that is lost, a flag that is taken, or how an attack in Brigades ended.
    pub is_a_result: bool,
    /// How many of the seat's events had happened once this was said.
    pub moment: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub lines: Vec<LogLine>,
    heard: usize,
    /// The marker that the last line found, and whose number would complete it.
    just_found: Option<MarkerId>,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.headline)?;
        if !self.dice.is_empty() {
            write!(f, " [{}]", self.dice.iter().map(|rolled| rolled.face.to_string()).collect::<Vec<_>>().join(" "))?;
        }
        if self.detail.is_empty() { Ok(()) } else { write!(f, ". {}", self.detail) }
    }
}

impl LogLine {
    pub(super) fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    /// Names are plural as often as not, so deeds are told in the past tense, which suits both.
    pub(super) fn deed(view: View, piece: PieceId, deed: impl AsRef<str>) -> Self {
        Self {
            army: view.piece(piece).map(|piece| piece.army),
            ..Self::new(names::piece(view, piece) + " " + deed.as_ref())
        }
    }

    pub(super) fn by(self, army: Army) -> Self {
        Self { army: Some(army), ..self }
    }

    pub(super) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub(super) fn dice(self, faces: &[u8], missed: impl Fn(u8) -> bool) -> Self {
        Self {
            dice: faces.iter().map(|&face| RolledDie { face, missed: missed(face), die: Die::D6 }).collect(),
            ..self
        }
    }

    /// A find belongs to the army that alone knows it.
    fn known_to(self, known_to: [bool; 2]) -> Self {
        let only = terrain::sole_knower(known_to);
        Self { secret: only.is_some(), army: only.or(self.army), ..self }
    }
}

impl Log {
    /// Tells of an event that the seat has seen, given its view from just before.
    pub fn hear(&mut self, view: View, event: &Event) {
        self.heard += 1;
        let found = self.just_found.take();
        let lines = match *event {
            Event::Disclosed { marker, number, known_to } => {
                let finding = self.lines.pop_if(|_| found == Some(marker));
                let line = finding
                    .unwrap_or_else(|| LogLine::new(format!("Turned over in {}", terrain::marker_place(view, marker))));
                vec![line.detail(terrain::found(view, marker, number)).known_to(known_to)]
            }
            Event::Discovered { marker, army, piece, how, .. } => {
                self.just_found = Some(marker);
                vec![discovery(view, marker, army, piece, how)]
            }
            Event::RoundRolled { pieces, ref matchup, ref throws } => {
                rounds::round_lines(view, pieces, matchup, throws)
            }
            Event::VolleyFired { .. } | Event::MeleeRolled { .. } => {
                BrigadesRoll::all_in(view, event).iter().map(|roll| roll.line(view)).collect()
            }
            _ => match deeds::deed(view, event) {
                Some(Deed { piece, words, detail, .. }) => {
                    vec![LogLine::deed(view, piece, past(&words)).detail(detail)]
                }
                None => line(view, event).into_iter().collect(),
            },
        };
        let turn = if let Event::TurnBegan { turn } = *event { turn } else { view.progress().turn };
        let is_routine = match *event {
            Event::Moved { manner: Manner::March | Manner::Attack, .. }
            | Event::Formed { .. }
            | Event::TurnBegan { .. }
            | Event::HalfTurnBegan(_)
            | Event::ChitDrawn { .. }
            | Event::RoundRolled { .. }
            | Event::AlterRolled { .. } => true,
            Event::Maneuvered { piece, result: Maneuver { withdraws: None, quits: false, .. }, .. } => {
                view.piece(piece).is_some_and(|it| !it.condition.disordered)
            }
            _ => false,
        };
        let is_plain_maneuver = is_routine && matches!(event, Event::Maneuvered { .. });
        let is_a_result =
            matches!(event, Event::Eliminated { .. } | Event::ObjectiveTaken { .. } | Event::MeleeRolled { .. });
        self.lines.extend(lines.into_iter().enumerate().map(|(nth, line)| LogLine {
            turn,
            is_a_result: is_a_result && nth == 0,
            is_routine,
            is_a_march: is_routine && matches!(event, Event::Moved { .. }),
            is_plain_maneuver,
            moment: self.heard,
            ..line
        }));
    }
}

/// The log's line for an event that is no deed of one piece.
fn line(view: View, event: &Event) -> Option<LogLine> {
    let setting = view.setting();

    Some(match *event {
        Event::Arrived { token, .. } if view.progress().turn > 0 => {
            let name = names::of(view, token.army, token.leads, view.piece(token.id).and_then(|piece| piece.identity));
            LogLine::new(format!("{name} arrived")).by(token.army)
        }

        Event::Overruled { piece, base, condition } => {
            let line = LogLine::new(format!("Umpire overruled: {}", names::piece(view, piece)));
            line.by(view.piece(piece)?.army).detail(overruling::changes(view.piece(piece)?, base, condition))
        }
        Event::HitsTaken { piece, ref walk } => rounds::hits_line(view, piece, walk),
        // A modifier is named beside its dice.
        Event::RuleApplied(ref applied) if !matches!(applied.effect, Some(Effect::Roll(_))) => {
            let dice = applied
                .dice
                .iter()
                .map(|&face| RolledDie { face, missed: false, die: setting.rule_set.die() })
                .collect();
            let line = LogLine::new(format!("House rule: {}", applied.rule)).by(view.piece(applied.piece)?.army);
            LogLine { dice, ..line.detail(clauses::rule_use(view, applied)).known_to(applied.known_to) }
        }
        Event::HalfTurnBegan(army) => LogLine::new(format!("{} maneuver rolls", setting.armies[army].name)).by(army),
        Event::Maneuvered { piece, face, ref modifiers, result } => {
            rolls::maneuver_line(view, piece, face, modifiers, result)?
        }
        Event::Seated(seating) => {
            let (name, effect) = names::seating(seating);
            LogLine::new(format!("The players changed how they sit: {}", name.to_lowercase())).detail(effect)
        }
        Event::WorksShown { marker, ref works, ref dice, known_to } => {
            let headline = format!("{} in {}", capitalised(works.kind.name()), terrain::marker_place(view, marker));
            let detail = format!("{} long, facing {:.0}°.", works.line.length(), works.bearing().degrees());
            let is_news = view.works().all(|known| known.it != works);
            is_news.then(|| LogLine::new(headline).detail(detail).dice(dice, |_| false).known_to(known_to))?
        }
        Event::TrailShown { marker, hours, ref dice, known_to, .. } => {
            let detail = hours.map(|[from, to]| format!("From {from} o'clock to {to} o'clock.")).unwrap_or_default();
            let line = LogLine::new(format!("A trail through {}", terrain::marker_place(view, marker))).detail(detail);
            view.trails().all(|(known, _)| known != marker).then(|| line.dice(dice, |_| false).known_to(known_to))?
        }
        Event::TurnBegan { turn } => LogLine::new(format!("Turn {turn}")),
        Event::ChitDrawn { chit, .. } => {
            LogLine::new(format!("{} to move", names::chit(view, chit))).by(chit.army(setting))
        }
        Event::AlterRolled { command, face, success } => {
            let command = setting.command(command);
            let headline =
                format!("{} {} the order", command.name, if success { "altered" } else { "failed to alter" });
            LogLine::new(headline)
                .by(command.army)
                .detail(format!("It needed {} or less.", command.rating))
                .dice(&[face], |_| !success)
        }
        Event::ObjectiveTaken { objective, by } => {
            let objective = setting.objectives.get(objective)?;
            let detail = format!("It is worth {}.", counted(objective.points, "point"));
            LogLine::new(format!("{} taken by {}", capitalised(&objective.name), setting.armies[by].name))
                .by(by)
                .detail(detail)
        }
        Event::RulesChanged(ref rules) => flipped(view.rules(), rules)?,
        Event::Ended(ref end) => LogLine::new(outcome::headline(view, end)).detail(outcome::reason(view, end)),
        _ => return None,
    })
}

fn discovery(view: View, marker: MarkerId, army: Army, piece: Option<PieceId>, how: Discovery) -> LogLine {
    let verb = past(deeds::meeting(view, how));
    let finder =
        piece.map_or_else(|| format!("{} troops", view.setting().armies[army].name), |piece| names::piece(view, piece));
    LogLine::new(format!("{finder} {verb} {}", terrain::marker_place(view, marker)))
        .by(army)
        .detail("The find is a secret.")
}

fn flipped(before: &Rules, after: &Rules) -> Option<LogLine> {
    let switch = before.differences(after).next()?;
    Some(LogLine::new(format!("{} is now {}", switch.name(), if after.has(switch) { "on" } else { "off" })))
}
