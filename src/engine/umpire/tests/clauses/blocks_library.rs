//! The library's rules for Blocks, with values worked out by hand.

use super::{forbidden_by, out_of};
use crate::engine::{
    rules::{Side, State, blocks::Fate},
    testing::bench::{BLUE, MISSES, Play, RED, TestTable, TestUnit, baggage, foot, guns, horse, library_rule, table},
    umpire::{Order, Refusal, Seat},
};

const AHEAD: [f64; 4] = [8.0, 8.9, 16.0, 12.0];

fn under(rule: &str) -> TestTable {
    table().with(library_rule(rule))
}

fn attacker() -> TestUnit {
    foot("a", (12.0, 6.0), 0)
}

fn defender() -> TestUnit {
    foot("d", (12.0, 9.0), 180)
}

fn assault(field: TestTable) -> Play {
    let mut play = field.demonstration();
    play.attack("a", "d").unwrap();
    play
}

/// The defender's chances of being unharmed, spent, driven back and eliminated by the first round.
fn first_round(play: &Play) -> [f64; 4] {
    let fates = play.blocks_fight("a", "d").next_round(Side::Defender);
    [Fate::Unharmed, Fate::Spent, Fate::Retreats, Fate::Eliminated].map(|fate| fates.get(&fate).copied().unwrap_or(0.0))
}

/// A spent block, so far from its baggage.
fn camp(field: TestTable, block: TestUnit, gap: f64) -> Play {
    let wagons = baggage("b", (12.0, 6.0 - 0.375 - gap), 0).and("formation: Unpacked");
    field.blue(block.and("spent: true")).blue(wagons).red(foot("d", (2.0, 17.0), 180)).demonstration()
}

#[test]
fn woods_tire() {
    let after = |fields: &str, to: f64| {
        let mut play =
            under("woods-tire").area("Wood", [8.0, 7.0, 16.0, 12.0]).blue(attacker().and(fields)).demonstration();
        play.go("a", (12.0, to)).unwrap();
        play.state("a")
    };
    assert_eq!([after("", 6.7), after("", 7.5)], [State::Fresh, State::Spent]);
    assert_eq!([after("quality: Militia", 7.5), after("tags: \"Light\"", 7.5)], [State::Fresh; 2]);
}

#[test]
fn no_rally_in_cover() {
    let rally = |kind| camp(under("no-rally-in-cover").area(kind, [11.0, 5.5, 13.0, 7.0]), attacker(), 1.0).rally("a");
    assert_eq!(
        ["Wood", "Town", "Field"].map(rally),
        [forbidden_by("No rally in cover"), forbidden_by("No rally in cover"), Ok(())]
    );
}

#[test]
fn foot_only_and_the_reach_stops_at_the_trees() {
    let at_the_wood = |unit| under("foot-only").area("Wood", [0.0, 7.0, 24.0, 12.0]).blue(unit).demonstration();
    let mut play = at_the_wood(horse("a", (12.0, 6.0), 0));
    let ahead = play.truth().reach(play.piece("a"), &[], false)[0];
    assert!((ahead.y - (7.0 - 0.1875)).abs() < 0.06, "{ahead}");
    assert_eq!([play.go("a", (12.0, 7.5)), play.go("a", (12.0, 6.7))], [forbidden_by("Foot only"), Ok(())]);
    assert_eq!(at_the_wood(attacker()).go("a", (12.0, 7.5)), Ok(()));
}

/// A flank is +1 and −1, and a town's cover −1.
#[test]
fn stone_towns() {
    let needs = |field: TestTable| {
        field
            .area("Town", [11.0, 8.0, 12.7, 10.0])
            .blue(foot("a", (15.0, 9.0), 270))
            .red(defender())
            .demonstration()
            .hits_on("a", "d")
    };
    assert_eq!([needs(table()), needs(under("stone-towns"))], [[4, 5], [5, 4]]);
}

/// Horse hits fresh foot on 5 or 6, so it scores 0, 1, 2 and 3 hits in 8, 12, 6 and 1 of 27 throws.
#[test]
fn ridden_down() {
    let field = under("ridden-down").blue(horse("a", (12.0, 6.0), 0)).red(defender());
    assert_eq!(out_of(27.0, first_round(&field.demonstration())), [8.0, 12.0, 0.0, 7.0]);
    assert_eq!(
        out_of(27.0, first_round(&field.clone().red(foot("s", (12.0, 9.375), 180)).demonstration())),
        [8.0, 12.0, 6.0, 1.0]
    );
    let mut play = assault(field);
    play.round("a", [6, 5, 1], MISSES);
    assert_eq!(play.state("d"), State::Eliminated);
    assert!(play.log(Seat::Shared).contains("Ridden down"));
}

#[test]
fn spent_guns_fire() {
    let fire = |field: TestTable, unit: TestUnit| {
        field.blue(unit.and("spent: true")).red(defender()).demonstration().shoot("a", "d", MISSES)
    };
    assert_eq!(fire(under("spent-guns-fire"), guns("a", (12.0, 6.0), 0)), Ok(()));
    assert_eq!(fire(under("spent-guns-fire"), attacker()), Err(Refusal::CannotBombard));
    assert_eq!(fire(table(), guns("a", (12.0, 6.0), 0)), Err(Refusal::CannotBombard));
}

