//! A copy of a game is that game, as far as its seat knew it.

use crate::engine::{
    scenario::Identity,
    testing::random_play::{every_battle, play_out, snapshot},
    umpire::{Decision, Event, Guess, MarkerView, Piece, Sandbox, Seat, Umpire, View},
};

struct NothingToGuess;

impl Guess for NothingToGuess {
    fn blank_block(&mut self, _: View, _: Piece) -> Identity {
        unreachable!("the umpire knows every block")
    }

    fn marker(&mut self, _: View, _: MarkerView) -> u8 {
        unreachable!("the umpire knows every marker")
    }
}

#[test]
fn it_carries_out_an_order_as_the_umpire_does_and_can_be_put_back() {
    let mut compared = 0;
    for setup in every_battle(1) {
        let (whole, mut game) = (play_out(setup.clone()), Umpire::deal(setup));
        for entry in &whole.journal()[1..] {
            let (order, view) = (entry.order.clone().unwrap(), game.view(Seat::Umpire));
            let tried = matches!(view.decision(), Decision::Move(_)).then(|| {
                let mut copy = Sandbox::of(view, &mut NothingToGuess, 0);
                copy.order(&order).unwrap();
                let after = snapshot(copy.view());
                copy.start_again(view, &mut NothingToGuess, 0);
                assert_eq!(snapshot(copy.view()), snapshot(view));
                after
            });
            game.order(order).unwrap();
            if let Some(tried) = tried.filter(|_| !entry.events.iter().any(|it| matches!(it, Event::DiceUsed { .. }))) {
                assert_eq!(tried, snapshot(game.view(Seat::Umpire)));
                compared += 1;
            }
        }
    }
    assert!(compared > 200, "only {compared} orders were compared");
}
