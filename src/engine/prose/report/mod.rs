//! A battle as a story: which of its moments mattered, and what to say of each. It claims only what the events show.

mod fights;
mod marches;
mod places;

use std::collections::HashMap;

pub use self::marches::{Positions, ReportedMarch};
use self::places::{Locality, in_a_sentence};
use super::{Subject, capitalised, counted, listed, strength, terrain};
use crate::engine::{
    rules::{Going, State},
    scenario::{Army, MarkerId, PieceId},
    umpire::{Condition, Discovery, Event, Loss, Manner, View},
};

/// One moment, told.
pub struct Highlight {
    pub text: String,
    /// How much it mattered. The loss of a unit is about 4.
    pub weight: f64,
}

/// It hears a game's events moment by moment.
#[derive(Default)]
pub struct Reporter {
    heard: Vec<Event>,
    /// Each piece as this moment found it.
    before: HashMap<PieceId, Condition>,
    /// Where its first fight, fire or find is.
    place: Option<Locality>,
    /// How often each army has failed at each place since it last won there.
    failures: HashMap<(Army, String), usize>,
    /// The flags that have changed hands.
    lost_flags: Vec<usize>,
    told: usize,
}

impl Reporter {
    /// `view` is the view just before the event.
    pub fn hear(&mut self, view: View, event: &Event) {
        if self.heard.is_empty() {
            self.before = view.roll().map(|piece| (piece.id, piece.condition)).collect();
        }
        let at = match *event {
            Event::RoundRolled { pieces: [_, piece], .. } | Event::MeleeRolled { pieces: [_, piece], .. } => {
                view.piece(piece).map(|it| it.pose().at)
            }
            Event::Discovered { marker, .. } => Some(view.setting().marker(marker).at),
            _ => None,
        };
        self.place = self.place.take().or(at.map(|at| Locality::of(view.setting(), at)));
        self.heard.push(event.clone());
    }

    /// Of all that it has heard since it last told. None for a moment of mere moves. `view` is the view afterwards.
    pub fn tell(&mut self, view: View) -> Option<Highlight> {
        let told = self
            .flags(view)
            .or_else(|| self.fight(view))
            .or_else(|| self.volleys(view))
            .or_else(|| self.find(view))
            .or_else(|| self.flight(view));
        self.told += usize::from(told.is_some());
        (self.heard, self.place) = Default::default();
        told
    }

    /// The same thing is said in each of these ways by turns.
    fn pick<T: Clone>(&self, ways: &[T]) -> T {
        ways[self.told % ways.len()].clone()
    }

    fn has_fallen_back(&self, id: PieceId) -> bool {
        self.heard
            .iter()
            .any(|event| matches!(*event, Event::Moved { piece, manner: Manner::Retreat, .. } if piece == id))
    }

    fn stands_lost(&self, view: View, id: PieceId) -> u8 {
        self.before.get(&id).zip(view.piece(id)).map_or(0, |(was, now)| was.stands.saturating_sub(now.condition.stands))
    }

    /// What this moment did to a unit, in the units of a highlight's weight.
    fn harm(&self, view: View, id: PieceId) -> f64 {
        let Some(now) = view.on_table(id) else { return 4.0 + f64::from(self.stands_lost(view, id)) * 0.5 };
        let is_worse = self.before.get(&id).is_some_and(|was| was.state != now.condition.state);
        f64::from(self.stands_lost(view, id)) + f64::from(is_worse) * 0.7 + f64::from(self.has_fallen_back(id)) * 1.3
    }

    fn flags(&mut self, view: View) -> Option<Highlight> {
        let taken: Vec<_> = self
            .heard
            .iter()
            .filter_map(
                |it| if let Event::ObjectiveTaken { objective, by } = *it { Some((objective, by)) } else { None },
            )
            .collect();
        let (setting, last) = (view.setting(), taken.last()?.1);
        let by_army = |army: Army| {
            let own: Vec<_> = taken
                .iter()
                .filter(|it| it.1 == army)
                .filter_map(|it| setting.objectives.get(it.0).map(|site| (it.0, site)))
                .collect();
            let is_regained = own.iter().all(|(nth, site)| self.lost_flags.contains(nth) && site.held_by == Some(army));
            let verb = if is_regained { "wins back" } else { self.pick(&["takes", "now holds", "is master of"]) };
            let names: Vec<_> = own.iter().map(|(_, site)| in_a_sentence(&site.name)).collect();
            (!own.is_empty()).then(|| format!("The {} army {verb} {}.", setting.armies[army].name, listed(&names)))
        };
        let score = view.score();
        let standing = match setting.armies[last].wins_with {
            Some(needed) if score[last] >= needed => {
                format!("That makes {}, and it needs only {needed}.", counted(score[last], "point"))
            }
            Some(needed) => format!("It has {} of the {needed} points that it needs.", score[last]),
            None => format!(
                "The score is {}.",
                Army::BOTH.map(|army| format!("{} {}", setting.armies[army].name, score[army])).join(", ")
            ),
        };
        let text = Army::BOTH.into_iter().filter_map(by_army).chain([standing]).collect::<Vec<_>>().join(" ");
        self.lost_flags.extend(taken.iter().map(|it| it.0));
        Some(Highlight {
            text,
            weight: 7.0 + taken.iter().map(|it| 12.0 * share_of_the_points(view, it.0)).sum::<f64>(),
        })
    }

