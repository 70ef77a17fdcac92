//! How one side of a scene ends, in words that can be compared with the other's.

use super::staging::StagedScene;
use crate::engine::{
    geometry::Bounds,
    prose,
    prose::Subject,
    rules::{Inches, RuleSet, Side, State, blocks::Fate},
    scenario::{Army, MarkerId},
    umpire::{Event, Manner, Piece, View},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    /// One for the order, each piece and each marker, in the same places on both sides. Each is part of a sentence.
    pub facts: Vec<String>,
    /// How much better off the defender is than the attacker.
    pub lead: i32,
    /// Which row of the exact odds has come about.
    pub row: Option<usize>,
    pub rounds: usize,
}

/// One side of a scene, played.
pub struct Played<'a> {
    pub scene: &'a StagedScene,
    pub before: View<'a>,
    pub after: View<'a>,
    pub events: Vec<&'a Event>,
    pub was_refused: bool,
}

impl Played<'_> {
    pub fn ending(&self) -> Ending {
        let order = if self.was_refused { "the order is refused" } else { "" };
        let pieces = self.scene.pieces.iter().filter_map(|&id| self.before.piece(id).zip(self.after.piece(id)));
        let markers = self
            .after
            .setting()
            .markers
            .iter()
            .enumerate()
            .filter(|(_, it)| self.scene.strip.meets(Bounds::of([it.at])));
        let facts = pieces
            .map(|(was, now)| self.fate(was, now))
            .chain(markers.flat_map(|(nth, _)| self.find(MarkerId::new(nth))));
        let is_a_roll = |event: &&&Event| matches!(event, Event::RoundRolled { .. } | Event::MeleeRolled { .. });
        Ending {
            facts: [order.to_owned()].into_iter().chain(facts).collect(),
            lead: self.harm(Side::Attacker) - self.harm(Side::Defender),
            row: self.row(),
            rounds: self.events.iter().filter(is_a_roll).count(),
        }
    }

    fn fate(&self, was: Piece, now: Piece) -> String {
        let subject = Subject::of(self.after, now.id);
        if !now.is_on_table() {
            return subject.does(if now.leads.is_some() { "fall" } else { "are eliminated" });
        }
        let retreat = Some(self.gone(now, &[Manner::Retreat, Manner::Recoil]))
            .filter(|&it| it > Inches::ZERO)
            .map(|it| format!("fall back {it}"));
        let is_a_fight = self
            .events
            .iter()
            .any(|it| matches!(it, Event::RoundRolled { .. } | Event::MeleeRolled { .. } | Event::VolleyFired { .. }));
        let deeds: Vec<_> = [self.moves(now), changes(was, now), retreat.into_iter().collect()]
            .concat()
            .iter()
            .map(|deed| subject.agree(deed))
            .collect();
        if deeds.is_empty() {
            subject.does(if is_a_fight { "come to no harm" } else { "stay as before" })
        } else {
            format!("{} {}", subject.name, prose::listed(&deeds))
        }
    }

    fn moves(&self, unit: Piece) -> Vec<String> {
        let rolled = self.events.iter().find_map(|event| match **event {
            Event::Maneuvered { piece, result, .. } if piece == unit.id => {
                Some(format!("get {}", prose::allowance(result.allowance)))
            }
            _ => None,
        });
        let marched =
            Some(self.gone(unit, &[Manner::March])).filter(|&it| it > Inches::ZERO).map(|it| format!("move {it}"));
        let has_closed = self.after.progress().contacts.iter().any(|it| it.attacker == unit.id);
        let closed = has_closed.then(|| "reach the enemy".to_owned());
        [rolled, marched, closed].into_iter().flatten().collect()
    }

    /// To the nearest quarter of an inch.
    fn gone(&self, unit: Piece, manners: &[Manner]) -> Inches {
        let lengths = self.events.iter().filter_map(|event| match **event {
            Event::Moved { piece, ref route, manner } if piece == unit.id && manners.contains(&manner) => {
                Some(route.length().0)
            }
            _ => None,
        });
        Inches((lengths.sum::<f64>() * 4.0).round() / 4.0)
    }

    fn find(&self, id: MarkerId) -> [String; 3] {
        let Some(marker) = self.after.markers().find(|it| it.id == id) else {
            return ["the ground holds no surprises".to_owned(), String::new(), String::new()];
        };
        let knowers: Vec<_> = Army::BOTH.into_iter().filter(|&army| marker.known_to[army]).collect();
        let known = match knowers[..] {
            [] => "nobody knows what is there".to_owned(),
            [only] => format!("only the {} army knows what is there", self.after.setting().armies[only].name),
            _ => "both armies know what is there".to_owned(),
        };
        let laid = self.events.iter().find_map(|event| match **event {
            Event::WorksShown { ref works, .. } => {
                Some(format!("the {} are {} stands long", works.kind.name(), works.stands))
            }
            Event::TrailShown { hours: Some([from, to]), .. } => {
                Some(format!("the trail runs from {from} to {to} o'clock"))
            }
            _ => None,
        });
        let found = marker
            .find
            .filter(|_| !knowers.is_empty())
            .map(|find| format!("the find is {}", prose::find(find, marker.site.ground)));
        [found.unwrap_or_default(), known, laid.unwrap_or_default()]
    }

    fn harm(&self, side: Side) -> i32 {
        let Some(unit) = self.after.on_table(self.scene.principals[side]) else { return 100 };
        let now = unit.condition;
        10 * i32::from(!self.holds(side))
            + now.state as i32
            + i32::from(now.mustered - now.stands)
            + i32::from(now.disordered)
    }

    fn holds(&self, side: Side) -> bool {
        self.after
            .on_table(self.scene.principals[side])
            .is_some_and(|it| self.gone(it, &[Manner::Retreat]) == Inches::ZERO)
    }

    /// In the order of [`DuelOdds`](crate::engine::duel::DuelOdds)'s rows.
    fn row(&self) -> Option<usize> {
        let is_of_blocks = self.after.setting().rule_set == RuleSet::Blocks;
        let is_gone = |side: Side| is_of_blocks && self.after.on_table(self.scene.principals[side]).is_none();
        let fate = self
            .events
            .iter()
            .find_map(|event| if let Event::HitsTaken { walk, .. } = event { Some(walk.fate) } else { None });
        self.events.iter().find_map(|event| match **event {
            Event::VolleyFired { effect, .. } => Some(usize::from(u8::from(effect.disorders) + effect.stands.min(3))),
            Event::RoundRolled { matchup, .. } if matchup.bombardment => {
                let fates = [Fate::Unharmed, Fate::Spent, Fate::Holds, Fate::Retreats, Fate::Eliminated];
                fates.iter().position(|&it| it == fate.unwrap_or(Fate::Unharmed))
            }
            Event::RoundRolled { .. } | Event::MeleeRolled { .. } => {
                let rows = [
                    (is_gone(Side::Defender), 4),
                    (is_gone(Side::Attacker), 3),
                    (self.holds(Side::Defender), 1),
                    (self.holds(Side::Attacker), 0),
                    (is_of_blocks, 2),
                ];
                rows.into_iter().find_map(|(is_so, row)| is_so.then_some(row))
            }
            _ => None,
        })
    }
}

