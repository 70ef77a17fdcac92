//! A drop becomes the order that was meant.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::twins::for_each_twin;
use crate::engine::{
    geometry::{Point, Solid},
    rules::{Degrees, Formation},
    testing::{
        bench::{BLUE, Play, assert_near, brigades, clauses, foot, guns, horse, table},
        random_play::{RandomPlayer, every_battle},
    },
    umpire::{
        Decision, EndFacing, Event, GameSetup, Mode, Order, Piece, Refusal, Seat, Threat, Umpire, UnusedChance, View,
        Way, Wayfinder,
    },
};

const AS_IT_GOES: EndFacing = EndFacing::Turned(Degrees(0.0));

impl Play {
    /// Gives the order that a drop there comes to, and returns where its ghost stood.
    fn drop_at(&mut self, key: &str, to: (f64, f64)) -> Point {
        let view = self.seen_by(BLUE);
        let piece = view.on_table(self.id(key)).unwrap();
        let Way { order, plan } =
            Wayfinder::new(view, piece, &[], false).nearest(view, piece, to.into(), AS_IT_GOES, &[]).unwrap();
        self.order(Order::Move(order)).unwrap();
        plan.end.at
    }
}

#[test]
fn a_drop_that_is_nearly_legal_stops_at_the_reach_short_of_a_front_or_clear_of_a_friend() {
    let field = table().blue(foot("a", (12.0, 4.0), 0));
    assert_near(field.demonstration().drop_at("a", (12.0, 11.0)), (12.0, 9.25));
    assert_near(field.clone().red(foot("d", (12.0, 9.0), 180)).demonstration().drop_at("a", (12.0, 7.3)), (12.0, 6.89));
    assert_near(field.blue(foot("f", (12.0, 7.0), 0)).demonstration().drop_at("a", (12.0, 6.9)), (12.0, 6.63));
}

#[test]
fn a_short_drop_sideways_or_back_keeps_the_facing_and_a_long_one_turns_the_piece() {
    for (field, size) in [(table(), "quality: Regular"), (brigades(), "stands: 2")] {
        for (to, facing) in [((13.5, 8.0), 0.0), ((12.0, 6.5), 0.0), ((16.3, 8.0), 90.0)] {
            let mut play = field.clone().blue(foot("a", (12.0, 8.0), 0).and(size)).demonstration();
            assert_near(play.drop_at("a", to), to);
            play.assert_facing("a", facing);
        }
    }
}

#[test]
fn a_piece_finds_its_way_over_a_bridge_and_round_an_enemy_or_ground_that_a_rule_bars() {
    let fields = [
        table().river(7.0).terrain("Bridge(id: \"b\", at: (13, 7))"),
        table().red(foot("d", (12.0, 7.0), 90)),
        table().with(clauses("(when: Move, unit: (enters: Town), then: Forbid)")).area("Town", [11.5, 6.5, 12.5, 7.5]),
    ];
    for field in fields {
        let mut play = field.blue(horse("a", (11.2, 4.5), 0)).demonstration();
        assert!(play.go("a", (12.0, 9.7)).is_err());
        let reach = Wayfinder::new(play.truth(), play.piece("a"), &[], false).reach(play.truth(), play.piece("a"));
        assert!(reach.collider().contains(Point::new(12.0, 9.7)) && !reach.collider().contains(Point::new(12.0, 7.0)));
        assert_near(play.drop_at("a", (12.0, 9.7)), (12.0, 9.7));
    }
}

#[test]
fn a_column_follows_a_winding_road() {
    let road = table()
        .area("Wood", [0.0, 0.0, 24.0, 18.0])
        .terrain("Road(id: \"r\", line: [(4, 2), (4, 6), (7, 9), (7, 16)])");
    assert_near(
        road.blue(foot("a", (4.0, 3.0), 0).and("formation: Column")).demonstration().drop_at("a", (7.0, 11.0)),
        (7.0, 11.0),
    );
}