    fn find(&self, view: View) -> Option<Highlight> {
        let (marker, piece, how) = self.heard.iter().find_map(|event| match *event {
            Event::Discovered {
                marker,
                piece: Some(piece),
                how: how @ (Discovery::Scouted | Discovery::Blundered),
                ..
            } => Some((marker, piece, how)),
            _ => None,
        })?;
        let (found, worth) = found_at(view, marker)?;
        let (finder, place) = (Subject::of(view, piece), self.place.as_ref()?.phrase());
        if how == Discovery::Scouted {
            let deed = self.pick(&[
                format!("scout ahead {place}, and {}", finder.agree(&format!("find {found}"))),
                format!("come upon {found} {place}"),
            ]);
            return Some(Highlight { text: sentence(&finder.does(&deed)), weight: worth });
        }
        let cost = self.heard.iter().find_map(|event| match *event {
            Event::Immobilized { .. } => Some("The guns are stuck for the rest of the day.".to_owned()),
            Event::ChargeWrecked { .. } => Some("The charge is wrecked.".to_owned()),
            Event::StandsLost { lost, .. } => Some(format!("It costs {}.", super::number_of(lost.into(), "stand"))),
            _ => None,
        });
        let text = sentence(&finder.does(&format!("blunder into {found} {place}")));
        Some(Highlight {
            weight: worth + f64::from(cost.is_some()) * 5.0,
            text: [text].into_iter().chain(cost).collect::<Vec<_>>().join(" "),
        })
    }

    /// A unit that is lost with no blow struck.
    fn flight(&self, view: View) -> Option<Highlight> {
        self.heard.iter().find_map(|event| {
            let Event::Eliminated { piece, loss } = *event else { return None };
            let (unit, place) =
                (Subject::of(view, piece), Locality::of(view.setting(), view.piece(piece)?.pose().at).phrase());
            let (deed, weight) = match loss {
                Loss::Overrun => (format!("are overrun {place}"), 20.0),
                Loss::Fell => (format!("fall {place}"), 4.0),
                _ => (format!("break {place}, and {}", unit.agree("quit the field")), 4.5),
            };
            Some(Highlight { text: sentence(&unit.does(&deed)), weight })
        })
    }
}

/// The armies as the battle opens.
pub fn armies(view: View) -> String {
    let [first, second] = Army::BOTH.map(|army| (&view.setting().armies[army].name, strength(view, army)));
    let waiting: Vec<_> = Army::BOTH
        .into_iter()
        .filter(|&army| view.setting().arrivals.iter().any(|&(own, turn)| own == army && turn > 1))
        .collect();
    let more = match waiting[..] {
        [] => String::new(),
        [only] => format!(" More {} troops are on the way.", view.setting().armies[only].name),
        _ => " Both have more on the way.".to_owned(),
    };
    format!("The {} army has {}. The {} army has {}.{more}", first.0, first.1, second.0, second.1)
}

/// How it is won.
pub fn stakes(view: View) -> String {
    let setting = view.setting();
    let (turns, total) = (counted(setting.turns, "turn"), setting.objectives.iter().map(|it| it.points).sum::<u32>());
    let Some(richest) = setting.objectives.iter().rev().max_by_key(|it| it.points) else {
        return format!("There are no flags. Each army has {turns} to break the other.");
    };
    let prize = format!("{} is worth {}.", capitalised(&richest.name), richest.points);
    match Army::BOTH.into_iter().find_map(|army| Some((&setting.armies[army].name, setting.armies[army].wins_with?))) {
        Some((army, needed)) => {
            format!("The {army} army has {turns} to take {needed} of the flags' {total} points. {prize}")
        }
        None => format!("They have {turns} to fight for flags worth {}. {prize}", counted(total, "point")),
    }
}

/// A sentence for each army that holds a flag.
pub fn flags_held(view: View) -> Vec<String> {
    let held = |army: Army| {
        let sites =
            view.setting().objectives.iter().zip(&view.progress().holders).filter(|(_, holder)| **holder == Some(army));
        let names: Vec<_> = sites.map(|(site, _)| in_a_sentence(&site.name)).collect();
        let names = if names.len() > 5 { format!("{} flags", names.len()) } else { listed(&names) };
        (!names.is_empty()).then(|| format!("The {} army holds {names}.", view.setting().armies[army].name))
    };
    Army::BOTH.into_iter().filter_map(held).collect()
}

fn share_of_the_points(view: View, objective: usize) -> f64 {
    let all = &view.setting().objectives;
    all.get(objective).map_or(0.0, |it| f64::from(it.points))
        / f64::from(all.iter().map(|it| it.points).sum::<u32>().max(1))
}

/// What is under a marker, and how much that matters. None if this seat does not know, or it is nothing.
fn found_at(view: View, marker: MarkerId) -> Option<(String, f64)> {
    let marker = view.marker(marker);
    let find = marker.find.filter(|it| it.going != Going::Clear || it.works.is_some() || it.feature.is_some())?;
    let words = terrain::find(find, marker.site.ground).replace("impassable", "impassable ground");
    let parts: Vec<_> = words
        .split(", ")
        .map(|it| if ["sunken road", "stone wall", "trail"].contains(&it) { format!("a {it}") } else { it.to_owned() })
        .collect();
    let is_notable =
        find.works.is_some() || find.feature.is_some() || matches!(find.going, Going::Ford | Going::Impassable);
    Some((
        listed(&parts),
        if find.going == Going::Ford {
            4.5
        } else if is_notable {
            1.8
        } else {
            0.4
        },
    ))
}

fn sentence(words: &str) -> String {
    format!("{}.", capitalised(words))
}

/// How many units an army has lost so far.
fn losses(view: View, army: Army) -> usize {
    view.roll().filter(|it| it.army == army && it.leads.is_none() && it.condition.state == State::Eliminated).count()
}
