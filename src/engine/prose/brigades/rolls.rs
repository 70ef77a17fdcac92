//! The D10s of Brigades in words, for the log, the captions and the cards.

use crate::engine::{
    prose::{
        LogLine, RolledDie,
        captions::Subject,
        names,
        words::{capitalised, counted, modifier, multiple, number_of, those_that_hold},
    },
    rules::{
        Die, Fortification, Modifier, Rules, Side,
        brigades::{Allowance, FireResult, Maneuver, Withdrawal},
    },
    scenario::{Army, PieceId},
    umpire::{Event, FireShare, View},
};

/// One die of a volley or a melee.
#[derive(Clone, Debug, PartialEq)]
pub struct BrigadesRoll {
    pub piece: PieceId,
    pub army: Army,
    pub face: u8,
    pub total: i32,
    /// What it did, such as "fired on the Guards".
    deed: String,
    /// Whose die it is, or at whom.
    pub heading: String,
    /// The fire points, and each modifier.
    pub modifiers: Vec<String>,
    /// What the roll had to come to, such as "Needs 5 to disorder, 8 for a stand".
    pub needed: String,
    pub result: String,
    /// What a fortification saved, as a sentence.
    pub saving: Option<String>,
}

impl BrigadesRoll {
    /// None but for a volley, a melee or a maneuver roll.
    pub fn all_in(view: View, event: &Event) -> Vec<Self> {
        match *event {
            Event::VolleyFired { .. } => Self::of_volley(view, event).into_iter().collect(),
            Event::MeleeRolled { .. } => {
                Side::BOTH.into_iter().filter_map(|side| Self::of_melee(view, event, side)).collect()
            }
            Event::Maneuvered { .. } => Self::of_maneuver(view, event).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    fn of_maneuver(view: View, event: &Event) -> Option<Self> {
        let Event::Maneuvered { piece, face, ref modifiers, result } = *event else { return None };
        let unit = view.piece(piece)?;
        Some(Self {
            piece,
            army: unit.army,
            face,
            total: Modifier::total(face, modifiers),
            deed: maneuver(result, unit.condition.disordered),
            heading: names::piece(view, piece),
            modifiers: modifiers.iter().map(modifier).collect(),
            needed: needed_to_maneuver(view.rules(), unit.condition.disordered).trim_end_matches(". ").to_owned(),
            result: if result.withdraws.is_some() || result.quits {
                "Falls back".to_owned()
            } else {
                capitalised(allowance(result.allowance))
            },
            saving: None,
        })
    }

    fn of_volley(view: View, event: &Event) -> Option<Self> {
        let Event::VolleyFired { ref shares, target, ref volley, face, effect: result } = *event else { return None };
        let (chief, name) = (view.piece(shares.first()?.piece)?, names::piece(view, target));
        let others = if shares.len() > 1 {
            format!("and {} ", counted(shares.len() as u64 - 1, "other"))
        } else {
            String::new()
        };
        Some(Self {
            piece: chief.id,
            army: chief.army,
            face,
            total: volley.roll(face, &view.rules().brigades.fire),
            deed: format!("{others}fired on {name}"),
            heading: format!("On {name}"),
            modifiers: [fire_points(volley.points)].into_iter().chain(volley.modifiers.iter().map(modifier)).collect(),
            needed: needed_by_fire(
                view.rules().brigades.fire.rolls_for(volley.points),
                view.piece(target)?.is_battery(),
            ),
            result: effect(result, view.piece(target)?.is_battery()),
            saving: saving(volley.shelter.map(|it| it.kind), result.saved),
        })
    }

    fn of_melee(view: View, event: &Event, side: Side) -> Option<Self> {
        let Event::MeleeRolled { pieces, faces, ref modifiers, saved_by, saved, .. } = *event else { return None };
        let totals = Side::BOTH.map(|side| Modifier::total(faces[side], &modifiers[side]));
        let (result, ending) = match view.rules().brigades.melee.lead_of(side, totals) {
            0 => ("A tie".to_owned(), "tied"),
            margin @ 1.. => (format!("Wins by {margin}"), "won"),
            margin => (format!("Loses by {}", -margin), "lost"),
        };
        let enemy = names::piece(view, pieces[side.other()]);
        Some(Self {
            piece: pieces[side],
            army: view.piece(pieces[side])?.army,
            face: faces[side],
            total: totals[side],
            deed: match side {
                Side::Attacker => format!("attacked {enemy}, and {ending}"),
                Side::Defender => format!("defended against {enemy}"),
            },
            heading: names::piece(view, pieces[side]),
            modifiers: modifiers[side].iter().map(modifier).collect(),
            needed: format!("Needs to beat the enemy's total of {}", totals[side.other()]),
            result,
            saving: saving(saved_by, saved).filter(|_| side == Side::Defender),
        })
    }

    pub fn line(&self, view: View) -> LogLine {
        let saving = self.saving.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
        let detail =
            format!("{}. {} {}.{saving}", self.needed, sum(self.face, &self.modifiers, self.total), self.result);
        rolled(LogLine::deed(view, self.piece, &self.deed).detail(detail), self.face)
    }
}

pub fn maneuver_line(
    view: View,
    piece: PieceId,
    face: u8,
    modifiers: &[Modifier],
    result: Maneuver,
) -> Option<LogLine> {
    let each: Vec<_> = modifiers.iter().map(modifier).collect();
    let was_disordered = view.piece(piece)?.condition.disordered;
    let line = LogLine::deed(view, piece, maneuver(result, was_disordered));
    let detail = needed_to_maneuver(view.rules(), was_disordered) + &sum(face, &each, Modifier::total(face, modifiers));
    Some(rolled(line.detail(detail), face))
}

/// Who has won, given the attacker's roll and the defender's.
pub fn melee_caption(view: View, rolls: [&BrigadesRoll; 2]) -> String {
    let totals = rolls.map(|roll| roll.total);
    match view.rules().brigades.melee.lead_of(Side::Attacker, totals) {
        0 if totals[0] == totals[1] => format!("The melee is tied at {}.", totals[0]),
        0 => format!("At {} to {}, the melee is a tie.", totals[0], totals[1]),
        lead => format!(
            "{} the melee by {}.",
            Subject::of(view, rolls[usize::from(lead < 0)].piece).does("win"),
            lead.abs()
        ),
    }
}

pub fn allowance(allowance: Allowance) -> &'static str {
    match allowance {
        Allowance::Nothing => "no move",
        Allowance::Half => "a half move",
        Allowance::Full => "a full move",
    }
}

pub fn fire_points(points: f64) -> String {
    format!("{} fire point{}", (points * 100.0).round() / 100.0, if points == 1.0 { "" } else { "s" })
}

/// What a volley does to a brigade, or to a battery.
pub fn effect(effect: FireResult, on_battery: bool) -> String {
    match (effect.stands, effect.disorders, on_battery) {
        (0, false, _) => "No effect".to_owned(),
        (0, true, true) => "Silenced".to_owned(),
        (0, true, false) => "Disordered".to_owned(),
        (1, _, true) => "One loss".to_owned(),
        (_, _, true) => "Wrecked".to_owned(),
        (stands, ..) => format!("Loses {}", counted(stands, "stand")),
    }
}

/// What has changed a unit's fire, such as "Damaged: half fire".
pub fn multipliers(share: &FireShare, rules: &Rules) -> Vec<String> {
    let fire = &rules.brigades.fire;
    let all = [
        (share.enfilade, "From the flank", fire.enfilade),
        (share.shaken, "Disordered or low on ammunition", fire.shaken),
        (share.damaged, "Damaged", fire.damaged),
    ];
    those_that_hold(all.map(|(applies, cause, factor)| (applies, format!("{cause}: {} fire", multiple(factor)))))
}

fn saving(by: Option<Fortification>, stands: u8) -> Option<String> {
    (stands > 0)
        .then(|| capitalised(&format!("{} {}.", Subject::shelter(by).does("save"), number_of(stands.into(), "stand"))))
}

fn sum(face: u8, modifiers: &[String], total: i32) -> String {
    match modifiers {
        [] => format!("It rolled {face}."),
        _ if total == i32::from(face) => format!("It rolled {face} ({}).", modifiers.join(", ").to_lowercase()),
        _ => format!("It rolled {face}, which counts as {total} ({}).", modifiers.join(", ").to_lowercase()),
    }
}

/// `rolls` are the row of the fire table.
fn needed_by_fire(rolls: &[i8], on_battery: bool) -> String {
    let [shake, loss] = if on_battery { ["to silence", "to damage"] } else { ["to disorder", "for a stand"] };
    match rolls {
        [] => "Too little fire to tell".to_owned(),
        [first] => format!("Needs {first} {shake}"),
        [first, second, ..] => format!("Needs {first} {shake}, {second} {loss}"),
    }
}

fn needed_to_maneuver(rules: &Rules, is_disordered: bool) -> String {
    let rows = if is_disordered { &rules.brigades.maneuver.disordered } else { &rules.brigades.maneuver.in_good_order };
    let least = |what, gives: fn(&Maneuver) -> bool| rows.iter().find(|row| gives(row)).map(|row| (row.from, what));
    let all = [
        least(" to rally", |row| !row.disordered).filter(|_| is_disordered),
        least(" for a half move", |row| row.allowance == Allowance::Half),
        least(" for a full move", |row| row.allowance == Allowance::Full),
    ];
    let mut words = String::with_capacity(160);
    for (roll, what) in all.into_iter().flatten() {
        words.extend([if words.is_empty() { "Needs " } else { ", " }, &roll.to_string(), what]);
    }
    if words.is_empty() { words } else { words + ". " }
}

fn rolled(line: LogLine, face: u8) -> LogLine {
    LogLine { dice: vec![RolledDie { face, missed: false, die: Die::D10 }], ..line }
}

fn maneuver(result: Maneuver, was_disordered: bool) -> String {
    let deed = match (result.withdraws, result.allowance) {
        _ if result.quits => "broke and ran",
        (Some(Withdrawal::FullMove), _) => "fled",
        (Some(Withdrawal::OutOfRange), _) => "wavered, and had to keep out of range",
        (None, Allowance::Nothing) => "had to stand still",
        (None, Allowance::Half) => "got a half move",
        (None, Allowance::Full) => "got a full move",
    };
    if was_disordered && !result.disordered { format!("rallied and {deed}") } else { deed.to_owned() }
}