#[test]
fn a_command_moves_in_formation_and_a_piece_that_cannot_keep_its_place_gets_as_near_as_it_can() {
    let field =
        table().area("Wood", [15.0, 5.0, 18.0, 12.0]).blue(foot("a", (12.0, 4.0), 0)).blue(foot("b", (12.0, 2.0), 0));
    let mut play = field.blue(foot("c", (16.5, 3.0), 0)).red(foot("d", (2.0, 17.0), 180)).game();
    let view = play.seen_by(BLUE);
    let finders: Vec<_> = view.units_of(BLUE).map(|piece| (piece, Wayfinder::new(view, piece, &[], false))).collect();
    let group: Vec<_> = finders.iter().map(|(piece, finder)| (*piece, finder)).collect();
    for way in view.in_formation(&group, Point::new(13.5, 8.0), Degrees(0.0)) {
        play.order(Order::Move(way.order)).unwrap();
    }
    [("a", (12.0, 9.0)), ("b", (12.0, 7.0)), ("c", (16.5, 6.5))]
        .into_iter()
        .for_each(|(key, at)| play.assert_at(key, at));
}

#[test]
fn only_a_block_that_supports_a_friend_may_end_before_the_enemys_front() {
    let mut play = table()
        .blue(foot("a", (12.0, 6.0), 0))
        .blue(foot("s", (12.0, 5.0), 0))
        .red(foot("d", (12.0, 9.0), 180))
        .demonstration();
    play.attack("a", "d").unwrap();
    assert!(matches!(play.go("s", (12.0, 8.1)), Err(Refusal::InFrontOfEnemy(_))));
    play.go("s", (12.0, 8.25)).unwrap();
    assert!(play.log(Seat::Army(BLUE)).contains("moved up to support"));
}

#[test]
fn threats_are_those_that_could_fire_on_a_place_or_reach_it() {
    let field = table().river(13.0).blue(foot("a", (12.0, 9.0), 0)).red(guns("gun", (12.0, 4.0), 0)).red(guns(
        "turned",
        (16.0, 9.0),
        90,
    ));
    let play = field
        .red(horse("horse", (4.0, 9.0), 90))
        .red(foot("far", (20.0, 11.0), 270))
        .red(foot("across", (12.0, 14.2), 180))
        .demonstration();
    let mut threats: Vec<_> = play
        .truth()
        .threats_to(play.piece("a"))
        .into_iter()
        .map(|(it, threat)| (it.identity.unwrap().key.as_str(), threat))
        .collect();
    threats.sort_by_key(|it| it.0);
    assert_eq!(threats, [("gun", Threat::Fire), ("horse", Threat::Attack)]);
}

#[test]
fn an_attack_in_reach_is_unused_and_a_chit_with_nothing_to_move_is_forced() {
    let play =
        table().blue(foot("a", (12.0, 6.0), 0)).blue(foot("b", (2.0, 2.0), 0)).red(foot("d", (12.0, 9.0), 180)).game();
    assert_eq!(
        play.seen_by(BLUE).unused_chances(),
        [UnusedChance::Attack { piece: play.id("a"), target: play.id("d") }]
    );
    let field = brigades().blue(foot("a", (12.0, 2.0), 0).and("stands: 2"));
    for play in (0..20).map(|seed| field.clone().seed(seed).game()) {
        assert_eq!(play.truth().forced_order().is_some(), play.truth().may_move(play.piece("a")).is_err());
    }
}

#[test]
fn a_battery_that_limbers_up_has_half_its_move_left() {
    let play = brigades().blue(guns("g", (12.0, 4.0), 0)).game();
    assert_eq!(
        play.truth().after_forming(play.piece("g"), Formation::Limbered).map(|it| play.truth().allowance_left(it).0),
        Some(4.0)
    );
}

/// A random place within the outline that the piece shows, and what a drop there comes to.
fn random_drop<'w>(view: View<'w>, piece: Piece<'w>, random: &mut Xoshiro256PlusPlus) -> Option<(Point, Option<Way>)> {
    let finder = Wayfinder::new(view, piece, &[], false);
    let reach = Some(finder.reach(view, piece)).filter(|it| !it.is_empty())?;
    let places = std::iter::repeat_with(|| {
        reach.bounds().min + reach.bounds().size() * Point::new(random.random(), random.random())
    });
    let to = places.take(100).find(|&at| reach.collider().contains(at))?;
    Some((to, finder.nearest(view, piece, to, AS_IT_GOES, &[])))
}

