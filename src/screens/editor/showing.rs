//! Keeping the table in step with the draft, and with whatever is being dragged.

use std::sync::Arc;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};

use crate::{
    engine::{
        draft::{Edit, Proof, Thing},
        prose,
        prose::Record,
        ron::Flaw,
        rules::{Inches, Switch},
        save::Manuscript,
        scenario::{Battle, Scenario},
        umpire::{Seat, Terms, laid_out},
    },
    render::{
        paint::Map,
        table,
        table::{Lens, Phase, Slot, Stage},
    },
    screens::editor::bench::Bench,
};

/// The share of the table's width that shows round it, so that terrain can be run off its edge.
const SURROUND: f64 = 0.035;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Animate).run_if(resource_exists::<Bench>));
}

#[derive(Resource)]
pub struct Showing {
    pub proof: Proof,
    /// What the edit that is under way would select.
    pub selects: Option<Vec<Thing>>,
    of: (Arc<Scenario>, Option<Edit>),
}

impl Showing {
    pub fn battle(&self) -> &Battle {
        &self.proof.terms.battle
    }

    pub fn words(&self, flaw: &Flaw) -> String {
        prose::flaw(&self.battle().scenario, flaw)
    }

    /// The script is played only once the drag is over.
    fn new(manuscript: &Manuscript, pending: Option<Edit>) -> Option<Self> {
        let mut scenario = Scenario::clone(manuscript.scenario());
        let selects = pending.clone().and_then(|edit| edit.apply(&mut scenario));
        let proof = manuscript.proof(&scenario, true).ok()?;
        let proof = if pending.is_none() { proof.rehearsed() } else { proof };
        Some(Self { proof, selects, of: (manuscript.scenario().clone(), pending) })
    }

    /// Markers show even while their house rule is off, or they could not be picked.
    fn set(&self, stage: &mut Stage, lens: &mut Lens) {
        stage.redraft(self.bare(), laid_out(self.battle()));
        lens.set_sheet(
            Map::sheet_of(&self.battle().setting).grown(self.battle().setting.table.max_element() * SURROUND),
        );
    }

    fn bare(&self) -> Record {
        let terms = &self.proof.terms;
        Record::new(
            &Terms { rules: Arc::new(terms.rules.flipped(&Switch::VariableTerrain, true)), ..terms.clone() },
            Seat::Umpire,
        )
    }
}

fn show(
    mut commands: Commands,
    (manuscript, mut bench, showing): (Res<Manuscript>, ResMut<Bench>, Option<Res<Showing>>),
    mut tables: Query<(&mut Stage, &mut Lens)>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let lens = tables.single().ok().map(|(_, lens)| lens);
    bench.pointer = lens.and_then(|lens| lens.pointer(&window)).filter(|_| bench.over_table);
    let near = lens.map_or(Inches::ZERO, Lens::nearness);
    let pending = bench.pointer.and_then(|at| bench.pending(manuscript.scenario(), at, near));
    if showing.is_some_and(|it| Arc::ptr_eq(&it.of.0, manuscript.scenario()) && it.of.1 == pending) {
        return;
    }
    let Some(showing) = Showing::new(&manuscript, pending) else { return };
    match tables.single_mut() {
        Ok((mut stage, mut lens)) => showing.set(&mut stage, &mut lens),
        Err(_) => {
            let (mut stage, mut lens) =
                (Stage::new(showing.bare()), Lens::new(Map::sheet_of(&showing.battle().setting)));
            showing.set(&mut stage, &mut lens);
            commands.spawn(table::table(stage, Slot(0))).insert(lens);
        }
    }
    commands.insert_resource(showing);
    redraw.write(RequestRedraw);
}
