//! Files as people save them, and files with faults.

use crate::program::{Ran, Scratch, in_project, vedette};

const CLEAN: &str = r#"(
    format: 1,
    title: "Château",
    rules: Blocks,
    house_rules: [VariableTerrain],
    table: (24, 18),
    terrain: [
        Field(id: "field", outline: [(8, 8), (16, 8), (16, 12), (8, 12)]),
        River(id: "creek", line: [(0, 16), (24, 16)], width: 1),
    ],
    markers: [(id: "m", at: (12, 10), number: 2)],
    armies: [
        (name: "Blue", units: [(id: "a", arm: Infantry, at: (12, 5), facing: 0, spent: false)]),
        (name: "Grey", units: [(id: "dé", arm: Cavalry, at: (4, 14), facing: 270)]),
    ],
    script: [Dice([2]), Move(unit: "a", to: (12, 9))],
)
"#;

fn run(contents: impl AsRef<[u8]>) -> Ran {
    let scratch = Scratch::new();
    vedette(["run", &scratch.write("ma bataille 戦.ron", contents), "--json"])
}

fn changed(from: &str, to: &str) -> String {
    assert!(CLEAN.contains(from), "{from}");
    CLEAN.replace(from, to)
}

#[test]
fn these_give_the_same_result_as_a_clean_file() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let marked = format!("\u{FEFF}{}", changed("\n", "\r\n"));
    let outside_strings = |change: fn(&str) -> String| {
        CLEAN
            .split('"')
            .enumerate()
            .map(|(nth, part)| if nth % 2 == 0 { change(part) } else { part.to_owned() })
            .collect::<Vec<_>>()
            .join("\"")
    };
    let texts = [
        changed("    ", "\t"),
        changed(" ", "\u{a0}"),
        format!("// Lines may end in a bare CR.\n{CLEAN}").replace('\n', "\r"),
        outside_strings(str::to_uppercase),
        outside_strings(str::to_lowercase),
        changed("(12, 5)", "(12.0, 5.0)"),
        changed("facing: 270", "facing: -90").replace("facing: 0", "facing: 720"),
        changed("(8, 8), (16, 8), (16, 12), (8, 12)", "(8, 12), (16, 12), (16, 8), (8, 8), (8, 12)"),
        changed("rules: Blocks,", "/* “a (comment” */ rules: Blocks, // it's \"odd"),
    ];
    let encodings = [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into_bytes()];
    let expected = run(CLEAN).json();
    for (nth, variant) in texts.map(String::into_bytes).into_iter().chain(encodings).enumerate() {
        assert_eq!(run(variant).json(), expected, "variant {nth}");
    }
}

#[test]
fn each_fault_has_its_line_column_and_cause() {
    for (from, to, place, cause) in [
        ("format: 1,", "format: 1", ":3:5:", "comma"),
        ("(8, 12)]),", "(8, 12)),", ":8:", "bracket"),
        ("\"Château\"", "“Château”", ":3:12:", "straight quotes"),
        ("\"Château\"", "\"maps\\field.png\"", ":3:", "write / in place"),
        ("(\n    format", "{\\rtf1 (\n    format", ":1:1:", "other kind of file"),
        ("Cavalry", "57", ":14:", "expected a field or a keyword"),
        ("table:", "tabel:", ":6:5:", "did you mean `table`"),
        ("Cavalry", "Cavalery", ":14:48:", "did you mean `Cavalry`"),
        ("\"dé\"", "\"a\"", ":14:33:", "repeated"),
        ("unit: \"a\"", "unit: \"b\"", ":16:30:", "unknown unit \"b\""),
        ("(12, 5)", "(NaN, 5)", ":13:57:", "finite"),
        ("width: 1", "width: inf", ":9:55:", "finite"),
        ("(16, 8), (16, 12)", "(16, 12), (16, 8)", ":8:28:", "crosses itself"),
        ("(4, 14)", "(0, 14)", ":14:57:", "off the table"),
        ("(4, 14)", "(12, 5)", ":14:57:", "on another piece"),
        ("(4, 14)", "(4, 15)", ":14:57:", "impassable"),
        ("number: 2", "number: 13", ":11:39:", "1 to 12"),
        ("[2]", "[2, 7]", ":16:23:", "cannot show 7"),
        ("format: 1,", "format: 2, novelty: 3,", ":2:13:", "newer"),
        ("(24, 18)", "(241, 18)", ":6:5:", "240 x 240"),
    ] {
        let ran = run(changed(from, to));
        assert!(
            ran.status == 1 && ran.stderr.contains(&format!("戦.ron{place}")) && ran.stderr.contains(cause),
            "{to}: {}",
            ran.stderr
        );
    }
}

