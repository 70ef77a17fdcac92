//! A virtual screen, with real clicks.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tiny_skia::Pixmap;

use crate::program::Scratch;

/// In a window of 1280 x 720, before the screen's scale.
pub type Spot = (u32, u32);

pub const BRASS: [u8; 3] = [0xC9, 0xA4, 0x5C];

/// How long anything may take. It bounds a hang, and measures nothing.
const PATIENCE: Duration = Duration::from_secs(90);

/// A child process that does not outlive its test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    scale: u32,
    pub home: Scratch,
    _server: Process,
}

impl Desktop {
    pub fn new() -> Self {
        Self::scaled(1)
    }

    /// With so many pixels to a point.
    pub fn scaled(scale: u32) -> Self {
        let screen = format!("{}x{}x24", 1280 * scale, 720 * scale);
        let arguments = ["-displayfd", "1", "-screen", "0", &screen, "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed: run scripts/test");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let home = Scratch::new();
        home.write("config/vedette/settings.ron", "(format: 1, tempo: 20)");
        Self { display: format!(":{number}"), scale, home, _server: Process(server) }
    }

    /// The program, on this screen and with this home.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut game = Command::new(env!("CARGO_BIN_EXE_vedette"));
        game.args(arguments).env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", self.scale.to_string());
        game.env("XDG_DATA_HOME", self.home.path("data")).env("XDG_CONFIG_HOME", self.home.path("config"));
        game.env("HOME", self.home.path("")).env("SDL_AUDIODRIVER", "dummy");
        game.env("XDG_RUNTIME_DIR", self.home.path(""));
        game
    }

    pub fn launch(&self, arguments: &[&str]) -> Process {
        self.open(&mut self.command(arguments))
    }

    pub fn open(&self, command: &mut Command) -> Process {
        let game = Process(command.spawn().unwrap());
        // The desk, which a dialog may have dimmed.
        self.wait_for("the window", || (0x10..=0x22).contains(&self.colour_at((2, 2))[0]));
        self.xdotool("search --name ^Vedette$ windowfocus");
        game
    }

    pub fn xdotool(&self, commands: &str) {
        let done = Command::new("xdotool").args(commands.split(' ')).env("DISPLAY", &self.display).status();
        assert!(done.expect("xdotool is installed: run scripts/test").success());
    }

    /// The text of the one RON file in that folder, if there is one.
    pub fn written_in(&self, folder: &str) -> Option<(String, String)> {
        let paths =
            std::fs::read_dir(self.home.path(&format!("data/vedette/{folder}"))).ok()?.map(|it| it.unwrap().path());
        let path = paths.into_iter().find(|path| path.extension().is_some_and(|ending| ending == "ron"))?;
        Some((path.to_str()?.to_owned(), std::fs::read_to_string(path).ok()?))
    }

    /// It is waited for, since a click that comes before its panel is lost.
    pub fn press_brass(&self, button: Spot) {
        self.wait_for("a brass button", || self.colour_at(button) == BRASS);
        self.click(button);
    }

    fn pixel(&self, (x, y): Spot) -> Spot {
        (x * self.scale, y * self.scale)
    }

    pub fn click(&self, spot: Spot) {
        let (x, y) = self.pixel(spot);
        self.xdotool(&format!("mousemove {x} {y} sleep 0.3 click 1 sleep 0.4"));
    }

    pub fn drag(&self, from: Spot, to: Spot) {
        let [(x, y), (to_x, to_y)] = [from, to].map(|spot| self.pixel(spot));
        self.xdotool(&format!(
            "mousemove {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mousemove {to_x} {to_y} sleep 0.5 mouseup 1 sleep 0.4"
        ));
    }

    pub fn colour_at(&self, spot: Spot) -> [u8; 3] {
        let (x, y) = self.pixel(spot);
        let grab =
            format!("-v error -f x11grab -draw_mouse 0 -i {} -frames:v 1 -f image2pipe -c:v png -", self.display);
        let png = Command::new("ffmpeg")
            .args(grab.split(' '))
            .output()
            .expect("ffmpeg is installed: run scripts/test")
            .stdout;
        let pixel = Pixmap::decode_png(&png).unwrap().pixel(x, y).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, mut has_happened: impl FnMut() -> bool) {
        let started = Instant::now();
        while !has_happened() {
            assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
            sleep(Duration::from_millis(150));
        }
    }
}
