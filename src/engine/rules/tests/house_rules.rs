//! The user's own rules change the odds that they should, by figures worked out by hand, and no others.

use crate::engine::{
    prose,
    ron::Source,
    rules::{Going, HIGHEST_NUMBER, HouseRule, MarkerGround, Odds, Rules, Side, State, Switch, blocks::Fate},
    save::Folders,
    testing::{
        bench::{library_rule, *},
        random_play::{every_battle, play_out},
    },
    umpire::{GameSetup, Mode, Seat, Umpire, tests::odds::assert_agree},
};

fn own(changes: &str) -> Switch {
    Switch::Own(HouseRule::read(&Source::new("mine", &format!("(name: \"Mine\", changes: ({changes}))"))).unwrap())
}

fn fault_of(changes: &str) -> String {
    HouseRule::read(&Source::new("mine", &format!("(name: \"Mine\",\nchanges: ({changes}))"))).unwrap_err().to_string()
}

fn both_rules() -> TestTable {
    table().with(Switch::VariableTerrain).with(Switch::Fortifications)
}

fn open(table: TestTable) -> TestTable {
    table.blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 9.0), 180))
}

fn fort(table: TestTable) -> TestTable {
    open(table).area("Fort", [10.5, 8.5, 13.5, 10.5])
}

fn dug_in(table: TestTable) -> TestTable {
    table.blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 9.0), 180).and("improved: true"))
}

fn river(table: TestTable) -> TestTable {
    open(table).river(7.5).marker("m", (3.0, 7.5), 4)
}

fn melee(table: TestTable) -> TestTable {
    let [a, d] = [foot("a", (12.0, 4.0), 0), foot("d", (12.0, 9.0), 180)].map(|unit| unit.and("stands: 6"));
    table.of_brigades().blue(a).red(d)
}

fn odds(field: &TestTable) -> Odds {
    field.demonstration().forecast("a", "d").odds
}

/// Which of the open, a fort, an Improved Position, a river and a melee of Brigades have other odds under a rule.
fn changed_by(rule: &Switch) -> [bool; 5] {
    [open, fort, dug_in, river, melee]
        .map(|set: fn(TestTable) -> TestTable| odds(&set(both_rules())) != odds(&set(both_rules().with(rule.clone()))))
}

#[track_caller]
fn assert_chances<const N: usize>(seen: [f64; N], expected: [f64; N], out_of: f64) {
    assert!(seen.iter().zip(expected).all(|(seen, expected)| (seen * out_of - expected).abs() < 1e-9), "{seen:?}");
}

fn first_round(field: &TestTable) -> [f64; 3] {
    let outcomes = field.demonstration().blocks_fight("a", "d").next_round(Side::Defender);
    [Fate::Unharmed, Fate::Spent, Fate::Holds].map(|fate| outcomes.get(&fate).copied().unwrap_or(0.0))
}

/// Three dice that hit on 5 or 6 give 0, 1, 2 and 3 hits in 8, 12, 6 and 1 of 27 throws.
#[test]
fn stout_forts() {
    assert_chances(first_round(&fort(both_rules())), [20.0, 6.0, 1.0], 27.0);
    assert_chances(first_round(&fort(both_rules().with(library_rule("stout-forts")))), [26.0, 1.0, 0.0], 27.0);
    assert_eq!(changed_by(&library_rule("stout-forts")), [false, true, false, false, false]);
}

/// Each round that does anything hits one, the other or both, a third of the time each, and two hits drive a block off.
/// From spent against spent that makes 1/3 for each end. From fresh against spent it is 7/9 for the fresh, 1/9 for
/// the spent and 1/9 for neither. From the start it is the mean of those three: 11/27 each, and 5/27 for neither.
#[test]
fn one_die_combat() {
    let Odds { holds, neither, eliminated, .. } = odds(&open(both_rules().with(library_rule("one-die-combat"))));
    assert_chances([holds[0], holds[1], neither, eliminated[0], eliminated[1]], [11.0, 11.0, 5.0, 0.0, 0.0], 27.0);
    assert_eq!(changed_by(&library_rule("one-die-combat")), [true, true, true, true, false]);
}