/// Each starts with a verb as it is after "they".
fn changes(was: Piece, now: Piece) -> Vec<String> {
    let (old, new) = (was.condition, now.condition);
    let lost = if now.is_battery() {
        "are damaged".to_owned()
    } else {
        format!("lose {}", prose::number_of(old.stands.saturating_sub(new.stands).into(), "stand"))
    };
    let plain = [
        (new.stands < old.stands, lost.as_str()),
        (!new.has_stands() && new.state == State::Spent && old.state == State::Fresh, "are spent"),
        (old.state == State::Spent && new.state == State::Fresh || old.disordered && !new.disordered, "rally"),
        (new.disordered && !old.disordered, "fall into disorder"),
        (new.silenced && !old.silenced, "are silenced"),
        (new.immobilized && !old.immobilized, "stick fast"),
        (new.improved && !old.improved, "dig in"),
        (new.low_on_ammunition && !old.low_on_ammunition, "run low on ammunition"),
    ];
    let [had, has] = [was, now].map(|it| it.identity.map(|it| it.tags.clone()).unwrap_or_default());
    let only_in = |own: &[String], other: &[String], verb: &str| -> Vec<_> {
        own.iter().filter(|it| !other.contains(it)).map(|tag| format!("{verb} the tag “{tag}”")).collect()
    };
    let plain = plain.into_iter().filter(|&(is_so, _)| is_so).map(|(_, deed)| deed.to_owned());
    plain.chain(only_in(&has, &had, "gain")).chain(only_in(&had, &has, "lose")).collect()
}
