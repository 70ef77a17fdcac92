//! Events as the lines of a battle log.

use std::fmt;

use super::{brigades, capitalised, combat, counted, names, outcome, overruling, signed, terrain, words::to_a_tenth};
use crate::engine::{
    geometry::Route,
    rules::{
        Die, Formation, Inches, Rules, Side,
        blocks::{Fate, Matchup, Walk},
    },
    scenario::{Army, MarkerId, PieceId},
    umpire::{Discovery, Event, Loss, Manner, Throw, View},
};

/// A die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pip {
    pub face: u8,
    pub missed: bool,
    pub die: Die,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub turn: u16,
    /// None for the umpire's own announcements.
    pub army: Option<Army>,
    pub headline: String,
    pub detail: String,
    pub dice: Vec<Pip>,
    /// Only one army knows it.
    pub secret: bool,
    /// How many of the seat's events had happened once this was said.
    pub moment: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub lines: Vec<Line>,
    heard: usize,
    /// The marker that the last line found, and whose number would complete it.
    just_found: Option<MarkerId>,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.headline)?;
        if !self.dice.is_empty() {
            write!(f, " [{}]", self.dice.iter().map(|pip| pip.face.to_string()).collect::<Vec<_>>().join(" "))?;
        }
        if self.detail.is_empty() { Ok(()) } else { write!(f, ". {}", self.detail) }
    }
}

impl Line {
    pub(super) fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    /// Names are plural as often as not, so deeds are told in the past tense, which suits both.
    pub(super) fn deed(table: View, piece: PieceId, deed: impl fmt::Display) -> Self {
        Self {
            army: table.piece(piece).map(|piece| piece.army),
            ..Self::new(format!("{} {deed}", names::piece(table, piece)))
        }
    }

    pub(super) fn by(self, army: Army) -> Self {
        Self { army: Some(army), ..self }
    }

    pub(super) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    fn dice(self, faces: &[u8], missed: impl Fn(u8) -> bool) -> Self {
        Self { dice: faces.iter().map(|&face| Pip { face, missed: missed(face), die: Die::D6 }).collect(), ..self }
    }

    /// A find belongs to the army that alone knows it.
    fn known_to(self, known_to: [bool; 2]) -> Self {
        let only = terrain::sole_knower(known_to);
        Self { secret: only.is_some(), army: only.or(self.army), ..self }
    }
}

impl Log {
    /// Tells of an event that the seat has seen, given its view from just before.
    pub fn hear(&mut self, table: View, event: &Event) {
        self.heard += 1;
        let found = self.just_found.take();
        let lines = match *event {
            Event::Disclosed { marker, number, known_to } => {
                let finding = self.lines.pop_if(|_| found == Some(marker));
                let line = finding
                    .unwrap_or_else(|| Line::new(format!("Turned over in {}", terrain::marker_place(table, marker))));
                vec![line.detail(terrain::found(table, marker, number)).known_to(known_to)]
            }
            Event::Discovered { marker, army, piece, how, .. } => {
                self.just_found = Some(marker);
                vec![discovery(table, marker, army, piece, how)]
            }
            Event::RoundRolled { pieces, ref matchup, ref throws } => round(table, pieces, matchup, throws),
            _ => brigades::lines(table, event).unwrap_or_else(|| line(table, event).into_iter().collect()),
        };
        let turn = if let Event::TurnBegan { turn } = *event { turn } else { table.progress().turn };
        self.lines.extend(lines.into_iter().map(|line| Line { turn, moment: self.heard, ..line }));
    }
}

