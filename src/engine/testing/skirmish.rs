//! Small, crowded tables made at random: a defender called "d", with enemies round it and awkward ground behind.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::bench::{BLUE, RED, TestTable, TestUnit, brigades, rectangle, table, unit};
use crate::engine::{
    geometry::Point,
    rules::{Bearing, RuleSet, Switch},
    umpire::Mode,
};

/// Blue's units. Any may be left out for want of room.
pub const ATTACKERS: [&str; 3] = ["a", "b", "c"];

struct Maker {
    random: Xoshiro256PlusPlus,
    rule_set: RuleSet,
    /// Inches to one step of the layout.
    scale: f64,
    defender: Point,
}

/// Whatever the check would refuse is left out.
pub fn skirmish(rule_set: RuleSet, seed: u64) -> TestTable {
    let (mut field, scale) = match rule_set {
        RuleSet::Blocks => (table().sized(12, 10), 1.0),
        RuleSet::Brigades => (brigades().sized(24, 20), 2.0),
    };
    let mut maker = Maker { random: Xoshiro256PlusPlus::seed_from_u64(seed), rule_set, scale, defender: Point::ZERO };
    maker.defender = Point::new(6.0, maker.pick(&[5.0, 5.0, 9.0, 9.4, 9.55, 9.7])) * scale;
    field = field.seed(seed).with(Switch::Fortifications).and("turns: 3, entrenching: true");
    field = field.and(&format!("objectives: [(name: \"Flag\", at: ({}, {}), points: 1)]", 6.0 * scale, 4.0 * scale));
    for army in [BLUE, RED] {
        let at = maker.near_defender(if army == RED { 0.0..0.8 } else { 2.0..4.0 });
        let (rating, is_ferocious) =
            (maker.pick(&[3, 4, 5]), rule_set == RuleSet::Brigades && maker.random.random_bool(0.3));
        field = field.army(
            army,
            &format!(
                "ferocious: {is_ferocious}, commands: [(id: \"{army:?}\", rating: {rating}, at: ({}, {}))]",
                at.x, at.y
            ),
        );
    }
    for nth in 0..30 {
        let more = maker.add(field.clone(), nth);
        field = if more.setup(Mode::Match).is_ok() { more } else { field };
    }
    field
}

impl Maker {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    fn near_defender(&mut self, steps: std::ops::Range<f64>) -> Point {
        let way = Bearing::from(self.random.random_range(0.0..360.0)).direction();
        let at = self.defender + way * self.random.random_range(steps) * self.scale;
        at.clamp(Point::splat(0.5), Point::new(11.5, 9.5) * self.scale)
    }

    /// A unit gets several tries, since its id can be taken only once.
    fn add(&mut self, field: TestTable, nth: usize) -> TestTable {
        match nth {
            0..4 => field.red(self.unit("d", "Second", self.defender, 180.0)),
            4..8 => field.terrain(&self.terrain(nth)),
            8..12 => {
                let (at, number) = (self.near_defender(0.0..3.0), self.pick(&[1, 1, 2, 3, 4, 5, 7, 8, 12]));
                field.marker(&format!("m{nth}"), at.into(), number)
            }
            12..14 => {
                let at = self.near_defender(0.4..2.5);
                field.red(self.unit(&format!("friend {nth}"), "Second", at, 180.0))
            }
            _ => {
                let at = self.near_defender(1.5..4.5);
                let facing = Bearing::of(self.defender - at).degrees();
                field.blue(self.unit(ATTACKERS[nth % 3], "First", at, facing))
            }
        }
    }

    fn unit(&mut self, id: &str, command: &str, at: Point, facing: f64) -> TestUnit {
        let arm = self.pick(&["Infantry", "Infantry", "Infantry", "Cavalry", "Cavalry", "Artillery", "HorseArtillery"]);
        let (is_a_gun, quality) = (arm.ends_with("Artillery"), self.pick(&["Elite", "Regular", "Militia"]));
        let more = match self.rule_set {
            RuleSet::Blocks if is_a_gun => format!("immobilized: {}", self.random.random_bool(0.5)),
            RuleSet::Blocks => self.pick(&["", "", "spent: true", "improved: true", "formation: Column"]).to_owned(),
            RuleSet::Brigades if is_a_gun => format!(
                "formation: {}, light: {}",
                self.pick(&["Limbered", "Unlimbered"]),
                self.random.random_bool(0.5)
            ),
            RuleSet::Brigades => format!(
                "stands: {}, formation: {}, disordered: {}",
                self.pick(&[1, 2, 3, 4, 6]),
                self.pick(&["Line", "Line", "DoubleLine", "Column"]),
                self.random.random_bool(0.2)
            ),
        };
        unit(arm, id, at.into(), facing as i32).and(&format!("command: \"{command}\", quality: {quality}")).and(&more)
    }

    fn terrain(&mut self, id: usize) -> String {
        let (Point { x, y }, step, middle) = (self.defender, self.scale, self.near_defender(0.0..2.5));
        let across = |y: f64, half: f64| format!("line: [({}, {y}), ({}, {y})]", x - half * step, x + half * step);
        let (kind, fields) = match self.random.random_range(0..10) {
            0..2 => (
                "River",
                format!(
                    "{}, width: {step}, fordable: {}",
                    across(y + self.pick(&[-1.0, 0.8, 1.0, 1.3]) * step, 6.0),
                    self.random.random_bool(0.3)
                ),
            ),
            2..4 => (
                self.pick(&["Breastworks", "Trenches"]),
                format!("{}, facing: 180", across(y - self.pick(&[0.3, 0.5, 0.8]) * step, 1.5)),
            ),
            4 => ("Road", across(middle.y, 6.0)),
            5 => (self.pick(&["Bridge", "Ford"]), format!("at: ({x}, {})", y - step)),
            _ => (
                self.pick(&["Fort", "Fort", "Wood", "Wood", "Field", "Field", "Slope", "Town"]),
                rectangle([middle.x - 1.5 * step, middle.y - step, middle.x + 1.5 * step, middle.y + step]),
            ),
        };
        format!("{kind}(id: \"{id}\", {fields})")
    }
}
