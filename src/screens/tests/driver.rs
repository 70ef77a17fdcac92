//! The whole program in a test. Its clock moves only with its frames, and its games are seeded.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin, settings::WgpuSettings,
        sync_world::SyncWorldPlugin,
    },
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent, WindowResolution},
    winit::WinitPlugin,
};
use bevy_egui::{EguiContext, EguiOutput, egui, egui::accesskit::Node, input::EguiInputEvent};

use crate::{
    engine::{
        geometry::Point,
        save::{Document, Folders, Game, locate},
        scenario::Overrides,
        umpire::{Seating, View},
    },
    render::table::{Stage, TableCamera},
    screens::{Seeds, Start, app::add_screens},
};

const FRAME: Duration = Duration::from_millis(50);
/// How long background work may take. It bounds a hang, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Driver {
    pub app: App,
    pub folders: Folders,
    window: Entity,
}

/// What opening that file leads to.
pub fn opening(file: impl AsRef<Path>, seating: Seating) -> Option<Start> {
    let document = Document::read(locate(file.as_ref()).unwrap(), &Overrides::default()).unwrap();
    Some(Start::new(document, None, &mut Seeds::following(1), seating).unwrap())
}

impl Driver {
    pub fn launch(home: &Path, start: Option<Start>) -> Self {
        Self::on_screen(home, start, 1)
    }

    /// With so many pixels to a point.
    pub fn on_screen(home: &Path, start: Option<Start>, scale: u8) -> Self {
        Self::sized(home, start, [1280, 720].map(|side| side * u32::from(scale)), scale)
    }

