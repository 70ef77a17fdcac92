//! A camera for each table, and one over them all for the panels.

use bevy::{
    camera::{CameraOutputMode, ScalingMode, Viewport},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
    render::render_resource::BlendState,
};
use bevy_egui::{EguiGlobalSettings, PrimaryEguiContext};

use super::{Phase, Slot, TableCamera};
use crate::{engine::geometry::Point, render::paint::palette::DESK};

pub fn plugin(app: &mut App) {
    let [red, green, blue] = DESK.rgb;
    app.insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
    app.add_systems(Startup, spawn_top_camera);
    app.add_systems(Update, (mount, follow_camera, clear_once).chain().in_set(Phase::Draw));
}

/// Every sprite has soft edges of its own, and multisampling halves the speed of software rendering.
fn plain_camera() -> impl Bundle {
    (Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled)
}

fn spawn_top_camera(mut commands: Commands, mut egui: ResMut<EguiGlobalSettings>) {
    egui.auto_create_primary_context = false;
    // Bevy would clear the window and then blend the picture on, which is slow in software.
    let output_mode =
        CameraOutputMode::Write { blend_state: Some(BlendState::REPLACE), clear_color: ClearColorConfig::None };
    commands.spawn((plain_camera(), Camera { output_mode, ..default() }, PrimaryEguiContext));
}

/// All the cameras share one picture, which only the top one copies out.
fn mount(mut commands: Commands, tables: Query<(Entity, &Slot), Without<Camera>>) {
    for (table, &slot) in &tables {
        let camera = Camera {
            order: slot.0 as isize - 100,
            output_mode: CameraOutputMode::Skip,
            clear_color: if slot.0 == 0 { ClearColorConfig::Default } else { ClearColorConfig::None },
            ..default()
        };
        commands.entity(table).insert((plain_camera(), camera, slot.layer()));
    }
}

/// A unit of Bevy's world is an inch.
fn follow_camera(mut tables: Query<(&TableCamera, &mut Camera, &mut Transform, &mut Projection)>) {
    for (table_camera, mut camera, mut transform, mut projection) in &mut tables {
        let [first, last] = [table_camera.frame().min, table_camera.frame().max]
            .map(|corner| (corner * table_camera.pixels_per_point()).round().max(Point::ZERO));
        let pixels = (last - first).max(Point::ONE);
        camera.is_active = table_camera.has_frame();
        camera.viewport =
            Some(Viewport { physical_position: first.as_uvec2(), physical_size: pixels.as_uvec2(), ..default() });
        transform.translation =
            table_camera.to_table((first + pixels / 2.0) / table_camera.pixels_per_point()).as_vec2().extend(0.0);
        if let Projection::Orthographic(flat) = &mut *projection {
            let inches = (pixels / table_camera.pixels_per_inch()).as_vec2();
            flat.scaling_mode = ScalingMode::Fixed { width: inches.x, height: inches.y };
        }
    }
}

/// The lowest camera clears the picture, and with no table that is the top one.
fn clear_once(mut top: Single<&mut Camera, Without<TableCamera>>, tables: Query<&TableCamera>) {
    top.clear_color =
        if tables.iter().any(TableCamera::has_frame) { ClearColorConfig::None } else { ClearColorConfig::Default };
}
