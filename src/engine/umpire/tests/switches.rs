//! Each switch, alone and with every mix of the others.

use std::sync::Arc;

use super::laws::assert_lawful;
use crate::engine::{
    rules::{HouseRule, Rules, Switch},
    scenario::{Battle, BuiltIn, Overrides},
    testing::random_play::play_out,
    umpire::{Event, GameSetup, Mode, Seat},
};

fn mixes() -> impl Iterator<Item = Vec<Switch>> {
    let mix = |bits: u32| (0..).zip(Switch::BUILT_IN).filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, it)| it);
    (0..1 << Switch::BUILT_IN.len()).map(move |bits| mix(bits).collect())
}

#[test]
fn a_switch_makes_the_same_change_whatever_else_is_on() {
    for switch in Switch::BUILT_IN {
        let change =
            |others: Rules| HouseRule::between("It", &others.flipped(&switch, false), &others.flipped(&switch, true));
        let alone = change(Rules::with([]));
        assert!(!alone.changes.figures().is_empty());
        mixes().for_each(|mix| assert_eq!(change(Rules::with(mix.clone())), alone, "{switch:?} with {mix:?}"));
    }
}

#[test]
fn under_every_mix_a_game_is_lawful_and_has_finds_only_with_variable_terrain() {
    for (name, (seed, mix)) in
        ["first-battle", "sunken-road"].into_iter().flat_map(|name| (0..).zip(mixes()).map(move |it| (name, it)))
    {
        let overrides = Overrides::exactly(&mix, &Switch::BUILT_IN);
        let (battle, rules) = Battle::read(&BuiltIn::named(name).unwrap().source(), &overrides).unwrap();
        let game = play_out(GameSetup { battle: Arc::new(battle), rules: Arc::new(rules), seed, mode: Mode::Match });
        assert_lawful(game.view(Seat::Umpire));
        let finds =
            game.journal().iter().flat_map(|entry| &entry.events).any(|it| matches!(it, Event::Discovered { .. }));
        assert_eq!(finds, mix.contains(&Switch::VariableTerrain), "{name} with {mix:?}");
    }
}