/// Half of the twelve numbers were impassable, and a quarter are. A 4 is now a ford, which is cover.
#[test]
fn a_kinder_river() {
    let [usual, kinder] = [None, Some(library_rule("kinder-river"))]
        .map(|rule| Rules::with(rule.into_iter().chain([Switch::VariableTerrain])));
    let column = |rules: &Rules, ground| {
        (1..=HIGHEST_NUMBER).map(|it| rules.variable_terrain.find(ground, it)).collect::<Vec<_>>()
    };
    let impassable =
        |rules| column(rules, MarkerGround::River).iter().filter(|it| it.going == Going::Impassable).count();
    assert_eq!([&usual, &kinder].map(impassable), [6, 3]);
    assert_eq!(MarkerGround::ALL.map(|it| column(&usual, it) == column(&kinder, it)), [true, true, true, false, true]);
    let unharmed = |field: TestTable| [first_round(&river(field))[0]];
    assert_chances(unharmed(both_rules()), [1.0], 8.0);
    assert_chances(unharmed(both_rules().with(library_rule("kinder-river"))), [8.0], 27.0);
    assert_eq!(changed_by(&library_rule("kinder-river")), [false, false, false, true, false]);
}

#[test]
fn hits_that_are_ignored_each_round_are_renewed_and_the_dice_agree_with_the_odds() {
    let field = fort(both_rules().with(own("fortifications: (fort: (each: Round))")));
    let mut play = field.demonstration();
    play.attack("a", "d").unwrap();
    (0..3).for_each(|_| play.round("a", [6, 1, 1], [1, 1, 1]));
    assert_eq!(play.state("d"), State::Fresh);
    assert!(odds(&field).holds[Side::Attacker] < odds(&fort(both_rules())).holds[Side::Attacker]);
    let setup = field.setup(Mode::Demonstration).unwrap();
    assert_agree(odds(&field), |seed| Play(Umpire::deal(GameSetup { seed, ..setup.clone() })));
}

#[test]
fn a_fort_may_ignore_no_hits_from_guns_or_for_the_spent() {
    let walls = |rule: &str, defender: &str| {
        let field =
            both_rules().with(own(&format!("fortifications: (fort: ({rule}))"))).area("Fort", [10.5, 8.5, 13.5, 10.5]);
        let field = field.blue(foot("a", (12.0, 6.0), 0)).blue(guns("g", (15.0, 6.0), 0));
        let play = field.red(foot("d", (12.0, 9.0), 180).and(defender)).demonstration();

        [play.blocks_fight("a", "d"), play.blocks_fight("g", "d")]
            .map(|it| it.matchup.fighters[Side::Defender].absorbs())
    };
    assert_eq!(walls("", "spent: true"), [1, 1]);
    assert_eq!(walls("against_bombardment: false", "spent: false"), [1, 0]);
    assert_eq!(walls("when_spent: false", "spent: false"), [1, 1]);
    assert_eq!(walls("when_spent: false", "spent: true"), [0, 0]);
}

#[test]
fn a_figure_that_the_umpire_could_not_work_with_is_a_fault_at_its_place() {
    assert_eq!(fault_of("blocks: (combat: (dice: 0))"), "mine:2:29: `blocks.combat.dice` must be from 1 to 6, not 0");
    assert!(fault_of("blocks: (combat: (dyce: 2))").contains("did you mean `dice`?"));
    assert!(fault_of("variable_terrain: (charge_loss: 25)").contains("must be from 0 to 1, not 25"));
    assert!(fault_of("variable_terrain: (table: (wood: {13: ()}))").contains("from 1 to 12, not 13"));
    assert!(fault_of("brigades: (fire: (light_battery: [(range: NaN, points: 1)]))").contains("finite"));
    let muddled = fault_of("brigades: (melee: (table: [(from: 1), (from: 4), (from: 2)]))");
    assert!(muddled.contains("must rise by `from` from row to row, but 2 follows 4"), "{muddled}");
    let ours = Switch::BUILT_IN.into_iter().chain(HouseRule::library().iter().map(|(name, _)| library_rule(name)));
    assert!(ours.into_iter().all(|switch| switch.rule().unwrap().errors().is_empty()));
}

