//! A small table to try a rule on: 24 by 18 inches, with Blue and Red. Also what several files of tests share.

use std::sync::Arc;

use crate::engine::{
    geometry::Point,
    prose::LoggedKnowledge,
    ron::{Faults, Flaw, Source, tidy},
    rules::{Bearing, Formation, HouseRule, Side, State, Switch, blocks::BlocksFight, brigades::Melee},
    save::{Game, LoadedScenario},
    scenario::{Army, Battle, BuiltIn, MarkerId, Overrides, PieceId, Scenario},
    script,
    script::ScriptRun,
    umpire::{
        Answer, Event, Fight, Forecast, GameSetup, MarkerView, Mode, Move, Order, Piece, Refusal, Seat, Seating, Topic,
        Umpire, View,
    },
};

pub const BLUE: Army = Army::First;
pub const RED: Army = Army::Second;
pub const MISSES: [u8; 3] = [1, 1, 1];

/// A unit's fields, as a scenario lists them.
#[derive(Clone)]
pub struct TestUnit(String);

pub fn unit(arm: &str, id: &str, (x, y): (f64, f64), facing: i32) -> TestUnit {
    TestUnit(format!("id: \"{id}\", arm: {arm}, at: ({x}, {y}), facing: {facing}"))
}

pub fn foot(id: &str, at: (f64, f64), facing: i32) -> TestUnit {
    unit("Infantry", id, at, facing)
}

pub fn horse(id: &str, at: (f64, f64), facing: i32) -> TestUnit {
    unit("Cavalry", id, at, facing)
}

pub fn guns(id: &str, at: (f64, f64), facing: i32) -> TestUnit {
    unit("Artillery", id, at, facing)
}

pub fn baggage(id: &str, at: (f64, f64), facing: i32) -> TestUnit {
    unit("Baggage", id, at, facing)
}

impl TestUnit {
    pub fn and(self, fields: &str) -> Self {
        Self(format!("{}, {fields}", self.0))
    }
}

/// The outline of a rectangle, by its west, south, east and north edges.
pub fn rectangle([west, south, east, north]: [f64; 4]) -> String {
    format!("outline: [({west}, {south}), ({east}, {south}), ({east}, {north}), ({west}, {north})]")
}

#[derive(Clone, Default)]
pub struct TestTable {
    switches: Vec<Switch>,
    fields: String,
    terrain: String,
    markers: String,
    units: [String; 2],
    army_fields: [String; 2],
    seed: u64,
    of_brigades: bool,
    blue_name: Option<String>,
    size: Option<(u8, u8)>,
}

pub fn table() -> TestTable {
    TestTable::default()
}

pub fn brigades() -> TestTable {
    table().of_brigades()
}

impl TestTable {
    pub fn of_brigades(self) -> Self {
        Self { of_brigades: true, ..self }
    }

    pub fn blue_called(self, name: &str) -> Self {
        Self { blue_name: Some(name.to_owned()), ..self }
    }

    pub fn sized(self, width: u8, depth: u8) -> Self {
        Self { size: Some((width, depth)), ..self }
    }

    pub fn with(mut self, switch: Switch) -> Self {
        self.switches.push(switch);
        self
    }

    /// Any other fields of the scenario.
    pub fn and(mut self, fields: &str) -> Self {
        self.fields += &format!("{fields},");
        self
    }

    pub fn terrain(mut self, feature: &str) -> Self {
        self.terrain += &format!("{feature},");
        self
    }

    pub fn area(self, kind: &str, edges: [f64; 4]) -> Self {
        let id = self.terrain.len();
        self.terrain(&format!("{kind}(id: \"area {id}\", {})", rectangle(edges)))
    }

    /// From edge to edge of the table, an inch wide.
    pub fn river(self, y: f64) -> Self {
        self.terrain(&format!("River(id: \"river\", line: [(0, {y}), (24, {y})], width: 1)"))
    }

    /// Also turns Variable Terrain on.
    pub fn marker_with(mut self, fields: &str) -> Self {
        self.markers += &format!("({fields}),");
        self.with(Switch::VariableTerrain)
    }

    pub fn marker(self, id: &str, (x, y): (f64, f64), number: u8) -> Self {
        self.marker_with(&format!("id: \"{id}\", at: ({x}, {y}), number: {number}"))
    }

    pub fn blue(self, unit: TestUnit) -> Self {
        self.unit(BLUE, unit)
    }

    pub fn red(self, unit: TestUnit) -> Self {
        self.unit(RED, unit)
    }

    fn unit(mut self, army: Army, unit: TestUnit) -> Self {
        self.units[army] += &format!("({}),", unit.0);
        self
    }

