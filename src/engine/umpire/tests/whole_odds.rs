//! Odds that count supports, other attackers and fire, against many seeded matches.

use crate::engine::{
    rules::Side,
    testing::bench::{BLUE, Play, TestTable, brigades, foot, guns, horse, table},
    umpire::{Answer, Decision, Event, Mode, Order, Seat, Topic},
};

const GAMES: u32 = 2500;

/// Everybody steps in, and nobody breaks off, until the fighting is over. `first` goes in first.
fn fight_on(play: &mut Play, first: &str) {
    while !play.truth().progress().contacts.is_empty() || play.topic().is_some() {
        let order = match play.truth().decision() {
            Decision::Question(question) => {
                let answers = question.topic.answers();
                Order::Answer(
                    answers.iter().copied().find(|&it| it == Answer::Piece(play.id(first))).unwrap_or(answers[0]),
                )
            }
            Decision::Combat(contact) => Order::Fight { piece: contact.attacker, to_the_end: true },
            Decision::Fire(_) => Order::Fire,
            _ => Order::EndMove,
        };
        play.order(order).unwrap();
    }
}

/// The chance that the defenders keep the spot: as promised before the last attack, as it is for those two alone, and as seen.
fn defenders_hold(field: TestTable, attackers: &[&str]) -> [f64; 3] {
    let (setup, (last, earlier)) = (field.setup(Mode::Match).unwrap(), attackers.split_last().unwrap());
    let games = (0..).map(|seed| Play::dealt(&setup, seed)).filter(|it| {
        it.mover() == Some(BLUE) && it.truth().plan_attack(it.piece(last), it.piece("d")).refusal.is_none()
    });
    let mut chances = [0.0; 3];
    for mut play in games.take(GAMES as usize) {
        earlier.iter().for_each(|key| play.attack(key, "d").unwrap());
        let spot = play.piece("d").base;
        if chances[0] == 0.0 {
            chances[0] =
                play.truth().whole_odds([play.piece(last), play.piece("d")]).unwrap().odds.holds[Side::Defender];
            chances[1] = play.forecast(last, "d").odds.holds[Side::Defender];
        }
        play.attack(last, "d").unwrap();
        fight_on(&mut play, last);
        let left = play
            .0
            .journal()
            .iter()
            .flat_map(|it| &it.events)
            .take_while(|it| !matches!(it, Event::HalfTurnBegan(army) if *army != BLUE));
        let gone: Vec<_> = left
            .filter_map(|event| {
                if let Event::Disengaged { piece } | Event::Eliminated { piece, .. } = *event {
                    Some(piece)
                } else {
                    None
                }
            })
            .collect();
        let has_held =
            |key: &str| !gone.contains(&play.id(key)) && (key == "d" || play.piece(key).base.core().overlaps(&spot));
        let has_support = setup.battle.piece_named("s").is_some();
        chances[2] += f64::from(has_held("d") || has_support && has_held("s")) / f64::from(GAMES);
    }
    chances
}

#[track_caller]
fn assert_counted([promised, alone, seen]: [f64; 3]) {
    assert!(
        (promised - seen).abs() < 0.025 && (alone - seen).abs() > 0.05,
        "{promised} promised, {alone} alone, {seen} seen"
    );
}

#[test]
fn a_defenders_support_and_other_attackers_are_counted() {
    let field = || table().blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 9.0), 180));
    let supported = || field().red(foot("s", (12.0, 9.375), 180));
    assert_counted(defenders_hold(supported(), &["a"]));
    assert_counted(defenders_hold(field().blue(horse("b", (16.0, 9.0), 270)), &["b", "a"]));
    let [promised, _, seen] = defenders_hold(supported().blue(horse("b", (8.0, 9.0), 90)), &["b", "a"]);
    assert!((promised - seen).abs() < 0.025, "{promised} promised, {seen} seen");
}

#[test]
fn the_fire_that_a_charge_meets_is_counted() {
    let field = brigades()
        .sized(30, 40)
        .blue(foot("a", (12.0, 15.0), 0).and("stands: 6"))
        .red(foot("d", (12.0, 20.0), 180).and("stands: 6"));
    assert_counted(defenders_hold(field.red(guns("g", (17.0, 21.5), 235)), &["a"]));
}

#[test]
fn an_answer_has_the_odds_of_the_fight_that_it_leads_to() {
    let stepping_in = {
        let mut play = table()
            .blue(foot("a", (12.0, 6.0), 0).and("quality: Elite"))
            .red(foot("d", (12.0, 9.0), 180))
            .red(foot("s", (12.0, 9.375), 180))
            .demonstration();
        play.attack("a", "d").unwrap();
        play.round("a", [6, 6, 6], [6, 1, 1]);
        let answer = Answer::Piece(play.id("s"));
        (play, answer, ["a", "s"], Side::Defender)
    };
    let pressing_on = {
        let mut play = table()
            .marker("m", (12.0, 7.5), 1)
            .blue(horse("a", (12.0, 4.5), 0))
            .red(foot("d", (12.0, 11.0), 180))
            .demonstration();
        play.attack("a", "d").unwrap();
        (play, Answer::PressOn, ["a", "d"], Side::Attacker)
    };
    for (mut play, answer, [attacker, defender], side) in [stepping_in, pressing_on] {
        let topic: Topic = play.topic().unwrap().clone();
        let (_, promised) = play.0.view(Seat::Umpire).odds_of_answer(&topic, answer).unwrap();
        play.answer(answer);
        assert!((promised - play.forecast(attacker, defender).odds.holds[side]).abs() < 1e-9);
    }
}
