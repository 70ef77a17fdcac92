//! What the strong player would do in a person's seat, and why.

use std::sync::Arc;

use super::{Bot, NavGrid, Skill, strong::Purpose};
use crate::engine::{
    prose::{capitalised, chit, percent, the_piece},
    rules::{Formation, Side},
    scenario::Army,
    umpire::{Chit, Order, View},
};

pub struct Advice {
    pub order: Order,
    /// One line.
    pub words: String,
}

impl Advice {
    /// None unless it is that army's move or its fire.
    pub async fn for_army(army: Army, view: View<'_>, chart: Arc<NavGrid>) -> Option<Self> {
        let mut bot = Bot::new(army, Skill::Strong, chart);
        let order = bot.order_in_steps(view).await?;
        Some(Self { words: capitalised(&in_words(view, &order, bot.strong?.purpose)?), order })
    }
}

fn in_words(view: View, order: &Order, purpose: Option<Purpose>) -> Option<String> {
    let name = |piece| the_piece(view, piece);
    let deed = match (order, purpose) {
        (Order::EndMove, _) => return Some("End the move. No other order would gain anything.".to_owned()),
        (Order::Fire, _) => return Some("Fire. Each unit has its best target.".to_owned()),
        (_, Some(Purpose::Attack(target))) => {
            let (attacker, defender) = (view.on_table(order.piece()?)?, view.on_table(target)?);
            let odds = view.forecast_new_attack(attacker, defender).map(|it| percent(it.odds.holds[Side::Attacker]));
            let why = odds.map_or("To touch it wins the battle".to_owned(), |odds| {
                format!("Before any fire or help, that wins the spot {odds} of the time")
            });
            return Some(format!("Attack {} with {}. {why}.", name(target), name(attacker.id)));
        }
        (&Order::Alter { command }, _) => format!("Roll for {} to wait", chit(view, Chit::Of(command))),
        (&Order::Shoot { piece, target }, _) => format!("Aim {} at {}", name(piece), name(target)),
        (&Order::Form { piece, formation }, _) => format!("Have {} {}", name(piece), change_to(formation)),
        (&Order::Rally { piece }, _) => format!("Rally {}", name(piece)),
        (&Order::Entrench { piece }, _) => format!("Have {} dig in", name(piece)),
        (Order::Move(step), _)
            if step.waypoints.iter().all(|&at| view.on_table(step.piece).is_some_and(|it| it.pose().at == at)) =>
        {
            format!("Turn {}", name(step.piece))
        }
        _ => format!("Move {}", name(order.piece()?)),
    };
    let why = match purpose? {
        Purpose::Attack(_) | Purpose::Fire => "to do the most harm with its fire",
        Purpose::Objective => "to take or keep an objective",
        Purpose::Advance => "to get nearer to the objective that needs it most",
        Purpose::Safety => "to be harder for the enemy to hurt",
        Purpose::Prospect => "to be ready for a good attack in the next turn",
        Purpose::Support => "to support a friend",
        Purpose::Recover => "so that spent blocks can recover in safety",
        Purpose::Command => "to be with the units that will need a leader",
        Purpose::MoveLater => "since whoever moves last chooses the fights",
    };
    Some(format!("{deed}, {why}."))
}

fn change_to(formation: Formation) -> &'static str {
    match formation {
        Formation::Line => "form line",
        Formation::DoubleLine => "form a double line",
        Formation::Column => "form column",
        Formation::Limbered => "limber up",
        Formation::Unlimbered => "unlimber",
        Formation::Mounted => "mount",
        Formation::Dismounted => "dismount",
        Formation::Packed => "pack",
        Formation::Unpacked => "unpack",
    }
}