    pub fn army(mut self, army: Army, fields: &str) -> Self {
        self.army_fields[army] += &format!("{fields},");
        self
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn setup(&self, mode: Mode) -> Result<GameSetup, Faults> {
        let Self { fields, terrain, markers, units: [blue, red], army_fields: [more_blue, more_red], .. } = self;
        let (rules, size) = (if self.of_brigades { "Brigades" } else { "Blocks" }, self.size.unwrap_or((24, 18)));
        let name = self.blue_name.as_deref().unwrap_or("Blue");
        let text = format!(
            "(format: 1, title: \"Test\", rules: {rules}, table: {size:?}, {fields} terrain: [{terrain}], markers: [{markers}],
              armies: [(name: \"{name}\", {more_blue} units: [{blue}]), (name: \"Red\", {more_red} units: [{red}])])"
        );
        let (battle, rules) = Battle::read(&Source::new("test", &text), &Overrides::exactly(&self.switches, &[]))?;
        Ok(GameSetup { battle: Arc::new(battle), rules: Arc::new(rules), seed: self.seed, mode })
    }

    /// Plays these steps on it.
    pub fn scripted(&self, steps: &str, compare: Option<Switch>) -> Result<ScriptRun, Flaw> {
        script::perform(
            self.clone().and(&format!("script: [{steps}]")).setup(Mode::Demonstration).unwrap(),
            compare.as_ref(),
        )
    }

    pub fn demonstration(&self) -> Play {
        Play(Umpire::deal(self.setup(Mode::Demonstration).unwrap()))
    }

    /// A match in which Blue's chit is drawn first.
    pub fn game(&self) -> Play {
        let setup = self.setup(Mode::Match).unwrap();
        let mut deals = (self.seed..).map(|seed| Play::dealt(&setup, seed));
        deals.find(|play| play.mover() == Some(BLUE)).unwrap()
    }
}

/// A game, with its pieces and markers called by their ids.
pub struct Play(pub Umpire);

pub type Verdict = Result<(), Refusal>;

impl Play {
    /// The same table, dealt from another seed.
    pub fn dealt(setup: &GameSetup, seed: u64) -> Self {
        Self(Umpire::deal(GameSetup { seed, ..setup.clone() }))
    }

    pub fn truth(&self) -> View<'_> {
        self.0.view(Seat::Umpire)
    }

    pub fn seen_by(&self, army: Army) -> View<'_> {
        self.0.view(Seat::Army(army))
    }

    pub fn id(&self, key: &str) -> PieceId {
        self.0.setup().battle.piece_named(key).unwrap()
    }

    pub fn marker_id(&self, key: &str) -> MarkerId {
        self.truth().setting().marker_named(key).unwrap()
    }

    pub fn piece(&self, key: &str) -> Piece<'_> {
        self.truth().piece(self.id(key)).unwrap()
    }

    pub fn state(&self, key: &str) -> State {
        self.piece(key).condition.state
    }

