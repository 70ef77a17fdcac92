//! The hits system: it rolls the dice of every round, bombardment, volley and melee, and resolves what they do.

use super::{
    agenda::{Ruling, Task, Truth},
    blocks, brigades,
};

pub fn hits(truth: Truth) -> Option<Ruling> {
    let view = truth.view();
    let ruling = match *truth.task()? {
        Task::Blocks(blocks::BlocksTask::Round { attacker, to_the_end }) => blocks::round(&truth, attacker, to_the_end),
        Task::Blocks(blocks::BlocksTask::Bombard { gun, target }) => blocks::bombard(&truth, gun, target),
        Task::Brigades(brigades::BrigadesTask::Volley { ref shooters, target }) => {
            brigades::volley(&truth, shooters, target)
        }
        Task::Brigades(brigades::BrigadesTask::Melee { defender, to_the_end }) => {
            Some(brigades::bout(&truth, defender, to_the_end))
        }
        Task::Losses(losses) => view.on_table(losses.piece).map(|unit| Ruling::of(losses.events(view, unit))),
        Task::WreckCharge(piece) => {
            view.on_table(piece).map(|unit| Ruling::of(view.rule_system().wreck_charge(view, unit)))
        }
        _ => return None,
    };
    Some(ruling.unwrap_or_default())
}