/// The usual range is 2.5".
#[test]
fn long_supply() {
    let rallies = |army: &str, gap| camp(under("long-supply").blue_called(army), attacker(), gap).rally("a").is_ok();
    assert_eq!(
        [rallies("French", 4.9), rallies("French", 5.1), rallies("Allies", 2.4), rallies("Allies", 2.6)],
        [true, false, true, false]
    );
}

#[test]
fn night_rally() {
    let rallies = |block: TestUnit, turn| {
        let mut play = camp(under("night-rally"), block, 1.0);
        play.order(Order::BeginTurn(turn)).unwrap();
        play.rally("a").is_ok()
    };
    assert_eq!([7, 8, 9].map(|turn| rallies(attacker(), turn)), [false, true, false]);
    assert!(rallies(guns("a", (12.0, 6.0), 0), 7) && rallies(horse("a", (12.0, 6.0), 0).and("tags: \"dragoons\""), 7));
}

/// Four dice that hit on 4 or more score 0, 1, 2, 3 and 4 hits in 1, 4, 6, 4 and 1 of 16 throws.
/// Three hits only drive Elite back, so with four counting as three it is never eliminated.
#[test]
fn dice_for_modifiers() {
    let play = under("dice-for-modifiers")
        .blue(foot("a", (15.0, 9.0), 270))
        .red(defender().and("quality: Elite"))
        .demonstration();
    assert_eq!(
        (Side::BOTH.map(|side| play.blocks_fight("a", "d").dice(side)), play.hits_on("a", "d")),
        ([4, 2], [4, 4])
    );
    assert_eq!(out_of(16.0, first_round(&play)), [5.0, 6.0, 5.0, 0.0]);
    let play = under("dice-for-modifiers")
        .area("Wood", AHEAD)
        .blue(horse("a", (12.0, 6.0), 0))
        .red(defender())
        .demonstration();
    assert_eq!(Side::BOTH.map(|side| play.blocks_fight("a", "d").dice(side)), [1, 3]);
}

/// Three dice all miss once in 8 throws.
#[test]
fn detachments() {
    let play = under("detachments")
        .blue(attacker())
        .red(defender().and("quality: Elite, tags: \"detachment\""))
        .demonstration();
    assert_eq!(
        (out_of(8.0, first_round(&play)), play.blocks_fight("a", "d").dice(Side::Defender)),
        ([1.0, 0.0, 0.0, 7.0], 1)
    );
}

/// The HQ takes one of three hits and Elite ignores another, so the block is only spent.
#[test]
fn leading_from_the_front() {
    let field = under("leading-from-the-front")
        .army(RED, "commands: [(id: \"hq\", rating: 3, at: (12, 9.3))]")
        .blue(attacker())
        .red(defender());
    assert_eq!(out_of(8.0, first_round(&field.demonstration())), [4.0, 4.0, 0.0, 0.0]);
    for (dice, hq) in [([6, 6, 1], State::Fresh), ([6, 6, 6], State::Eliminated)] {
        let mut play = assault(field.clone());
        play.round("a", dice, MISSES);
        assert_eq!([play.state("d"), play.state("hq")], [State::Spent, hq]);
    }
}

/// With its re-roll each die hits 3 times in 4, which makes 0, 1, 2 and 3 hits in 1, 9, 27 and 27 of 64 throws.
#[test]
fn ferocious_charge() {
    let mut play = assault(under("ferocious-charge").blue(attacker().and("tags: \"ferocious\"")).red(defender()));
    assert_eq!(out_of(64.0, first_round(&play)), [1.0, 9.0, 27.0, 27.0]);
    play.roll("a", &[1; 9]);
    assert_eq!(out_of(8.0, first_round(&play)), [1.0, 3.0, 3.0, 1.0]);
}

#[test]
fn empty_limbers() {
    let mut play = under("empty-limbers").blue(guns("a", (12.0, 6.0), 0)).red(defender()).demonstration();
    let dice = |play: &Play| play.blocks_fight("a", "d").dice(Side::Attacker);
    play.shoot("a", "d", [1, 6, 2]).unwrap();
    assert_eq!(dice(&play), 3);
    play.shoot("a", "d", [1, 2, 2]).unwrap();
    assert_eq!(dice(&play), 2);
    for (to, expected) in [(5.9, 2), (0.8, 3)] {
        play.go("a", (12.0, to)).unwrap();
        play.turn("a", 0.0).unwrap();
        assert_eq!(dice(&play), expected);
    }
}

#[test]
fn army_commander() {
    let attacks = |tags: &str| {
        let commands = format!(
            "commands: [(id: \"own\", rating: 3, at: (1, 1)), (id: \"chief\", rating: 3, at: (12, 4), tags: [{tags}])]"
        );
        under("army-commander")
            .army(BLUE, &commands)
            .blue(attacker().and("command: \"own\""))
            .red(defender())
            .game()
            .attack("a", "d")
    };
    assert_eq!(attacks("\"army\""), Ok(()));
    assert!(matches!(attacks(""), Err(Refusal::OutOfCommand(_))));
}
