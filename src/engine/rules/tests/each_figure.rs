//! Each figure is changed in turn, and must alter how something comes out on the table.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::engine::{
    geometry::Point,
    rules::{Bearing, FigureValues, Formation, HouseRule, MarkerGround, RuleSet, Rules, Switch},
    testing::{bench::*, random_play::RandomPlayer, skirmish::skirmish},
    umpire::{Mode, Move, Order, Seat, Umpire, View, tests::variable_terrain::ground},
};

type Path = Vec<String>;

/// Other values for a figure. In a list or a row, one part is changed at a time.
fn others(name: &str, old: &Value) -> Vec<Value> {
    match old {
        Value::Bool(old) => vec![json!(!old)],
        Value::Number(old) if old.is_f64() => [0.3, 1.4, 4.0].map(|by| json!(old.as_f64().unwrap() * by)).into(),
        Value::Number(old) => [1, -1, 3, -6].map(|by| json!(old.as_i64().unwrap() + by)).into(),
        Value::Array(rows) => vec![json!(rows[..1]), json!(rows[rows.len() - 1..])],
        Value::Object(parts) => {
            let with = |name: &String, value| {
                let mut row = old.clone();
                row[name] = value;
                row
            };
            parts
                .iter()
                .flat_map(|(name, part)| others(name, part).into_iter().map(move |value| with(name, value)))
                .collect()
        }
        Value::String(_) | Value::Null => {
            FigureValues::choices(name).into_iter().filter(|choice| choice != old).collect()
        }
    }
}

/// The odds of every attack and volley, and whether each piece could make some moves and orders.
fn prospects(view: View) -> String {
    let mut all = String::new();
    for piece in view.pieces() {
        for enemy in view.units_of(piece.army.enemy()) {
            let volley = view.volley(&[piece.id], enemy).map(|(_, volley)| volley.odds());
            let may_fire = view.check(&Order::Shoot { piece: piece.id, target: enemy.id }).is_ok();
            all += &format!("{:?}", (view.forecast_new_attack(piece, enemy).map(|it| it.odds).ok(), volley, may_fire));
        }
        for (turn, keep_facing) in [(30.0, false), (90.0, false), (180.0, false), (200.0, true), (270.0, false)] {
            let to: Point = piece.pose().at
                + Bearing::from(piece.pose().facing.degrees() + turn).direction() * view.allowance(piece).0 * 0.4;
            let plan = view.plan_move(
                piece,
                &Move { piece: piece.id, waypoints: vec![to], facing: Some(Bearing::from(45.0)), keep_facing },
                &[],
            );
            all += &format!("{:?}", (plan.cost, plan.refusal.is_some(), view.cost_of_forming(piece, Formation::Line)));
        }
    }
    all
}

/// All that comes of a table: of its script if it has one, and otherwise of a match of random orders.
fn results(field: &TestTable) -> Option<String> {
    let setup = field.setup(Mode::Match).ok()?;
    let (clock, mut player) = (setup.battle.setting.clock.map(|clock| clock.at(2)), RandomPlayer::new(setup.seed));
    let (game, first) = if setup.battle.scenario.script.is_empty() {
        let mut game = Umpire::deal(setup);
        let first = prospects(game.view(Seat::Umpire));
        while let Some(order) = player.next(&game) {
            _ = game.order(order);
        }
        (game, first)
    } else {
        (crate::engine::script::rehearse(field.setup(Mode::Demonstration).ok()?, usize::MAX), String::new())
    };
    Some(format!("{first} {clock:?} {:?}", game.journal()))
}

/// Tables on which the figures that random skirmishes seldom reach are sure to tell.
fn set_pieces() -> Vec<TestTable> {
    let scripted = |field: TestTable, steps: &str| field.and(&format!("script: [{steps}]"));
    let far_enemy = || foot("d", (22.0, 17.0), 180);
    let blocks = table().blue(foot("a", (12.0, 3.0), 0)).red(far_enemy());
    let brigade = |id, at, facing| foot(id, at, facing).and("stands: 16");
    let firefight = brigades().blue(brigade("a", (12.0, 6.0), 0)).red(brigade("d", (12.0, 9.0), 180));
    let scouted = |field: TestTable, steps: &str| {
        let field = field.blue(foot("a", (12.0, 5.0), 0)).red(far_enemy());
        scripted(field, &format!(r#"Move(unit: "a", to: (12, 8)), {steps}"#))
    };
    let farms = ground(MarkerGround::Wood, 8).area("Town", [4.0, 8.0, 6.0, 10.0]).area("Town", [18.0, 8.0, 20.0, 10.0]);
    let camp = table().blue(foot("a", (12.0, 3.0), 0).and("spent: true")).red(far_enemy());
    vec![
        blocks.and(r#"starts_at: "9:00""#),
        firefight.and(r#"starts_at: "9:00""#),
        scouted(ground(MarkerGround::Slope, 3), r#"TurnWorks(marker: "m", facing: 220)"#),
        scouted(farms, "Choose(Link)"),
        scripted(camp.blue(baggage("b", (12.0, 1.0), 0).and("formation: Unpacked")), r#"Rally(unit: "a")"#),
    ]
}

#[test]
fn each_alters_a_result() {
    let skirmishes = (0..40).flat_map(|seed| RuleSet::BOTH.map(|rule_set| skirmish(rule_set, seed)));
    let tables: Vec<_> =
        set_pieces().into_iter().chain(skirmishes).filter_map(|field| Some((results(&field)?, field))).collect();
    let usual = FigureValues::of(&Rules::with([Switch::VariableTerrain, Switch::Fortifications]));
    let alters = |figure: &Path| {
        let rules: Vec<_> = others(&figure[figure.len() - 1], usual.at(figure))
            .into_iter()
            .filter_map(|value| {
                let mut rule = HouseRule::blank("Changed");
                rule.changes.set(figure, Some(value)).ok().map(|()| Switch::Own(Arc::new(rule)))
            })
            .collect();
        let differs = |(before, field): &(String, TestTable)| {
            rules.iter().any(|rule| results(&field.clone().with(rule.clone())).is_some_and(|now| now != *before))
        };
        match &figure[..] {
            [_, table, column, number] if table == "table" => {
                let column =
                    MarkerGround::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(column)).unwrap();
                let field = ground(column, number.parse().unwrap()).blue(horse("a", (12.0, 5.0), 0)).red(foot(
                    "d",
                    (12.0, 12.0),
                    180,
                ));
                let field = field.and(r#"script: [Attack(unit: "a", target: "d")]"#);
                differs(&(results(&field).unwrap(), field))
            }
            // Its whole effect is to refuse a larger brigade.
            [_, limit] if limit == "most_stands" => {
                rules.iter().any(|rule| results(&set_pieces().remove(1).with(rule.clone())).is_none())
            }
            _ => tables.iter().any(differs),
        }
    };
    let idle: Vec<_> =
        FigureValues::every_figure().iter().filter(|figure| !alters(figure)).map(|it| it.join(".")).collect();
    assert_eq!(idle, [""; 0]);
}
