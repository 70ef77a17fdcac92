//! Telling a fight or a fire phase by its result.

use super::{
    Highlight, Reporter, losses,
    places::{Locality, Nearness},
    sentence, share_of_the_points,
};
use crate::engine::{
    prose::{Subject, counted, number_of},
    rules::{State, blocks::Fate},
    scenario::PieceId,
    umpire::{Event, Manner, View},
};

const ORDINALS: [&str; 9] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];

#[derive(Clone, Copy, PartialEq)]
enum Result {
    Holds,
    FallsBack,
    IsLost,
}

impl Reporter {
    pub(super) fn fight(&mut self, view: View) -> Option<Highlight> {
        let (pieces, is_gunfire) = self.heard.iter().find_map(|event| match *event {
            Event::RoundRolled { pieces, matchup, .. } => Some((pieces, matchup.bombardment)),
            Event::MeleeRolled { pieces, .. } => Some((pieces, false)),
            _ => None,
        })?;
        let (place, results) = (self.place.clone()?, pieces.map(|id| self.result(view, id)));
        let harm: f64 = pieces.iter().map(|&id| self.harm(view, id)).sum();
        if is_gunfire {
            return self.gunfire(view, pieces, &place).map(|text| Highlight { text, weight: harm * 0.9 });
        }
        let relief = self.heard.iter().find_map(|event| match *event {
            Event::Moved { piece, manner: Manner::StepIn, .. } => view.piece(piece),
            _ => None,
        });
        let (attackers, key) = (view.piece(pieces[0])?.army, place.name.clone());
        let is_carried =
            results[0] == Result::Holds && results[1] != Result::Holds && relief.is_none_or(|it| it.army == attackers);
        let failures = self.failures.remove(&(attackers, key.clone())).unwrap_or(0);
        self.failures
            .extend((!is_carried && place.nearness == Nearness::At).then_some(((attackers, key), failures + 1)));

        let told = self.clash(view, pieces, results, &place, (is_carried, failures));
        let relief = relief.map(|it| sentence(&Subject::of(view, it.id).does("step into the gap")));
        let why = relief.or_else(|| self.why_it_mattered(view, pieces, &place, is_carried));
        let stake =
            place.objective.map_or(0.0, |it| share_of_the_points(view, it) * if is_carried { 18.0 } else { 5.0 });
        let weight = 1.0 + harm + stake - if is_carried { 0.0 } else { failures.min(3) as f64 * 0.5 };
        Some(Highlight { text: [told].into_iter().chain(why).collect::<Vec<_>>().join(" "), weight })
    }

    fn result(&self, view: View, id: PieceId) -> Result {
        match view.on_table(id) {
            None => Result::IsLost,
            Some(_) if self.has_fallen_back(id) => Result::FallsBack,
            Some(_) => Result::Holds,
        }
    }

    /// `failures` are the attackers' earlier ones at that place.
    fn clash(
        &self,
        view: View,
        pieces: [PieceId; 2],
        results: [Result; 2],
        place: &Locality,
        (is_carried, failures): (bool, usize),
    ) -> String {
        let ([attacker, defender], at) = (pieces.map(|id| Subject::of(view, id)), place.phrase());
        let (foe, name, is_there) = (&defender.name, &place.name, place.nearness == Nearness::At);
        let attempt = ORDINALS.get(failures).filter(|_| failures > 0 && is_there);
        let at_last = attempt.filter(|_| is_carried).map(|nth| format!(" at the {nth} attempt")).unwrap_or_default();
        let is_mounted = view.piece(pieces[0]).is_some_and(|it| it.is_mounted());
        let has_broken_off = |id| self.heard.iter().any(|it| matches!(*it, Event::BrokeOff { piece } if piece == id));
        sentence(&match results {
            [Result::Holds, Result::FallsBack] if has_broken_off(pieces[1]) => {
                defender.does(&format!("break off the fight with {} {at}", attacker.name))
            }
            [Result::FallsBack, Result::Holds] if has_broken_off(pieces[0]) => {
                attacker.does(&format!("break off the attack on {foe} {at}"))
            }
            [Result::Holds, end] if is_carried && is_there && (place.is_stronghold || attempt.is_some()) => {
                let verb = if place.is_stronghold { "storm" } else { "carry" };
                let fate = if end == Result::IsLost { "are destroyed" } else { "are driven off" };
                format!("{}, and {}", attacker.does(&format!("{verb} {name}{at_last}")), defender.does(fate))
            }
            [Result::Holds, Result::IsLost] if is_mounted => attacker.does(&format!("ride down {foe} {at}")),
            [Result::Holds, Result::IsLost] => {
                attacker.does(&format!("{} {foe} {at}", self.pick(&["destroy", "overwhelm", "wipe out"])))
            }
            [Result::Holds, Result::FallsBack] => {
                attacker.does(&format!("{} {foe} back {at}", self.pick(&["drive", "throw", "force"])))
            }
            [Result::FallsBack, Result::Holds] => match attempt {
                Some(nth) => format!(
                    "a {nth} attack on {name} fails, as {}",
                    defender.does(&format!("beat off {}", attacker.name))
                )
                .replace("a eighth", "an eighth"),
                None if is_there && self.told.is_multiple_of(2) => {
                    defender.does(&format!("hold {name} against {}", attacker.name))
                }
                None => defender.does(&format!(
                    "{} {} {at}",
                    self.pick(&["beat off", "repulse", "turn back"]),
                    attacker.name
                )),
            },
            [Result::IsLost, Result::Holds] => {
                format!("{}, and {}", attacker.does(&format!("attack {foe} {at}")), attacker.agree("are destroyed"))
            }
            [Result::Holds, Result::Holds] => {
                format!("{} and {foe} trade blows {at}, and neither gives way", attacker.name)
            }
            [Result::IsLost, Result::IsLost] => format!("{} and {foe} destroy each other {at}", attacker.name),
            [Result::FallsBack, Result::FallsBack] => {
                format!("{} and {foe} both reel back from their fight {at}", attacker.name)
            }
            [Result::FallsBack, Result::IsLost] => format!(
                "{}, but {}",
                attacker.does(&format!("destroy {foe} {at}")),
                attacker.agree("have to fall back")
            ),
            [Result::IsLost, Result::FallsBack] => format!(
                "{}, but {}",
                attacker.does(&format!("drive {foe} back {at}")),
                attacker.agree("are destroyed in doing it")
            ),
        })
    }

