//! Trying a command's whole move in several ways, each against the enemy's replies on many guessed tables.

use super::{
    Doctrine, choice,
    choice::{PieceOption, Purpose},
    guess::{ByLot, Likeliest},
    steadiness::StartingPlaces,
};
use crate::engine::{
    bot::{
        Bot, Skill,
        chances::Standing,
        quick::{DecisionContext, Staff, aims::CommandGoals},
        trial::next_order,
    },
    geometry::Point,
    rules::{RuleSet, Side},
    scenario::{Army, PieceId},
    umpire::{Chit, Decision, Order, Piece, Precision, Sandbox, View},
};

/// Besides its own plan, a command tries marching on so many of the nearest objectives.
const FLAGS_TRIED: usize = 2;
/// The share of a move's work that goes to choosing between whole courses.
const SHARE_FOR_COURSES: f64 = 0.35;
/// In games won on trial: what a contender must gain to displace the one that seemed best.
const HANDICAP: f64 = 0.15;
/// And what it must gain besides, for each unit of worth by which it seemed to fall short.
const HANDICAP_FOR_SHORTFALL: f64 = 2.0;
/// In games won on trial: about how far chance alone sets two contenders apart in one round.
const NOISE: f64 = 0.3;
const MOST_ROUNDS: u32 = 200;
/// No unit attacks alone a defender who has more than this chance of holding.
const FORLORN: f64 = 0.85;

/// One D10 decides a melee, so trials are noisy. With few brigades each order costs little and counts for much, so it
/// tries more orders, more often, and looks a turn further.
pub fn is_a_skirmish(view: View) -> bool {
    view.setting().rule_set == RuleSet::Brigades && view.roll().count() < 10
}

/// How many orders it may give on copies of the game, in thinking about one move.
fn work_for_a_move(view: View) -> f64 {
    match view.setting().rule_set {
        RuleSet::Blocks => 8_000.0,
        RuleSet::Brigades if is_a_skirmish(view) => 100_000.0,
        RuleSet::Brigades => 16_000.0 * (16.0 / view.roll().count() as f64).powi(2).max(1.0),
    }
}

/// One way to make a move.
#[derive(Clone)]
pub struct CourseOfAction {
    doctrine: Doctrine,
    pub aims: CommandGoals,
    last_move: StartingPlaces,
    /// Orders that proved better, on trial, than those that seemed best.
    proven: Vec<(PieceId, PieceOption)>,
}

/// The choices that a course gives each piece in turn. The first of each is the one that it takes.
type CourseOptions = Vec<(PieceId, Vec<PieceOption>)>;

struct Contender {
    course: CourseOfAction,
    draft: CourseOptions,
    /// The sum of its chances of winning in its trials, less a handicap for straying from what seemed best.
    total: f64,
}

/// Whole courses contend first. Then each piece in turn has its other orders tried, in the move that won.
/// It goes a step at a time, so that a page can draw between steps.
pub struct Lookahead {
    table: Sandbox,
    to_draft: Vec<CourseOfAction>,
    contenders: Vec<Contender>,
    /// The places in the draft whose other orders are yet to be tried. None while whole courses contend.
    to_vary: Option<Vec<usize>>,
    /// In orders given on copies of the game: for the whole move, and for this contest.
    work_left: [f64; 2],
    rounds: u32,
    seed: u64,
}

impl CourseOfAction {
    pub fn new(doctrine: Doctrine, staff: &Staff, last_move: StartingPlaces) -> Self {
        Self { doctrine, aims: staff.aims.clone(), last_move, proven: Vec::new() }
    }

    pub fn choices<'a>(&mut self, context: &mut DecisionContext<'a>, piece: Piece<'a>) -> Vec<PieceOption> {
        let proven = self.proven.extract_if(.., |(id, _)| *id == piece.id).last().map(|(_, choice)| choice);
        let is_legal =
            |choice: &PieceOption| choice.order.as_ref().is_none_or(|order| context.view.check(order).is_ok());
        if let Some(choice) = proven.filter(is_legal) {
            return vec![choice];
        }
        let all = choice::choices(context, piece, &self.doctrine);
        self.last_move.steady(context, piece, all)
    }
}

