//! Two armies of a quick battle, alike unit for unit.

use super::{QuickLayout, TABLE};
use crate::engine::{
    draft::{ScenarioItem, fresh},
    geometry::Point,
    rules::{Arm, Formation, Quality, RuleSet},
    scenario::Army,
};

/// From a command's HQ: three places in front of it, and one to each side. All are within its range.
const FRONT: [Point; 3] = [Point::new(-2.15, 1.2), Point::new(0.0, 1.2), Point::new(2.15, 1.2)];
const WINGS: [Point; 2] = [Point::new(-2.15, 0.0), Point::new(2.15, 0.0)];
const DEPTH: f64 = 1.9;

impl QuickLayout {
    pub(super) fn muster(&mut self) {
        let centres = self.rng.pick(&[&[8.5, 16.5][..], &[6.1, 12.6, 19.1], &[7.0, 16.0], &[9.0, 18.0]]);
        for (nth, &x) in centres.iter().enumerate() {
            let (hq, rating) = (Point::new(x, DEPTH), self.rng.pick(&[2, 3, 3, 4]));
            for (army, at) in Army::BOTH.into_iter().zip(self.both(hq)) {
                fresh::command(&mut self.scenario, army, at);
                self.scenario.force_mut(army).commands[nth].rating = rating;
            }
            FRONT.into_iter().for_each(|place| self.enlist(Arm::Infantry, hq + place));
            let guns = self.rng.pick(&[Arm::Artillery, Arm::Artillery, Arm::HorseArtillery]);
            // Horse go on the outer wing.
            let wings = if x < TABLE.x / 2.0 { [Arm::Cavalry, guns] } else { [guns, Arm::Cavalry] };
            WINGS.into_iter().zip(wings).for_each(|(place, arm)| self.enlist(arm, hq + place));
            [-1.8, 0.0, 1.8].into_iter().for_each(|across| self.reserve(hq + Point::new(across, 0.5), 1.7));
        }
        if self.scenario.rules == RuleSet::Blocks {
            self.enlist(Arm::Baggage, Point::new(centres[1], DEPTH - 0.9));
        }
    }

    fn enlist(&mut self, arm: Arm, at: Point) {
        use Quality::{Elite, Militia, Regular};
        let quality =
            if arm.can_attack() { self.rng.pick(&[Elite, Regular, Regular, Regular, Militia]) } else { Regular };
        let stands = self.rng.pick(if arm == Arm::Cavalry { &[4, 6] } else { &[6, 8] });
        let formation = if arm.can_attack() { Formation::DoubleLine } else { Formation::Limbered };
        let is_brigades = self.scenario.rules == RuleSet::Brigades;
        for (army, at) in Army::BOTH.into_iter().zip(self.both(at)) {
            if let ScenarioItem::Unit(_, nth) = fresh::unit(&mut self.scenario, army, arm, at, None) {
                let unit = &mut self.scenario.force_mut(army).units[nth];
                (unit.quality, unit.stands) = (quality, unit.stands.and(Some(stands)));
                unit.formation = is_brigades.then_some(formation);
            }
        }
    }
}