fn line(table: View, event: &Event) -> Option<Line> {
    let setting = table.setting();
    let deed = |piece, deed: &str| Line::deed(table, piece, deed);
    Some(match *event {
        Event::Arrived { token, .. } if table.progress().turn > 0 => {
            let name =
                names::of(table, token.army, token.leads, table.piece(token.id).and_then(|piece| piece.identity));
            Line::new(format!("{name} arrived")).by(token.army)
        }
        Event::Moved { piece, ref route, manner } => deed(piece, &movement(route, manner)?),
        Event::Formed { piece, formation } => deed(
            piece,
            match formation {
                Formation::Column => "formed column",
                Formation::DoubleLine => "formed double line",
                Formation::Limbered => "limbered up",
                Formation::Unlimbered => "unlimbered",
                Formation::Unpacked => "unpacked",
                _ if table.piece(piece)?.is_unpacked() => "packed up",
                _ => "formed line",
            },
        ),
        Event::Entrenched { piece } => deed(piece, "dug in").detail("An Improved Position, until it moves."),
        Event::Rallied { piece } => deed(piece, "rallied").detail("Fresh again."),
        Event::Immobilized { piece } => deed(piece, "stuck fast").detail("Immobilized for the rest of the battle."),
        Event::ChargeWrecked { piece } => deed(piece, "came to grief").detail("The charge leaves it spent."),
        Event::Overruled { piece, base, condition } => {
            let line = Line::new(format!("Umpire overruled: {}", names::piece(table, piece)));
            line.by(table.piece(piece)?.army).detail(overruling::changes(table.piece(piece)?, base, condition))
        }
        Event::PressedOn { piece } => deed(piece, "pressed on"),
        Event::BrokeOff { piece } => deed(piece, "broke off"),
        Event::Eliminated { piece, loss } => deed(piece, "eliminated").detail(match loss {
            Loss::Hits => "",
            Loss::NoRetreat => "It could not retreat.",
            Loss::Quit => "It quit the field.",
            Loss::Overrun => "Packed baggage cannot fight.",
        }),
        Event::Captured { piece, by } => {
            deed(piece, "captured").detail(format!("By the {} army.", setting.armies[by].name))
        }
        Event::Contacted(contact) if !contact.under_way => {
            deed(contact.attacker, &format!("closed with {}", names::piece(table, contact.defender)))
        }
        Event::HitsTaken { piece, ref walk } => hits(table, piece, walk),
        Event::WorksShown { marker, ref works, ref dice, known_to } => {
            let headline = format!("{} in {}", capitalised(works.kind.name()), terrain::marker_place(table, marker));
            let detail = format!("{} long, facing {:.0}°.", works.line.length(), works.bearing().degrees());
            let is_news = table.works().all(|known| known.it != works);
            is_news.then(|| Line::new(headline).detail(detail).dice(dice, |_| false).known_to(known_to))?
        }
        Event::TrailShown { marker, hours, ref dice, known_to, .. } => {
            let detail = hours.map(|[from, to]| format!("From {from} o'clock to {to} o'clock.")).unwrap_or_default();
            let line = Line::new(format!("A trail through {}", terrain::marker_place(table, marker))).detail(detail);
            table.trails().all(|(known, _)| known != marker).then(|| line.dice(dice, |_| false).known_to(known_to))?
        }
        Event::TurnBegan { turn } => Line::new(format!("Turn {turn}")),
        Event::ChitDrawn { chit, .. } => {
            Line::new(format!("{} to move", names::chit(table, chit))).by(chit.army(setting))
        }
        Event::AlterRolled { command, face, success } => {
            let command = setting.command(command);
            let headline =
                format!("{} {} the order", command.name, if success { "altered" } else { "failed to alter" });
            Line::new(headline)
                .by(command.army)
                .detail(format!("It needed {} or less.", command.rating))
                .dice(&[face], |_| !success)
        }
        Event::ObjectiveTaken { objective, by } => {
            let objective = setting.objectives.get(objective)?;
            let detail = format!("{} to the {} army.", counted(objective.points, "point"), setting.armies[by].name);
            Line::new(format!("{} taken", capitalised(&objective.name))).by(by).detail(detail)
        }
        Event::RulesChanged(ref rules) => flipped(table.rules(), rules)?,
        Event::Ended(ref end) => Line::new(outcome::headline(table, end)).detail(outcome::reason(table, end)),
        _ => return None,
    })
}

fn movement(route: &Route, manner: Manner) -> Option<String> {
    let distance = to_a_tenth(route.length());
    Some(match manner {
        Manner::SquareUp | Manner::Follow => return None,
        Manner::StepIn => "stepped into the fight".to_owned(),
        Manner::March | Manner::Attack if route.length() == Inches::ZERO => "turned".to_owned(),
        _ if distance == Inches::ZERO => return None,
        Manner::March => format!("moved {distance}"),
        Manner::Attack => format!("advanced {distance}"),
        Manner::Recoil => format!("recoiled {distance}"),
        Manner::Retreat => format!("retreated {}", route.length()),
    })
}

fn discovery(table: View, marker: MarkerId, army: Army, piece: Option<PieceId>, how: Discovery) -> Line {
    let verb = match how {
        Discovery::Stood if table.progress().turn > 0 => "came to stand in",
        Discovery::Stood => "started in",
        Discovery::Scouted => "scouted",
        Discovery::Blundered => "blundered into",
        Discovery::Fought => "fought over",
    };
    let finder = piece
        .map_or_else(|| format!("{} troops", table.setting().armies[army].name), |piece| names::piece(table, piece));
    Line::new(format!("{finder} {verb} {}", terrain::marker_place(table, marker)))
        .by(army)
        .detail("The find is a secret.")
}

fn round(table: View, pieces: [PieceId; 2], matchup: &Matchup, throws: &[Throw; 2]) -> Vec<Line> {
    let line = |side: Side| {
        let throw = &throws[side];
        let verb = match side {
            _ if matchup.bombardment => "bombarded",
            Side::Attacker => "attacked",
            Side::Defender => "fought back at",
        };
        let reasons = throw.modifiers.iter().map(|it| format!(" {} {}.", combat::cause(it.cause), signed(it.value)));
        let detail = format!("{} on {}+.{}", counted(throw.hits(), "hit"), throw.hits_on, reasons.collect::<String>());
        let deed = Line::deed(table, pieces[side], format!("{verb} {}", names::piece(table, pieces[side.other()])));
        deed.detail(detail).dice(&throw.faces, |face| face < throw.hits_on)
    };
    Side::BOTH.into_iter().filter(|&side| !throws[side].faces.is_empty()).map(line).collect()
}

fn hits(table: View, piece: PieceId, walk: &Walk) -> Line {
    let each = walk.hits.iter().zip(1..).map(|(&hit, number)| format!("Hit {number}: {}.", combat::hit(hit)));
    let held = (walk.fate == Fate::Holds).then(|| "The retreat is ignored.".to_owned());
    let deed = format!("took {}", counted(walk.hits.len() as u64, "hit"));
    Line::deed(table, piece, deed).detail(each.chain(held).collect::<Vec<_>>().join(" "))
}

fn flipped(before: &Rules, after: &Rules) -> Option<Line> {
    let switch = before.differences(after).next()?;
    Some(Line::new(format!("{} is now {}", switch.name(), if after.has(switch) { "on" } else { "off" })))
}