    pub fn sized(home: &Path, start: Option<Start>, [width, height]: [u32; 2], scale: u8) -> Self {
        let resolution = WindowResolution::new(width, height).with_scale_factor_override(scale.into());
        let bevy = DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(Window { resolution, ..default() }),
                close_when_requested: false,
                ..default()
            })
            .set(RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();
        let (mut app, folders) = (App::new(), Folders::within(home));
        // With no adapter, nothing else adds the plugin that despawning a sprite needs.
        app.add_plugins((bevy, SyncWorldPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .insert_resource(Seeds::following(1));
        add_screens(&mut app, folders.clone(), start);
        app.add_systems(First, |mut contexts: Query<&mut EguiContext>| {
            contexts.iter_mut().for_each(|mut it| it.get_mut().enable_accesskit())
        });
        app.finish();
        app.cleanup();
        let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let mut driver = Self { app, folders, window };
        driver.pass(0.3);
        if driver.find("To battle").is_some() {
            driver.click("To battle");
        }
        driver
    }

    pub fn open(&mut self, start: Start) {
        start.apply(self.app.world_mut());
        self.pass(0.3);
    }

    pub fn size_in_points(&mut self) -> Point {
        let size = self
            .app
            .world_mut()
            .query::<&mut EguiContext>()
            .single_mut(self.app.world_mut())
            .unwrap()
            .get_mut()
            .content_rect()
            .size();
        Point::new(size.x.into(), size.y.into())
    }

    /// Lets so many seconds go by on the program's clock.
    pub fn pass(&mut self, seconds: f64) {
        (0..(seconds / FRAME.as_secs_f64()).ceil() as u32).for_each(|_| self.app.update());
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut has_happened: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        while !has_happened(self) {
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}, with {:?} on screen", self.labels());
            self.app.update();
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, label: &str) {
        self.wait_until(label, |it| it.shows(label));
    }

    /// Whether any text on screen has those words.
    pub fn shows(&mut self, words: &str) -> bool {
        self.labels().iter().any(|label| label.contains(words))
    }

    pub fn labels(&mut self) -> Vec<String> {
        self.nodes().iter().filter_map(|node| label_of(node).map(str::to_owned)).collect()
    }

    /// The middle of the topmost widget that is enabled and has that label. A label that ends in `*` may go on.
    pub fn find(&mut self, label: &str) -> Option<Vec2> {
        let fits = |own: &str| label.strip_suffix('*').map_or(own == label, |start| own.starts_with(start));
        let nodes = self.nodes();
        let named = nodes.iter().filter(|node| !node.is_disabled() && label_of(node).is_some_and(fits));
        let place = named.filter_map(Node::bounds).min_by(|a, b| a.y0.total_cmp(&b.y0))?;
        Some(self.in_window(Point::new(place.x0.midpoint(place.x1), place.y0.midpoint(place.y1))))
    }

    /// Waits for that widget, takes a moment to read it, and says where it is.
    #[track_caller]
    pub fn read(&mut self, label: &str) -> Vec2 {
        self.wait_until(label, |it| it.find(label).is_some());
        self.pass(0.7);
        self.find(label).unwrap_or_else(|| panic!("{label} has gone"))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        let at = self.read(label);
        self.click_at(at);
        self.pass(0.15);
    }

    /// It takes no notice of any warning.
    pub fn end_move(&mut self) {
        self.click("End move");
        self.shows("Before you end the move").then(|| self.click("End move"));
    }

    pub fn click_at(&mut self, at: Vec2) {
        self.point_at(at);
        self.button(ButtonState::Pressed);
        self.button(ButtonState::Released);
    }

    /// With so many seconds between the clicks, beyond the frames that they take.
    pub fn double_click_at(&mut self, at: Vec2, gap: f64) {
        self.click_at(at);
        self.pass(gap);
        self.click_at(at);
        self.pass(0.15);
    }

    pub fn click_table(&mut self, inches: (f64, f64)) {
        let at = self.on_table(inches);
        self.click_at(at);
        self.pass(0.4);
    }

    pub fn point_at_table(&mut self, inches: (f64, f64)) {
        let at = self.on_table(inches);
        self.point_at(at);
        self.pass(0.2);
    }

    pub fn drag_table(&mut self, from: (f64, f64), to: (f64, f64)) {
        let [from, to] = [from, to].map(|inches| self.on_table(inches));
        self.point_at(from);
        self.button(ButtonState::Pressed);
        [0.3, 0.6, 1.0, 1.0].into_iter().for_each(|share| self.point_at(from.lerp(to, share)));
        self.button(ButtonState::Released);
        self.pass(0.4);
    }

    /// Two fingers come down either side of a place, spread, and lift.
    pub fn pinch_table(&mut self, inches: (f64, f64)) {
        let (middle, window) = (self.on_table(inches), self.window);
        for (phase, apart) in [
            (TouchPhase::Started, 40.0),
            (TouchPhase::Moved, 60.0),
            (TouchPhase::Moved, 90.0),
            (TouchPhase::Ended, 90.0),
        ] {
            for (id, side) in [(0, -1.0), (1, 1.0)] {
                let touch = TouchInput { phase, position: middle + Vec2::X * side * apart, window, force: None, id };
                self.app.world_mut().write_message(touch);
            }
            self.pass(0.1);
        }
    }

    /// A finger comes down on the window's corner, where there is nothing to press, and lifts.
    pub fn touch_the_screen(&mut self) {
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            let touch = TouchInput { phase, position: Vec2::ZERO, window: self.window, force: None, id: 0 };
            self.app.world_mut().write_message(touch);
            self.pass(0.1);
        }
    }

    pub fn press(&mut self, key: Key, place: KeyCode) {
        [ButtonState::Pressed, ButtonState::Released].into_iter().for_each(|state| self.key(key.clone(), place, state));
    }

    /// Ctrl and a letter.
    pub fn shortcut(&mut self, letter: &str, place: KeyCode) {
        self.key(Key::Control, KeyCode::ControlLeft, ButtonState::Pressed);
        self.press(Key::Character(letter.into()), place);
        self.key(Key::Control, KeyCode::ControlLeft, ButtonState::Released);
    }

    /// As bevy_egui hands over what is on the clipboard.
    pub fn paste(&mut self, text: &str) {
        let context =
            self.app.world_mut().query_filtered::<Entity, With<EguiContext>>().single(self.app.world()).unwrap();
        self.app.world_mut().write_message(EguiInputEvent { context, event: egui::Event::Text(text.to_owned()) });
        self.app.update();
    }

    pub fn type_text(&mut self, text: &str) {
        self.press(Key::Character(text.into()), KeyCode::KeyM);
    }

    pub fn type_and_enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(Key::Enter, KeyCode::Enter);
        self.pass(0.15);
    }

    pub fn escape(&mut self) {
        self.pass(0.15);
        self.press(Key::Escape, KeyCode::Escape);
        self.pass(0.15);
    }

    pub fn stage(&mut self) -> &Stage {
        self.app.world_mut().query::<&Stage>().single(self.app.world()).unwrap()
    }

    /// The table as the screen shows it.
    pub fn view(&mut self) -> View<'_> {
        self.stage().view()
    }

    pub fn camera(&mut self) -> TableCamera {
        self.app.world_mut().query::<&TableCamera>().single(self.app.world()).unwrap().clone()
    }

    /// The game in the newest autosave.
    pub fn autosaved(&self) -> Game {
        read_game(&self.folders.autosaves()[0].path)
    }

    fn on_table(&mut self, inches: (f64, f64)) -> Vec2 {
        let points = self.camera().to_screen(inches.into());
        self.in_window(points)
    }

    fn in_window(&mut self, points: Point) -> Vec2 {
        let mut contexts = self.app.world_mut().query::<&mut EguiContext>();
        points.as_vec2() * contexts.single_mut(self.app.world_mut()).unwrap().get_mut().zoom_factor()
    }

    pub fn nodes(&mut self) -> Vec<Node> {
        let output = self.app.world_mut().query::<&EguiOutput>().single(self.app.world()).unwrap();
        output
            .platform_output
            .accesskit_update
            .iter()
            .flat_map(|tree| &tree.nodes)
            .map(|(_, node)| node.clone())
            .collect()
    }

    pub fn point_at(&mut self, position: Vec2) {
        let (window, world) = (self.window, self.app.world_mut());
        world.get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        world.write_message(WindowEvent::CursorMoved(CursorMoved { window, position, delta: None }));
        self.app.update();
    }

    fn button(&mut self, state: ButtonState) {
        self.app.world_mut().write_message(WindowEvent::MouseButtonInput(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window: self.window,
        }));
        self.app.update();
    }

    fn key(&mut self, logical_key: Key, key_code: KeyCode, state: ButtonState) {
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text,
            repeat: false,
            window: self.window,
        });
        self.app.update();
    }
}

pub fn read_game(path: &Path) -> Game {
    Game::read(&locate(path).unwrap()).unwrap()
}

pub fn stored_save(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-1/saves/{name}.ron"))
}

/// An empty text field goes by its hint.
pub fn label_of(node: &Node) -> Option<&str> {
    [node.label(), node.value(), node.placeholder()].into_iter().flatten().find(|label| !label.is_empty())
}
