//! The odds that are shown are the odds that are rolled.

use crate::engine::{
    rules::{Odds, Side, State, Switch},
    testing::bench::*,
    umpire::{Mode, Uncounted},
};

#[test]
fn exact_odds_agree_with_many_seeded_fights() {
    let fort = table().with(Switch::Fortifications).area("Fort", [10.5, 8.5, 13.5, 10.5]);
    for field in [
        table().blue(horse("a", (16.0, 9.0), 270)).red(foot("d", (12.0, 9.0), 180).and("quality: Elite")),
        fort.blue(foot("a", (12.0, 6.0), 0).and("quality: Elite"))
            .red(foot("d", (12.0, 9.0), 180).and("quality: Militia")),
    ] {
        let (before, setup) = (field.demonstration(), field.setup(Mode::Demonstration).unwrap());
        let odds = before.forecast("a", "d").odds;
        assert_agree(odds, |seed| Play::dealt(&setup, seed));
    }
}

/// Has "a" attack "d" on the table dealt from each of many seeds.
pub fn assert_agree(odds: Odds, deal: impl Fn(u64) -> Play) {
    const FIGHTS: u32 = 1500;
    let (mut held, mut eliminated) = ([0.0; 2], [0.0; 2]);
    for mut play in (0..FIGHTS.into()).map(deal) {
        play.attack("a", "d").unwrap();
        let spots = ["a", "d"].map(|id| play.piece(id).pose());
        play.fight_it_out("a");
        for (side, id) in Side::BOTH.into_iter().zip(["a", "d"]) {
            let stays = play.piece(id).is_on_table() && play.piece(id).pose().at.distance(spots[side].at) < 0.01;
            held[side] += f64::from(stays) / f64::from(FIGHTS);
            eliminated[side] += f64::from(play.state(id) == State::Eliminated) / f64::from(FIGHTS);
        }
    }
    for (seen, exact) in [held, eliminated].concat().into_iter().zip([odds.holds, odds.eliminated].concat()) {
        assert!((seen - exact).abs() < 0.035, "{seen} was seen where {exact} was promised");
    }
}

#[test]
fn a_players_odds_take_a_blank_block_for_fresh_regular_infantry() {
    let odds = |enemy: TestUnit| {
        let play = table().blue(horse("a", (12.0, 6.0), 0)).red(enemy).demonstration();
        let blue = play.seen_by(BLUE);
        let forecast = blue.forecast(blue.piece(play.id("a")).unwrap(), blue.piece(play.id("d")).unwrap()).unwrap();
        assert_eq!(forecast.uncounted, [Uncounted::BlankBlock]);
        forecast.odds
    };
    assert_eq!(odds(guns("d", (12.0, 9.0), 180).and("quality: Elite")), odds(foot("d", (12.0, 9.0), 180)));
}
