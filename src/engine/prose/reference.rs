//! The tables of a reference sheet, made from the rules in force.

use super::{
    capitalised,
    rule_words::protection,
    terrain,
    words::{number_of, signed, those_that_hold},
};
use crate::engine::{
    rules::{
        AreaKind, Cover, Find, Fortification, Going, RuleSet, Rules, WorksKind,
        brigades::{Allowance, Band, Maneuver, Withdrawal},
    },
    umpire::View,
};

pub struct ReferenceTable {
    pub title: &'static str,
    /// The first is the heading. The last column may be long.
    pub rows: Vec<Vec<String>>,
}

pub fn reference_tables(view: View) -> Vec<ReferenceTable> {
    let rules = view.rules();
    let own = match view.setting().rule_set {
        RuleSet::Blocks => Vec::new(),
        RuleSet::Brigades => {
            vec![maneuver(rules, false), maneuver(rules, true), fire_points(rules), fire(rules), melee(rules)]
        }
    };
    own.into_iter().chain([ground(view), works(view)]).collect()
}

fn table<const N: usize>(
    title: &'static str,
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> ReferenceTable {
    ReferenceTable { title, rows: [heading.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect() }
}

/// From that number up to the next row's.
fn band(from: i32, next: Option<i32>) -> String {
    match next {
        None => format!("{from} or more"),
        Some(next) if next == from + 1 => from.to_string(),
        Some(next) => format!("{from} to {}", next - 1),
    }
}

fn maneuver(rules: &Rules, is_disordered: bool) -> ReferenceTable {
    let (title, rows) = match is_disordered {
        true => ("Maneuver, in disorder", &rules.brigades.maneuver.disordered),
        false => ("Maneuver, in good order", &rules.brigades.maneuver.in_good_order),
    };
    let result = |row: &Maneuver| {
        let movement = match (row.withdraws, row.allowance) {
            _ if row.quits => return "Quits the field".to_owned(),
            (Some(Withdrawal::FullMove), _) => "flees a full move",
            (Some(Withdrawal::OutOfRange), _) => "falls back out of musketry range",
            (None, Allowance::Nothing) => "stands still",
            (None, Allowance::Half) => "has a half move",
            (None, Allowance::Full) => "has a full move",
        };
        let change =
            (row.disordered != is_disordered, if is_disordered { "rallies" } else { "is disordered" }.to_owned());
        capitalised(
            &those_that_hold([
                change,
                (row.loses > 0, format!("loses {}", number_of(row.loses.into(), "stand"))),
                (true, movement.to_owned()),
            ])
            .join(", "),
        )
    };
    let row = |(nth, row): (usize, &Maneuver)| match (nth, rows.get(nth + 1)) {
        (0, Some(next)) => [format!("{} or less", next.from - 1), result(row)],
        (_, next) => [band(row.from.into(), next.map(|it| it.from.into())), result(row)],
    };
    table(title, ["D10", "The brigade"], rows.iter().enumerate().map(row))
}

fn fire_points(rules: &Rules) -> ReferenceTable {
    let fire = &rules.brigades.fire;
    let row = |(name, bands): (&str, &Vec<Band>)| {
        [
            name.to_owned(),
            bands.iter().map(|it| format!("{} up to {}", it.points, it.range)).collect::<Vec<_>>().join(", "),
        ]
    };
    let all = [
        ("Each stand in front", &fire.infantry_stand),
        ("A light battery", &fire.light_battery),
        ("A heavy battery", &fire.heavy_battery),
    ];
    table("Fire points", ["Firer", "Points, by range"], all.map(row))
}

fn fire(rules: &Rules) -> ReferenceTable {
    let rows = rules.brigades.fire.table.iter().map(|row| {
        let roll = |nth: usize| row.rolls.get(nth).map_or("–".to_owned(), i8::to_string);
        [row.points.to_string(), roll(0), roll(1), roll(2), roll(3)]
    });
    table("Fire: the least that the D10 must count as", ["Points", "Disorder", "1 stand", "2 stands", "3 stands"], rows)
}

fn melee(rules: &Rules) -> ReferenceTable {
    let (figures, rows) = (&rules.brigades.melee, &rules.brigades.melee.table);
    let tie = [
        "A tie".to_owned(),
        format!("Both lose {}, and roll again", number_of(figures.tie_loses.max(1).into(), "stand")),
    ];
    let defeats = rows.iter().enumerate().map(|(nth, row)| {
        let effects = those_that_hold([
            (true, "Is disordered".to_owned()),
            (row.loses > 0, format!("loses {}", number_of(row.loses.into(), "stand"))),
            (true, format!("retreats {}", row.retreat.map_or("a full move".to_owned(), |it| it.to_string()))),
            (row.breakthrough, "and an attacker may break through".to_owned()),
        ]);
        [band(row.from.max(1).into(), rows.get(nth + 1).map(|it| it.from.into())), effects.join(", ")]
    });
    table("Melee", ["Lost by", "The loser"], [tie].into_iter().chain(defeats))
}

fn ground(view: View) -> ReferenceTable {
    let (rules, rule_set) = (view.rules(), view.setting().rule_set);
    let row = |kind: AreaKind| {
        let (ground, fire) = (rules.ground.of(kind), &rules.brigades.fire);
        let to_fire = match ground.cover {
            Cover::Bare => 0,
            Cover::Light => fire.light_cover,
            Cover::Heavy => fire.heavy_cover,
        };
        let more = those_that_hold([
            (rule_set == RuleSet::Brigades && to_fire != 0, format!("Fire at it has {}.", signed(to_fire))),
            (ground.blocks_sight, "It blocks sight.".to_owned()),
        ]);
        [
            capitalised(kind.name()),
            [
                terrain::effects(Find { going: ground.going, bonus: ground.bonus, ..Find::default() }, rules, rule_set),
                more,
            ]
            .concat()
            .join(" "),
        ]
    };
    let ford = [
        "Ford".to_owned(),
        terrain::effects(
            Find { going: Going::Ford, bonus: rules.ground.crossing_bonus, ..Find::default() },
            rules,
            rule_set,
        )
        .join(" "),
    ];
    table(
        "Ground with no marker",
        ["Kind", "What it does"],
        [AreaKind::Field, AreaKind::Wood, AreaKind::Slope, AreaKind::Town, AreaKind::River]
            .map(row)
            .into_iter()
            .chain([ford]),
    )
}

fn works(view: View) -> ReferenceTable {
    let dug = (view.setting().rule_set == RuleSet::Blocks).then_some(Fortification::Improved);
    let kinds =
        [Fortification::Fort, Fortification::Works(WorksKind::Breastworks), Fortification::Works(WorksKind::Trenches)]
            .into_iter()
            .chain(dug);
    table(
        "Forts and works",
        ["Kind", "What it does"],
        kinds.map(|kind| [capitalised(kind.name()), protection(view, kind)]),
    )
}