#[test]
fn nearly_every_drop_within_reach_is_a_legal_order_and_the_ghost_is_what_happens() {
    let (mut drops, mut legal, mut exact) = (0, 0, 0);
    for setup in every_battle(3) {
        let (mut random, mut player, mut game) =
            (Xoshiro256PlusPlus::seed_from_u64(setup.seed), RandomPlayer::new(setup.seed), Umpire::deal(setup));
        while let Some(order) = player.next(&game) {
            _ = game.order(order);
            let Decision::Move(chit) = game.view(Seat::Umpire).decision() else { continue };
            let view = game.view(Seat::Army(chit.army(&game.setup().battle.setting)));
            let mover = view
                .units()
                .filter(|&it| view.may_move(it).is_ok())
                .choose(&mut random)
                .filter(|_| random.random_bool(0.3));
            let Some((to, way)) = mover.and_then(|piece| random_drop(view, piece, &mut random)) else { continue };
            drops += 1;
            let Some(Way { order, plan }) = way else { continue };
            game.order(Order::Move(order)).unwrap();
            (legal, exact) = (legal + 1, exact + u32::from(plan.end.at.distance(to) < 0.05));
            let is_a_find =
                game.journal().last().unwrap().events.iter().any(|it| matches!(it, Event::Discovered { .. }));
            assert!(
                is_a_find || game.view(Seat::Umpire).piece(plan.piece).unwrap().pose().at.distance(plan.end.at) < 0.002
            );
        }
    }
    println!("{legal} of {drops} drops were legal orders, and {exact} ended just where they were dropped");
    assert!(drops > 500 && legal * 100 >= drops * 98 && exact * 100 >= drops * 75, "{exact}, {legal} of {drops}");
}

#[test]
fn twins_get_the_same_ghost_and_the_same_threats() {
    for_each_twin(|game, twin, army| {
        let [original, changed] = [game, twin].map(|game| {
            let (view, mut random) = (game.view(Seat::Army(army)), Xoshiro256PlusPlus::seed_from_u64(1));
            let movers = view.units_of(army).filter(|&it| view.may_move(it).is_ok()).take(2);
            format!(
                "{:?}",
                movers.map(|piece| (random_drop(view, piece, &mut random), view.threats_to(piece))).collect::<Vec<_>>()
            )
        });
        assert_eq!(original, changed);
    });
}

#[test]
fn a_leader_in_a_group_waits_for_troops_that_will_halt_to_scout() {
    let setup = every_battle(1).find(|it| it.battle.setting.title == "First Battle").unwrap();
    let game = Umpire::deal(GameSetup { mode: Mode::Demonstration, ..setup });
    let view = game.view(Seat::Army(BLUE));
    let leader = view.pieces().find(|it| it.army == BLUE && it.leads.is_some()).unwrap();
    let marker = view
        .markers()
        .map(|it| it.site.at)
        .min_by(|a, b| a.distance(leader.pose().at).total_cmp(&b.distance(leader.pose().at)))
        .unwrap();
    let unit = view
        .units_of(BLUE)
        .min_by(|a, b| a.pose().at.distance(marker).total_cmp(&b.pose().at.distance(marker)))
        .unwrap();
    let (finders, advance) = ([unit, leader].map(|it| Wayfinder::new(view, it, &[], false)), marker - unit.pose().at);
    let movers = |by: Point| {
        let to = unit.pose().at.midpoint(leader.pose().at) + by;
        let ways = view.in_formation(&[(unit, &finders[0]), (leader, &finders[1])], to, Degrees(0.0));
        ways.iter().map(|way| way.plan.piece).collect::<Vec<_>>()
    };
    assert_eq!([movers(advance), movers(advance * 0.1)], [vec![unit.id], vec![unit.id, leader.id]]);
}
