//! A round of Blocks and its hits in words, for the log, the captions and the cards.

use crate::engine::{
    prose::{
        LogLine, capitalised,
        captions::Subject,
        counted, names,
        words::{modifier, multiple, number_of},
    },
    rules::{
        Side,
        blocks::{Combat, Fate, Fighter, Hit, Matchup, Notch, Walk},
    },
    scenario::PieceId,
    umpire::{Throw, View},
};

/// What became of one hit of a walk, such as "absorbed by the fort".
pub fn hit(hit: Hit, walk: &Walk) -> String {
    match hit {
        Hit::Absorbed(kind) => format!("absorbed by the {}", kind.name()),
        Hit::Covered => "absorbed by cover".to_owned(),
        Hit::Excused => "ignored by a house rule".to_owned(),
        Hit::Shrugged => format!("ignored by {} troops", walk.quality.name()),
        Hit::Lost if walk.fate != Fate::Eliminated => {
            "no further effect, since fire only drives a block back".to_owned()
        }
        Hit::Lost => "no further effect".to_owned(),
        Hit::Taken { to, weighted } => {
            let step = match to {
                Notch::Fresh | Notch::Spent => "spent",
                Notch::Retreat if walk.fate == Fate::Eliminated => "would retreat",
                Notch::Retreat => "retreat",
                Notch::Eliminated => "eliminated",
            };
            if weighted { format!("{}, {step}", weight(walk)) } else { step.to_owned() }
        }
    }
}

/// Such as "counts double on Militia troops".
fn weight(walk: &Walk) -> String {
    format!("counts {} on {} troops", multiple(walk.first_hit_counts.into()), walk.quality.name())
}

pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Unharmed => "Unharmed",
        Fate::Spent => "Spent",
        Fate::Holds => "Holds on",
        Fate::Retreats => "Retreats",
        Fate::Eliminated => "Eliminated",
    }
}

/// What will soften or sharpen the next hits on a block: each cause, and its effect.
pub fn resilience(fighter: &Fighter, combat: &Combat) -> Vec<(String, String)> {
    let (nerve, tally, quality) = (combat.nerve(fighter.quality), fighter.tally, fighter.quality.name().to_owned());
    let shelter = fighter.shelter.map(|shelter| {
        let absorbs = fighter.absorbs();
        let effects =
            [(absorbs > 0).then(|| format!("absorbs {absorbs}")), shelter.ignores_retreat.then(|| "no retreat".into())];
        (capitalised(shelter.kind.name()), effects.into_iter().flatten().collect::<Vec<_>>().join(", "))
    });
    let shrugs = nerve.hits_ignored.saturating_sub(tally.shrugged);
    let ignores = (shrugs > 0).then(|| (quality.clone(), format!("ignores {}", counted(shrugs, "hit"))));
    let counts = nerve.first_hit_counts;
    let weighs = (counts > 1 && !tally.bloodied).then(|| (quality, format!("first hit counts as {counts}")));
    [shelter, ignores, weighs].into_iter().flatten().collect()
}

pub fn round_lines(view: View, pieces: [PieceId; 2], matchup: &Matchup, throws: &[Throw; 2]) -> Vec<LogLine> {
    let line = |side: Side| {
        let throw = &throws[side];
        let verb = match side {
            _ if matchup.bombardment => "bombarded",
            Side::Attacker => "attacked",
            Side::Defender => "fought back at",
        };
        let reasons = throw.modifiers.iter().map(|it| format!(" {}.", modifier(it)));
        let detail = format!("{} on {}+.{}", counted(throw.hits(), "hit"), throw.hits_on, reasons.collect::<String>());
        let deed = LogLine::deed(view, pieces[side], format!("{verb} {}", names::piece(view, pieces[side.other()])));
        deed.detail(detail).dice(&throw.faces, |face| face < throw.hits_on)
    };
    Side::BOTH.into_iter().filter(|&side| !throws[side].faces.is_empty()).map(line).collect()
}

pub fn round_caption(view: View, pieces: [PieceId; 2], matchup: &Matchup, throws: &[Throw; 2]) -> String {
    let [attacker, defender] = pieces.map(|piece| Subject::of(view, piece));
    let [scored, reply] = throws.each_ref().map(|throw| number_of(throw.hits().into(), "hit"));
    match matchup.bombardment {
        true => format!("{} {}, and {} {scored}.", attacker.does("bombard"), defender.name, attacker.agree("score")),
        false => {
            format!("{} {scored}, and {} {}.", attacker.does("score"), defender.name, reply.replace("no hits", "none"))
        }
    }
}

pub fn hits_line(view: View, piece: PieceId, walk: &Walk) -> LogLine {
    let each = walk.hits.iter().zip(1..).map(|(&hit, number)| format!("Hit {number}: {}.", self::hit(hit, walk)));
    let held = (walk.fate == Fate::Holds).then(|| "The retreat is ignored.".to_owned());
    let deed = format!("took {}", counted(walk.hits.len() as u64, "hit"));
    LogLine::deed(view, piece, deed).detail(each.chain(held).collect::<Vec<_>>().join(" "))
}

/// A sentence for each hit. The block is named once, and is "it" or "them" after that.
pub fn hits_caption(block: &Subject, walk: &Walk, in_return: bool) -> String {
    let mut named = false;
    let sentence = |(nth, hit): (usize, &Hit)| {
        let which = match ["the first hit", "the second", "the third", "the fourth"].get(nth) {
            _ if walk.hits.len() == 1 => {
                if matches!(hit, Hit::Taken { .. }) {
                    "one hit"
                } else {
                    "the hit"
                }
            }
            which => which.unwrap_or(&"the next"),
        };
        let mut whom = || if std::mem::replace(&mut named, true) { block.pronoun() } else { &block.name };
        let text = match *hit {
            Hit::Absorbed(kind) => format!("{} {which}.", Subject::shelter(Some(kind)).does("absorb")),
            Hit::Covered => format!("{} {which}.", Subject::shelter(None).does("absorb")),
            Hit::Shrugged => format!("being {}, {} {which}.", walk.quality.name(), block.does("ignore")),
            Hit::Excused => format!("a house rule cancels {which}."),
            Hit::Lost => return None,
            Hit::Taken { to, weighted } => {
                let weighed = if weighted { format!(" {}, and", weight(walk)) } else { String::new() };
                let effect = match to {
                    Notch::Fresh | Notch::Spent => format!("leaves {} spent", whom()),
                    Notch::Retreat if walk.fate == Fate::Holds => {
                        format!("would drive {} back, but the retreat is ignored", whom())
                    }
                    Notch::Retreat if walk.fate != Fate::Retreats => format!("would drive {} back", whom()),
                    Notch::Retreat => format!("drives {} back", whom()),
                    Notch::Eliminated if walk.fate != Fate::Eliminated => format!("would eliminate {}", whom()),
                    Notch::Eliminated => format!("eliminates {}", whom()),
                };
                format!("{which}{weighed} {effect}.")
            }
        };
        Some(if in_return && nth == 0 { format!("In return, {text}") } else { capitalised(&text) })
    };
    walk.hits.iter().enumerate().filter_map(sentence).collect::<Vec<_>>().join(" ")
}