#[test]
fn faults_past_the_syntax_come_all_at_once() {
    let ran = run(changed("number: 2", "number: 0").replace("(4, 14)", "(40, 14)").replace("[2]", "[9]"));
    assert_eq!(ran.stderr.matches(".ron:").count(), 3, "{}", ran.stderr);
}

#[test]
fn each_limit_is_refused_by_name() {
    let many = |count, item: &str| (0..count).map(|nth: usize| item.replace('#', &nth.to_string())).collect::<String>();
    for (text, limit) in [
        (format!("{CLEAN}{}", " ".repeat(16 << 20)), "16 MB"),
        (format!("(name: \"It\", changes: ()){}", " ".repeat(1 << 20)), "1 MB"),
        (changed("Dice([2]),", &"ShowAll,".repeat(100_000)), "100,000"),
        (changed("Dice([2]),", &"Rewind,".repeat(1001)), "rewinds"),
        ("(".repeat(100_000), "64 deep"),
        (
            changed(
                "[(id: \"a\"",
                &format!("[{}(id: \"a\"", many(2000, "(id: \"#\", arm: Infantry, at: (1, 1), facing: 0),")),
            ),
            "pieces",
        ),
        (
            changed("terrain: [", &format!("terrain: [{}", many(2000, "Ford(id: \"#\", at: (1, 16)),"))),
            "terrain features",
        ),
        (changed("markers: [", &format!("markers: [{}", many(2000, "(id: \"#\", at: (1, 1)),"))), "markers"),
        (changed("outline: [", &format!("outline: [{}", many(1000, "(8, 8.000#),"))), "1,000"),
    ] {
        let scratch = Scratch::new();
        let ran = vedette(["check", &scratch.write("big.ron", text)]);
        assert!(
            ran.status == 1 && ran.stderr.contains(limit) && ran.stderr.contains("limit"),
            "{limit}: {}",
            ran.stderr
        );
    }
}

/// Each file is cut off after what is over its limit, so only a look ahead of the parser can name that.
#[test]
fn the_table_and_the_pieces_of_both_armies_are_refused_before_anything_is_parsed() {
    let told = |text: String| run(format!("(format: 1, {text}")).stderr;
    let armies = |units: usize| {
        let [first, second, hq] = [1000, units, 1].map(|count| vec!["(id: 1)"; count].join(","));
        told(format!("armies: [(units: [{first},], commands: [{hq}]), (commands: [], UNITS: [{second}]"))
    };
    assert!(armies(1000).contains("limit of 2,000") && !armies(999).contains("limit"));
    assert!(told("Table: (24, 240.5)".into()).contains(":1:13: the table is over the limit"));
    assert!(!told("table: (240, -300), turns: 300, picture: (at: (300, 1))".into()).contains("limit"));
}

/// These are cut off too.
#[test]
fn an_outline_has_room_for_one_point_more_only_if_that_repeats_its_first() {
    let is_refused = |ending: &str| {
        let thousand = format!("(-1, 25), {}", "(2, 2), ".repeat(999));
        let told = run(format!("(format: 1, terrain: [Wood(outline: [{thousand}{ending}]")).stderr;
        told.contains("limit of 1,000 points")
    };
    assert!(!is_refused("") && !is_refused("(-1, 25)") && !is_refused("( -1.0, /* again */ 2.5e1, ),"));
    assert!(is_refused("(1, 25)") && is_refused("(-1, 25), (-1, 25)"));
}

