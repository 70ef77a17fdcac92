//! A player of random orders, some of them illegal, who sees only its own army's view.

use std::sync::Arc;

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::engine::{
    geometry::Point,
    rules::{Bearing, Formation::*, RuleSet, State, Switch},
    scenario::{Amendment, Battle, BuiltIn, BuiltInKind, CommandId, MarkerId, Overrides},
    umpire::{Decision, GameSetup, Mode, Move, Order, Piece, Seat, Umpire, View},
};

/// Every built-in battle with each of so many seeds, under a changing mix of house rules.
pub fn every_battle(seeds: u64) -> impl Iterator<Item = GameSetup> {
    let battles = BuiltIn::all().into_iter().filter(|built_in| built_in.shelf == BuiltInKind::Battles);
    battles.flat_map(move |built_in| {
        (0..seeds).map(move |seed| {
            let with = Switch::BUILT_IN
                .into_iter()
                .skip(2)
                .zip(0..)
                .filter(|(_, bit)| seed >> bit & 1 == 1)
                .map(|(it, _)| it)
                .collect();
            let without = [(seed % 5 == 4, Switch::Fortifications), (seed % 7 == 6, Switch::VariableTerrain)];
            let without = without.into_iter().filter_map(|(off, switch)| off.then_some(switch)).collect();
            let (battle, rules) = Battle::read(&built_in.source(), &Overrides { with, without }).unwrap();
            GameSetup { battle: Arc::new(battle), rules: Arc::new(rules), seed, mode: Mode::Match }
        })
    })
}