impl Lookahead {
    pub fn new(view: View, staff: &Staff, chit: Chit, usual: &CourseOfAction) -> Self {
        let course = |caution| CourseOfAction { doctrine: usual.doctrine.with_caution(caution), ..usual.clone() };
        let own: Vec<_> =
            view.units_of(staff.army).filter(|&it| chit.may_move(it, view.setting())).map(|it| it.pose().at).collect();
        let centre = own.iter().sum::<Point>() / own.len().max(1) as f64;
        let mut flags: Vec<_> = view.setting().objectives.iter().map(|it| it.at).collect();
        flags.sort_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
        let mut to_draft = vec![course(1.0), course(0.4), course(2.2)];
        for flag in flags.into_iter().take(FLAGS_TRIED) {
            to_draft.push_mut(course(1.0)).aims.send(chit, flag);
        }
        to_draft.reverse();
        let work = work_for_a_move(view);
        let (table, seed) = (Sandbox::of(view, &mut Likeliest, 0), u64::from(view.progress().turn) << 32);
        Self {
            table,
            to_draft,
            contenders: Vec::new(),
            to_vary: None,
            work_left: [work, work * SHARE_FOR_COURSES],
            rounds: 0,
            seed,
        }
    }

    /// Returns the best course once its work is done.
    pub fn step(&mut self, view: View, staff: &Staff) -> Option<CourseOfAction> {
        if let Some(mut course) = self.to_draft.pop() {
            let mut draft = self.draft(view, staff.clone(), course.clone());
            course.proven = instead_of_forlorn_attacks(self.table.view(), &draft);
            if !course.proven.is_empty() {
                draft = self.draft(view, staff.clone(), course.clone());
            }
            if self.contenders.iter().all(|it| !orders(&it.draft).eq(orders(&draft))) {
                let total = if self.contenders.is_empty() { 0.0 } else { -HANDICAP };
                self.contenders.push(Contender { course, draft, total });
            }
        } else if self.contenders.len() > 1 && self.work_left[1] > 0.0 && self.rounds < MOST_ROUNDS {
            self.try_each(view, staff);
        } else {
            return self.next_contest();
        }
        None
    }

    /// All have the same guesses and the same dice. One that has fallen far behind drops out.
    fn try_each(&mut self, view: View, staff: &Staff) {
        (self.seed, self.rounds) = (self.seed + 1, self.rounds + 1);
        for contender in &mut self.contenders {
            self.table.start_again(view, &mut ByLot { seed: self.seed }, self.seed);
            let work = play_on(&mut self.table, staff, &contender.draft);
            contender.total += Standing::of(self.table.view(), staff.army).chance();
            self.work_left = self.work_left.map(|left| left - work);
        }
        let best = self.contenders.iter().map(|it| it.total).fold(f64::MIN, f64::max);
        self.contenders.retain(|it| it.total > best - NOISE * (f64::from(self.rounds).sqrt() + 1.0));
    }

    fn next_contest(&mut self) -> Option<CourseOfAction> {
        let winner = self.contenders.drain(..).rev().max_by(|a, b| a.total.total_cmp(&b.total))?;
        let has_choices = |place: &usize| winner.draft[*place].1.len() > 1;
        let to_vary = self.to_vary.get_or_insert_with(|| (0..winner.draft.len()).rev().filter(has_choices).collect());
        let Some(place) = to_vary.pop().filter(|_| self.work_left[0] > 0.0) else { return Some(winner.course) };
        (self.work_left[1], self.rounds) = (self.work_left[0] / (to_vary.len() + 1) as f64, 0);
        let (piece, choices) = &winner.draft[place];
        for (nth, choice) in choices.iter().enumerate() {
            let (mut course, mut draft) = (winner.course.clone(), winner.draft.clone());
            course.proven.extend((nth > 0).then(|| (*piece, choice.clone())));
            draft[place].1 = vec![choice.clone()];
            let total = -HANDICAP * f64::from(nth > 0) - HANDICAP_FOR_SHORTFALL * choice.shortfall;
            self.contenders.push(Contender { course, draft, total });
        }
        None
    }