#[test]
fn check_goes_on_past_a_bad_file() {
    let scratch = Scratch::new();
    let ran =
        vedette(["check", &scratch.write("empty.ron", ""), &scratch.path("."), &scratch.write("good.ron", CLEAN)]);
    assert!(
        ran.status == 1
            && ran.stdout.ends_with("good.ron: ok\n")
            && ran.stderr.lines().filter(|line| line.starts_with('/')).count() == 2,
        "{}",
        ran.stderr
    );
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let scratch = Scratch::new();
    let rude = changed("\"Château\"", r#""a\u{1b}[2Jb""#).replace("Blue", r"\u{1b}]0;c\u{7}");
    for text in [rude.clone(), rude.replace("unit: \"a\"", r#"unit: "\u{1b}[2J""#)] {
        let ran = vedette(["run", &scratch.write("rude.ron", text)]);
        let told = ran.stdout + &ran.stderr;
        assert!(!told.is_empty() && !told.contains(['\u{1b}', '\u{7}']), "{told}");
    }
}

#[test]
fn rules_and_saves_are_read_however_they_were_saved() {
    let scratch = Scratch::new();
    let as_notepad_would = |text: &str| {
        let cased = |(nth, part): (usize, &str)| if nth % 2 == 0 { part.to_uppercase() } else { part.to_owned() };
        let text = text.split('"').enumerate().map(cased).collect::<Vec<_>>().join("\"").replace('\n', "\r\n");
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    for (file, command) in [
        ("saves/brigades-asking-ditch.ron", "run --json"),
        ("rules/kinder-river.ron", "run burnsides-bridge --json --with"),
    ] {
        let stored = std::fs::read_to_string(in_project("tests/format-1").join(file)).unwrap();
        let clean = stored.trim_start_matches("#![enable(implicit_some)]").to_owned();
        let [clean, odd] = [clean.clone().into_bytes(), as_notepad_would(&clean)]
            .map(|bytes| vedette(command.split(' ').chain([scratch.write("é 戦.ron", bytes).as_str()])).json());
        assert_eq!(clean, odd, "{file}");
    }
}

#[cfg(unix)]
#[test]
fn a_scenario_can_name_no_file_outside_its_folder() {
    let scratch = Scratch::new();
    let rule = scratch.write("rule.ron", "(name: \"Outside\", changes: ())");
    let picture = scratch.write("map.png", "");
    image::RgbImage::new(4, 4).save(&picture).unwrap();
    for (outside, from, to) in
        [(rule, "[VariableTerrain]", "[File(\"#\")]"), (picture, "table:", "picture: (file: \"#\", width: 9), table:")]
    {
        let check =
            |name: &str| vedette(["check", &scratch.write("shared/it.ron", changed(from, &to.replace('#', name)))]);
        let name = outside.rsplit('/').next().unwrap();
        scratch.write(&format!("shared/{name}"), std::fs::read(&outside).unwrap());
        std::os::unix::fs::symlink(&outside, scratch.path(&format!("shared/link-{name}"))).unwrap();
        assert_eq!(check(name).status, 0);
        for way in [outside.clone(), format!("../{name}"), format!("link-{name}")] {
            assert!(check(&way).stderr.contains("outside the scenario's own folder"), "{way}");
        }
    }
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_with_its_line_and_never_guessed_at() {
    let windows_1250 = CLEAN.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let unmarked = |order: fn(u16) -> [u8; 2]| CLEAN.encode_utf16().flat_map(order).collect();
    for (bytes, place) in
        [(windows_1250, ".ron:3:15:"), (unmarked(u16::to_le_bytes), ".ron:1:"), (unmarked(u16::to_be_bytes), ".ron:1:")]
    {
        let ran = run(bytes);
        assert!(
            ran.status == 1 && ran.stderr.contains(place) && ran.stderr.contains("save the file as UTF-8"),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_fault_shows_its_line_of_source() {
    let told = run(changed("Cavalry", "Cavalery")).stderr;
    let [source, mark] = [r#"14 |"#, "^"].map(|sign| told.lines().find(|line| line.contains(sign)).unwrap());
    assert_eq!(source.chars().skip(mark.find('^').unwrap()).take(8).collect::<String>(), "Cavalery", "{told}");
}

#[test]
fn a_save_may_be_far_larger_than_a_scenario() {
    let save = std::fs::read_to_string(in_project("tests/format-1/saves/blocks-asking-ditch.ron")).unwrap();
    assert_eq!(run(format!("{save}{}", " ".repeat(65 << 20))).json(), run(save).json());
}

#[test]
fn a_sound_is_found_in_any_case_or_accent_and_check_names_one_that_is_not() {
    let scratch = Scratch::new();
    scratch.write("Voix/Cha\u{302}teau.WAV", "");
    let check = |clip: &str| {
        vedette([
            "check",
            &scratch.write("it.ron", changed("Dice([2]),", &format!("Speak(text: \"\", clip: \"{clip}\"),"))),
        ])
    };
    assert_eq!(check("voix/château.wav").status, 0);
    for (clip, words) in [
        ("voix/gone.wav", ".ron:16:"),
        ("voix/gone.wav", "gone.wav\" cannot be used"),
        (r"voix\take.wav", "write / in place"),
    ] {
        let ran = check(clip);
        assert!(ran.status == 1 && ran.stderr.contains(words), "{}", ran.stderr);
    }
}