pub struct RandomPlayer(Xoshiro256PlusPlus);

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// An order from whoever must decide, or None once the game is over.
    pub fn next(&mut self, umpire: &Umpire) -> Option<Order> {
        let truth = umpire.view(Seat::Umpire);
        let seat = match truth.decision() {
            Decision::Question(question) => Seat::Army(question.army),
            Decision::Move(chit) => Seat::Army(chit.army(truth.setting())),
            _ => Seat::Shared,
        };
        self.choose(umpire.view(seat))
    }

    pub fn choose(&mut self, view: View) -> Option<Order> {
        Some(match view.decision() {
            Decision::Over(_) => return None,
            Decision::Free => panic!("the game waits on nobody"),
            Decision::Question(question) => Order::Answer(*question.topic.answers().choose(&mut self.0)?),
            Decision::Combat(contact) if self.0.random_bool(0.2) => {
                Order::BreakOff { piece: *contact.pieces().choose(&mut self.0)? }
            }
            Decision::Combat(contact) => Order::Fight { piece: contact.attacker, to_the_end: self.0.random_bool(0.3) },
            Decision::Fire(phase) => {
                let (piece, target) = (phase.aims.choose(&mut self.0)?.piece, view.units().choose(&mut self.0)?.id);
                let choices = [Order::HoldFire { piece }, Order::Shoot { piece, target }, Order::Fire, Order::Fire];
                choices.choose(&mut self.0)?.clone()
            }
            Decision::Move(_) => {
                let waiting: Vec<_> = view.pieces().filter(|&piece| view.has_orders_left(piece)).collect();
                let commands = view.setting().commands.len();
                let command = CommandId::new(self.0.random_range(0..commands.max(1)));
                match (self.0.random_range(0..40), waiting.choose(&mut self.0)) {
                    (0, _) | (_, None) => Order::EndMove,
                    (1..3, _) if commands > 0 => Order::Alter { command },
                    (_, Some(&piece)) => self.order_for(view, piece),
                }
            }
        })
    }

    /// For either army, or for the demonstrator's own tools.
    pub fn demonstrate(&mut self, view: View) -> Order {
        let (contact, piece) = (view.progress().contacts.choose(&mut self.0), view.pieces().choose(&mut self.0));
        let marker = MarkerId::new(self.0.random_range(0..view.setting().markers.len().max(1)));
        match (self.0.random_range(0..30), view.decision(), contact, piece) {
            (0, ..) => Order::LoadDice(vec![self.0.random_range(1..=6); 4]),
            (_, Decision::Question(_), ..) | (5.., Decision::Combat(_), ..) => self.choose(view).unwrap(),
            (1, ..) => Order::Flip {
                switch: Switch::BUILT_IN.choose(&mut self.0).unwrap().clone(),
                on: self.0.random_bool(0.7),
            },
            (2, ..) => Order::FixMarker { marker, number: self.0.random_range(1..=12) },
            (3, ..) | (.., None) => self.overrule(view),
            (4..14, _, Some(contact), _) => {
                Order::Fight { piece: contact.attacker, to_the_end: self.0.random_bool(0.5) }
            }
            (.., Some(piece)) => self.order_for(view, piece),
        }
    }

    pub fn overrule(&mut self, view: View) -> Order {
        let (piece, rest) = (view.roll().choose(&mut self.0).unwrap(), Amendment::default());
        let set = match self.0.random_range(0..5) {
            0 => Amendment {
                state: [State::Fresh, State::Worn, State::Spent, State::Eliminated].choose(&mut self.0).copied(),
                ..rest
            },
            1 => Amendment { stands: Some(self.0.random_range(0..6)), ..rest },
            2 => Amendment { facing: Some(self.bearing()), immobilized: Some(false), ..rest },
            _ => Amendment { at: Some(piece.pose().at + self.bearing().direction() * 3.0), ..rest },
        };
        Order::Overrule { piece: piece.id, set }
    }

    /// Mostly towards the nearest enemy, so that there is fighting.
    fn order_for(&mut self, view: View, piece: Piece) -> Order {
        let (here, id) = (piece.pose().at, piece.id);
        let gap = |enemy: &Piece| enemy.pose().at.distance(here);
        let nearest = view.units_of(piece.army.enemy()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let formations: &[_] = match view.setting().rule_set {
            RuleSet::Blocks => &[Line, Column, Unpacked],
            RuleSet::Brigades if piece.is_battery() => &[Limbered, Unlimbered],
            RuleSet::Brigades => &[Line, DoubleLine, Column, Mounted, Dismounted],
        };
        let formation = *formations.choose(&mut self.0).unwrap();
        match (self.0.random_range(0..24), nearest, view.progress().unsettled_works.first()) {
            (0 | 23, ..) => Order::Form { piece: id, formation },
            (1, ..) => Order::Entrench { piece: id },
            (2, _, Some(&(marker, _))) => Order::TurnWorks { marker, facing: self.bearing() },
            (3..7, Some(enemy), _) => Order::Shoot { piece: id, target: enemy.id },
            (7..17, Some(enemy), _) => Order::Attack { piece: id, target: enemy.id },
            _ => {
                let towards = nearest.map_or(Point::ZERO, |enemy| (enemy.pose().at - here).normalize_or_zero());
                let (reach, legs, mut at) = (view.allowance(piece).0, self.0.random_range(1..=2), here);
                let mut step = || {
                    at += (towards + self.bearing().direction() * 0.6) * self.0.random_range(0.2..0.8) * reach
                        / f64::from(legs);
                    at
                };
                let waypoints = (0..legs).map(|_| step()).collect();
                let facing = self.0.random_bool(0.2).then(|| self.bearing());
                Order::Move(Move { piece: id, waypoints, facing, keep_facing: self.0.random_bool(0.1) })
            }
        }
    }

    fn bearing(&mut self) -> Bearing {
        Bearing::from(self.0.random_range(0.0..360.0))
    }
}

/// Plays a game to its end.
pub fn play_out(setup: GameSetup) -> Umpire {
    let (mut player, mut umpire) = (RandomPlayer::new(setup.seed), Umpire::deal(setup));
    while let Some(order) = player.next(&umpire) {
        _ = umpire.order(order);
    }
    umpire
}

/// All that a view holds, for comparing two of them.
pub fn snapshot(view: View) -> String {
    let progress = view.progress();
    let markers: Vec<_> = view.markers().map(|marker| (marker.number, marker.known_to)).collect();
    let (works, trails): (Vec<_>, Vec<_>) = (view.works().map(|works| works.it).collect(), view.trails().collect());
    let sequence = (
        progress.turn,
        &progress.cup,
        &progress.contacts,
        &progress.question,
        &progress.fire,
        &progress.holders,
        progress.outcome,
    );
    format!("{:?}", (view.roll().collect::<Vec<_>>(), markers, works, trails, sequence, &progress.unsettled_works))
}