    fn why_it_mattered(&self, view: View, pieces: [PieceId; 2], place: &Locality, is_carried: bool) -> Option<String> {
        let flag = place
            .objective
            .filter(|it| is_carried && !self.lost_flags.contains(it))
            .and_then(|it| view.setting().objectives.get(it));
        let flag = flag.map(|it| format!("The flag there is worth {}.", counted(it.points, "point")));
        let stood_firm =
            self.heard.iter().any(|it| matches!(it, Event::HitsTaken { walk, .. } if walk.fate == Fate::Holds));
        let sheltered =
            view.on_table(pieces[1]).filter(|_| stood_firm && !is_carried).and_then(|it| view.fortification(it));
        let shelter = sheltered.map(|kind| format!("But for the {}, it would have fallen back.", kind.name()));
        let stands = pieces
            .iter()
            .map(|&id| (self.stands_lost(view, id), id))
            .max()
            .filter(|&(lost, id)| lost > 0 && view.on_table(id).is_some());
        let stands = stands.map(|(lost, id)| {
            sentence(&Subject::of(view, id).does(&format!("lose {}", number_of(lost.into(), "stand"))))
        });
        flag.or_else(|| pieces.into_iter().find_map(|id| toll(view, id))).or(shelter).or(stands)
    }

    /// None if the shot did no harm.
    fn gunfire(&self, view: View, [gun, target]: [PieceId; 2], place: &Locality) -> Option<String> {
        let (name, at) = (Subject::of(view, target).name, place.phrase());
        let deed = match self.result(view, target) {
            Result::IsLost => format!("destroys {name} {at}"),
            Result::FallsBack => format!("drives {name} back {at}"),
            Result::Holds if self.harm(view, target) > 0.0 => format!("leaves {name} spent {at}"),
            Result::Holds => return None,
        };
        Some(
            [format!("Fire from {} {deed}.", Subject::of(view, gun).name)]
                .into_iter()
                .chain(toll(view, target))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    /// The volley that did the most harm stands for its phase.
    pub(super) fn volleys(&self, view: View) -> Option<Highlight> {
        let all: Vec<_> = self
            .heard
            .iter()
            .filter_map(|event| match event {
                Event::VolleyFired { shares, target, effect, .. } if effect.disorders => Some((shares, *target)),
                _ => None,
            })
            .collect();
        let &(shares, target) = all.iter().max_by(|a, b| self.harm(view, a.1).total_cmp(&self.harm(view, b.1)))?;
        let (unit, name) = (view.piece(target)?, Subject::of(view, target).name);
        let others =
            if shares.len() > 1 { format!(" and {}", number_of(shares.len() - 1, "other")) } else { String::new() };
        let (firers, at) = (
            Subject::of(view, shares.first()?.piece).name + &others,
            Locality::of(view.setting(), unit.pose().at).phrase(),
        );
        let deed = match (self.stands_lost(view, target), unit.is_battery()) {
            _ if !unit.is_on_table() => format!("destroys {name}"),
            (0, true) => format!("silences {name}"),
            (0, false) => format!("throws {name} into disorder"),
            (_, true) => format!("damages {name}"),
            (lost, false) => self.pick(&[
                format!("costs {name} {}", number_of(lost.into(), "stand")),
                format!("tears {} from {name}", number_of(lost.into(), "stand")),
            ]),
        };
        let is_broken = unit.condition.state == State::Spent
            && self.before.get(&target).is_some_and(|was| was.state != State::Spent);
        let why = toll(view, target).or(is_broken.then(|| "That leaves it spent.".to_owned()));
        let text = format!("{} from {firers} {deed} {at}.", self.pick(&["Fire", "A volley"]));
        let weight = 0.5 + all.iter().map(|it| self.harm(view, it.1)).sum::<f64>();
        Some(Highlight { text: [text].into_iter().chain(why).collect::<Vec<_>>().join(" "), weight })
    }
}

/// Which loss this is, if the unit is lost.
fn toll(view: View, id: PieceId) -> Option<String> {
    let army = view.piece(id).filter(|it| !it.is_on_table())?.army;
    let nth = ORDINALS.get(losses(view, army).checked_sub(1)?)?;
    let name = &view.setting().armies[army].name;
    Some(match losses(view, army) {
        1 => format!("It is the {name} army's first loss."),
        count if count.is_multiple_of(2) => format!("That makes {} lost.", number_of(count, &format!("{name} unit"))),
        _ => format!("It is the {nth} unit that the {name} army has lost."),
    })
}
