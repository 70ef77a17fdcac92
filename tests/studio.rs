//! A folder in which to run `vedette record`, and ways to read back what it makes.

use std::{
    fs,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::program::{Ran, Scratch};

pub const STORM: &str = r#"Attack(unit: "a", target: "d"), Dice([6, 5, 1, 1, 1, 1]), Fight(unit: "a", rounds: 1),"#;
const SMALL: [&str; 4] = ["--size", "320x180", "--fps", "5"];

/// A folder to work in, with a `lesson.ron`.
pub struct Studio(pub Scratch, pub Scratch);

impl Studio {
    pub fn new(title: &str, script: &str) -> Self {
        let (folder, title) = (Scratch::new(), ron::to_string(title).unwrap());
        let lesson = format!(
            r#"(format: 1, title: {title}, rules: Blocks, table: (14, 8),
                terrain: [Fort(id: "f", outline: [(5, 4), (9, 4), (9, 6), (5, 6)])],
                armies: [(name: "Blue", units: [(id: "a", arm: Infantry, at: (7, 2), facing: 0)]),
                         (name: "Red", units: [(id: "d", arm: Infantry, at: (7, 4.4), facing: 180)])],
                script: [{script}])"#
        );
        folder.write("lesson.ron", lesson);
        Self(folder, Scratch::new())
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path("")).env_remove("DISPLAY").stdin(Stdio::null());
        command.env("XDG_DATA_HOME", self.1.path("data"));
        command.env("XDG_CACHE_HOME", self.1.path("cache"));
        // A film needs no graphics driver.
        command.envs([("VK_ICD_FILENAMES", "none.json"), ("VK_DRIVER_FILES", "none.json")]);
        command
    }

    pub fn recorder(&self, file: &str, out: &str, more: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_vedette"));
        command
            .args(["record", file, "-o", out])
            .args(if more.contains(&"--size") { &[][..] } else { &SMALL })
            .args(more);
        command
    }

    /// Returns what ffprobe makes of the video.
    #[track_caller]
    pub fn record(&self, file: &str, out: &str, more: &[&str]) -> Value {
        let ran = Ran::from(self.recorder(file, out, more).output().unwrap());
        assert_eq!((ran.status, ran.stdout.as_str()), (0, ""), "{}", ran.stderr);
        let options = "-v error -count_frames -show_streams -show_format -show_chapters -of json";
        Ran::from(self.command("ffprobe").args(options.split(' ')).arg(self.0.path(out)).output().unwrap()).json()
    }

    /// What ffmpeg writes to its output, with these options.
    pub fn ffmpeg(&self, options: &str) -> Vec<u8> {
        let output = self.command("ffmpeg").args(["-v", "error"]).args(options.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let mut names: Vec<_> =
            fs::read_dir(self.0.path("")).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// When each subtitle starts and ends.
    pub fn cues(&self, name: &str) -> Vec<[f64; 2]> {
        let time = |stamp: &str| {
            stamp.replace(',', ".").split(':').fold(0.0, |sum, part| sum * 60.0 + part.parse::<f64>().unwrap())
        };
        self.read(name)
            .lines()
            .filter_map(|line| line.split_once(" --> "))
            .map(|(start, end)| [time(start), time(end)])
            .collect()
    }

    /// Eight thousand a second, about 128.
    pub fn samples(&self, video: &str) -> Vec<u8> {
        self.ffmpeg(&format!("-i {video} -vn -f u8 -ac 1 -ar 8000 -"))
    }

    /// The first and last second at which a video's sound is loud.
    pub fn loud(&self, video: &str) -> [f64; 2] {
        let samples = self.samples(video);
        let is_loud = |sample: &u8| sample.abs_diff(128) > 4;
        [samples.iter().position(is_loud), samples.iter().rposition(is_loud)].map(|at| at.unwrap() as f64 / 8000.0)
    }
}

pub fn number(text: &Value) -> f64 {
    text.as_str().unwrap().parse().unwrap()
}

pub fn length(video: &Value) -> f64 {
    number(&video["format"]["duration"])
}

pub fn chapters(video: &Value) -> Vec<&str> {
    video["chapters"].as_array().unwrap().iter().map(|chapter| chapter["tags"]["title"].as_str().unwrap()).collect()
}

pub fn picture(video: &Value) -> Value {
    json!(["codec_name", "pix_fmt", "width", "height", "r_frame_rate"].map(|key| &video["streams"][0][key]))
}

pub fn sound_codec(video: &Value) -> Option<&str> {
    video["streams"].as_array().unwrap().iter().find(|stream| stream["codec_type"] == "audio")?["codec_name"].as_str()
}