    pub fn marker(&self, key: &str) -> MarkerView<'_> {
        self.truth().marker(self.marker_id(key))
    }

    /// All that both armies have seen happen.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.0.seen_by(Seat::Shared, 0..self.0.journal().len())
    }

    pub fn mover(&self) -> Option<Army> {
        self.truth().progress().cup.drawn.map(|chit| chit.army(self.truth().setting()))
    }

    pub fn topic(&self) -> Option<&Topic> {
        self.truth().progress().question.as_ref().map(|question| &question.topic)
    }

    #[track_caller]
    pub fn assert_at(&self, key: &str, expected: (f64, f64)) {
        assert_near(self.piece(key).pose().at, expected);
    }

    #[track_caller]
    pub fn assert_facing(&self, key: &str, expected: f64) {
        let facing = self.piece(key).pose().facing;
        assert!(facing.turn_to(expected.into()).0.abs() < 0.5, "{key} faces {facing:?}");
    }

    pub fn order(&mut self, order: Order) -> Verdict {
        self.0.order(order)
    }

    pub fn route(&self, key: &str, waypoints: &[(f64, f64)]) -> Move {
        Move {
            piece: self.id(key),
            waypoints: waypoints.iter().copied().map(Point::from).collect(),
            facing: None,
            keep_facing: false,
        }
    }

    pub fn go(&mut self, key: &str, to: (f64, f64)) -> Verdict {
        self.order(Order::Move(self.route(key, &[to])))
    }

    pub fn turn(&mut self, key: &str, facing: f64) -> Verdict {
        self.order(Order::Move(Move { facing: Some(Bearing::from(facing)), ..self.route(key, &[]) }))
    }

    /// What a move would cost, in inches, as its army sees it.
    pub fn cost(&self, order: &Move) -> f64 {
        let view = self.seen_by(self.truth().piece(order.piece).unwrap().army);
        (view.plan_move(view.piece(order.piece).unwrap(), order, &[]).cost.0 * 100.0).round() / 100.0
    }

    pub fn attack(&mut self, key: &str, target: &str) -> Verdict {
        self.order(Order::Attack { piece: self.id(key), target: self.id(target) })
    }

    pub fn shoot<const DICE: usize>(&mut self, key: &str, target: &str, dice: [u8; DICE]) -> Verdict {
        self.load(&dice);
        self.order(Order::Shoot { piece: self.id(key), target: self.id(target) })
    }

    pub fn fire(&mut self, key: &str, target: &str, face: u8) -> Verdict {
        self.shoot(key, target, [face])
    }

    pub fn form(&mut self, key: &str, formation: Formation) -> Verdict {
        self.order(Order::Form { piece: self.id(key), formation })
    }

    pub fn answer(&mut self, answer: Answer) {
        self.order(Order::Answer(answer)).unwrap();
    }

    pub fn load(&mut self, dice: &[u8]) {
        self.order(Order::LoadDice(dice.to_vec())).unwrap();
    }

    pub fn round(&mut self, key: &str, attacker: [u8; 3], defender: [u8; 3]) {
        self.load(&[attacker, defender].concat());
        self.order(Order::Fight { piece: self.id(key), to_the_end: false }).unwrap();
    }

    /// One round with these dice, however many each side rolls.
    pub fn roll(&mut self, key: &str, dice: &[u8]) {
        self.load(dice);
        self.order(Order::Fight { piece: self.id(key), to_the_end: false }).unwrap();
        assert_eq!(self.0.loaded_dice(), [0; 0], "some dice were not rolled");
    }

    pub fn rally(&mut self, key: &str) -> Verdict {
        self.order(Order::Rally { piece: self.id(key) })
    }

    /// The whole log, as that seat has it.
    pub fn log(&self, seat: Seat) -> String {
        let record = LoggedKnowledge::after(self.0.setup(), seat, self.0.journal());
        record.log.lines.iter().map(|line| format!("{line}\n")).collect()
    }

    pub fn fight_it_out(&mut self, key: &str) {
        self.order(Order::Fight { piece: self.id(key), to_the_end: true }).unwrap();
    }

    pub fn forecast(&self, attacker: &str, defender: &str) -> Forecast<'_> {
        self.truth().forecast(self.piece(attacker), self.piece(defender)).unwrap()
    }

    pub fn blocks_fight(&self, attacker: &str, defender: &str) -> BlocksFight<'_> {
        let Fight::Blocks(fight) = self.forecast(attacker, defender).fight else { panic!("it is a melee") };
        *fight
    }

    pub fn melee(&self, attacker: &str, defender: &str) -> Melee<'_> {
        let Fight::Melee(melee) = self.forecast(attacker, defender).fight else { panic!("it is no melee") };
        *melee
    }

    /// The lowest faces with which an attacker and its defender would hit.
    pub fn hits_on(&self, attacker: &str, defender: &str) -> [u8; 2] {
        let fight = self.blocks_fight(attacker, defender);
        Side::BOTH.map(|side| fight.hits_on(side))
    }

    pub fn end_move(&mut self) {
        self.order(Order::EndMove).unwrap();
    }

    /// Ends moves until that army's chit is drawn in that turn.
    pub fn wait_for(&mut self, army: Army, turn: u16) {
        while (self.mover(), self.truth().progress().turn) != (Some(army), turn) {
            self.end_move();
        }
    }

    pub fn end_turn(&mut self) {
        let turn = self.truth().progress().turn;
        while self.truth().progress().turn == turn && self.mover().is_some() {
            self.end_move();
        }
    }
}

/// A scenario as `check` reads it from its file.
pub fn checked(scenario: &Scenario, seed: u64, mode: Mode) -> GameSetup {
    let source = Source::new(format!("{} (seed {seed})", scenario.title), &tidy(scenario).unwrap());
    let (battle, rules) = Battle::read(&source, &Overrides::default()).unwrap_or_else(|faults| panic!("{faults}"));
    GameSetup { battle: Arc::new(battle), rules: Arc::new(rules), seed, mode }
}

/// A game, after a save and a load.
pub fn reloaded(umpire: Umpire) -> Umpire {
    let text = Game::new(umpire, Seating::default()).to_text().unwrap();
    Game::read(&Source::new("save", &text)).unwrap().umpire
}

/// A rule from the library, by its file's name.
pub fn library_rule(name: &str) -> Switch {
    Switch::Own(HouseRule::from_library(name).unwrap())
}

/// A rule called "Mine", with these clauses.
pub fn clauses(text: &str) -> Switch {
    Switch::Own(HouseRule::read(&Source::new("mine", &format!("(name: \"Mine\", clauses: [{text}])"))).unwrap())
}

pub fn built_in_lesson(name: &str) -> LoadedScenario {
    LoadedScenario::read(BuiltIn::named(name).unwrap().source(), &Overrides::default()).unwrap()
}

#[track_caller]
pub fn assert_near(point: Point, expected: (f64, f64)) {
    assert!(point.distance(expected.into()) < 0.04, "{point} is not at {expected:?}");
}