    /// If all that is hidden is as it most often is.
    fn draft(&mut self, view: View, mut staff: Staff, mut course: CourseOfAction) -> CourseOptions {
        let mut draft = CourseOptions::new();
        self.table.start_again(view, &mut Likeliest, 0);
        staff.aims = course.aims.clone();
        while matches!(self.table.view().decision(), Decision::Move(_)) {
            let order = staff.next_order(self.table.view(), |context, piece| {
                let mut choices = course.choices(context, piece);
                // Only a piece's first order is varied, since the rest hang on what it finds.
                choices.truncate(if piece.effort.began.is_some() { 1 } else { usize::MAX });
                draft.push_mut((piece.id, choices)).1.first()?.order.clone()
            });
            if order == Order::EndMove || self.table.order(&order).is_err() {
                break;
            }
        }
        draft
    }
}

/// An attack is weighed before the friends who could join it have chosen. `drafted` shows which were left to go in alone.
fn instead_of_forlorn_attacks(drafted: View, draft: &CourseOptions) -> Vec<(PieceId, PieceOption)> {
    let (contacts, is_last_turn) = (&drafted.progress().contacts, drafted.progress().turn == drafted.setting().turns);
    let instead = |(piece, choices): &(PieceId, Vec<PieceOption>)| {
        let Purpose::Attack(target) = choices.first()?.purpose else { return None };
        let odds = drafted.estimate(drafted.on_table(*piece)?, drafted.on_table(target)?, Precision::Estimate);
        let is_alone = contacts.iter().filter(|it| it.defender == target || it.attacker == target).count() == 1;
        let stay = PieceOption { order: None, purpose: Purpose::Safety, shortfall: 0.0 };
        let other = choices.iter().find(|it| !matches!(it.purpose, Purpose::Attack(_))).cloned();
        (is_alone && !is_last_turn && odds.holds[Side::Defender] > FORLORN).then(|| (*piece, other.unwrap_or(stay)))
    };
    draft.iter().filter_map(instead).collect()
}

fn orders(draft: &CourseOptions) -> impl Iterator<Item = &Order> {
    draft.iter().filter_map(|(_, choices)| choices.first()?.order.as_ref())
}

/// Gives a draft's orders, and has the quick player go on for both armies. Returns the work that it took.
fn play_on(table: &mut Sandbox, staff: &Staff, draft: &CourseOptions) -> f64 {
    let mut bots = Army::BOTH.map(|army| Bot::new(army, Skill::Quick, staff.distances.chart.clone()));
    let clock =
        |view: View| f64::from(view.progress().turn) + f64::from(view.progress().half == Some(Army::Second)) / 2.0;
    // It plays through the enemy's reply: the next half of a turn where turns have halves, and else the next turn.
    let reply = if table.view().progress().half.is_some() { 0.5 } else { 1.0 };
    let end = clock(table.view()) + reply + f64::from(is_a_skirmish(table.view()));
    // Laying the table out again costs about as much as this many orders.
    let mut work = 3.0;
    let mut drafted = orders(draft).cloned().chain([Order::EndMove]);
    while clock(table.view()) <= end {
        let now = table.view();
        let given = matches!(now.decision(), Decision::Move(_)).then(|| drafted.next()).flatten();
        let is_drafted = given.is_some();
        let Some(order) = given.or_else(|| next_order(|_| now, &mut bots)) else { break };
        // A find may have spoilt an order that was drafted for other ground.
        if table.order(&order).is_err() && !is_drafted {
            break;
        }
        work += 1.0;
    }
    work
}