#[test]
fn two_rules_that_change_one_figure_are_named_and_the_later_has_its_way() {
    let rules =
        Rules::with([library_rule("stout-forts"), own("fortifications: (fort: (hits_ignored: 3, cover: false))")]);
    assert_eq!(rules.fortifications.fort.hits_ignored, 3);
    let [warning] = &prose::contradictions(&rules)[..] else { panic!("there is not one warning") };
    assert!(warning.starts_with("\"Stout forts\" and \"Mine\" both change"), "{warning}");
    assert!(warning.ends_with("(fortifications.fort.hits_ignored). \"Mine\" has the last word."), "{warning}");
    let other_cell = own("variable_terrain: (table: (river: {3: (going: Ford)}))");
    assert!(prose::contradictions(&Rules::with([library_rule("kinder-river"), other_cell])).is_empty());
}

#[test]
fn a_margin_that_reaches_no_row_is_a_tie_however_many_such_margins_there_are() {
    let endless = melee(table().with(own("brigades: (melee: (table: []))")));
    assert!((odds(&endless).neither - 1.0).abs() < 1e-9);
    let rules = Rules::with([own("brigades: (melee: (table: [(from: 3, loses: 1)]))")]);
    let leads = [[5, 3], [6, 3], [3, 6]].map(|totals| rules.brigades.melee.lead_of(Side::Attacker, totals));
    assert_eq!(leads, [0, 3, -3]);
}

#[test]
fn a_rule_that_is_being_written_is_kept_until_it_is_saved_even_with_no_name() {
    let home = tempfile::tempdir().unwrap();
    let (folders, mut rule) =
        (Folders::within(home.path()), (*HouseRule::from_library("stout-forts").unwrap()).clone());
    rule.name.clear();
    folders.keep_unsaved_rule(Some(&rule)).unwrap();
    let kept = folders.unsaved_rule().unwrap().unwrap();
    assert_eq!((kept.changes.figures(), kept.about, kept.path), (rule.changes.figures(), rule.about, None));
    folders.keep_unsaved_rule(None).unwrap();
    assert_eq!(folders.unsaved_rule(), Ok(None));
}

#[test]
fn games_come_to_an_end_with_figures_at_their_limits() {
    let least = "movement: (oblique: 0, least_retreat: 0), variable_terrain: (blunder_depth: 0, charge_loss: 0,
        works_length: (dice: 0, plus: 0), trail: (first: (dice: 0, plus: 0), second: (dice: 0, plus: 0), least_hours: 6),
        table: (open: {5: (going: Rough, works: Trenches), 6: (feature: Trail)}, river: {7: (going: Ford, works: Breastworks)})),
        blocks: (retreat: 0, front_zone: 0, combat: (dice: 1, hits_on: 20)),
        brigades: (keep_off: 0, maneuver: (disordered: []), fire: (table: [], light_battery: []), melee: (table: [], tie_loses: 0))";
    let most = "variable_terrain: (blunder_depth: 240, charge_loss: 1, works_length: (dice: 24, plus: 24)),
        fortifications: (fort: (hits_ignored: 6, each: Round), breastworks: (hits_ignored: 6, each: Round, ignores_retreat: true)),
        blocks: (retreat: 240, thirds: 20, combat: (dice: 6, hits_on: -20, elite: (hits_ignored: 6), militia: (first_hit_counts: 3))),
        brigades: (musketry_range: 240, fresh: 20, melee: (outnumbered: -20, stand_lost: -20, tie_loses: 20, repulse: 240))";
    for rule in [least, most].map(own) {
        for setup in every_battle(1) {
            let game = play_out(GameSetup { rules: setup.rules.flipped(&rule, true).into(), ..setup });
            assert!(game.view(Seat::Shared).progress().outcome.is_some());
        }
    }
}

#[test]
fn a_fort_may_be_no_cover_though_a_town_round_it_still_is() {
    let bare = || fort(both_rules().with(own("fortifications: (fort: (cover: false))")));
    let covers = [fort(both_rules()), bare(), bare().area("Town", [9.5, 8.0, 14.5, 11.5])];
    assert_eq!(
        covers.map(|field| field.demonstration().blocks_fight("a", "d").matchup.cover.is_some()),
        [true, false, true]
    );
}
