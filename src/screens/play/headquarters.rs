//! An HQ that has still to move comes up to a block that is told to attack from out of its range.

use super::meaning::AimedOrder;
use crate::engine::{
    rules::Degrees,
    umpire::{EndFacing, Event, Knowledge, Manner, Order, Piece, Refusal, View, Way, Wayfinder},
};

pub struct HqComingUp {
    way: Way,
    /// The table once it has come.
    table: Knowledge,
}

impl HqComingUp {
    /// It goes no further than it must. None if the block needs no HQ, or its HQ cannot be sure of getting there.
    pub fn to<'w>(block: Piece<'w>, view: View<'w>, copy_of_view: impl FnOnce() -> Knowledge) -> Option<Self> {
        let Err(Refusal::OutOfCommand(range)) = view.may_attack(block) else { return None };
        let hq = view.headquarters(block.command()?)?;
        let nearest = block.base.nearest_to(hq.pose().at);
        let to = nearest + (hq.pose().at - nearest).normalize_or_zero() * range.0;
        let way = Wayfinder::new(view, hq, &[], false).nearest(view, hq, to, EndFacing::Turned(Degrees(0.0)), &[])?;
        way.plan.unknown.is_empty().then_some(())?;
        let mut table = copy_of_view();
        table.witness(&Event::Moved { piece: hq.id, route: way.plan.route.clone(), manner: Manner::March });
        let is_in_range = table.view().on_table(block.id).is_some_and(|block| table.view().may_attack(block).is_ok());
        is_in_range.then_some(Self { way, table })
    }

    pub fn view(&self) -> View<'_> {
        self.table.view()
    }

    /// `attack` has been planned on this table.
    pub fn before(&self, mut attack: AimedOrder) -> AimedOrder {
        attack.orders.insert(0, Order::Move(self.way.order.clone()));
        attack.plans.push(self.way.plan.clone());
        AimedOrder { note: Some("Its HQ comes up first, to give the order.".to_owned()), ..attack }
    }
}
