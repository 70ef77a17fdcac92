//! Files as people save them, and files with faults.

use crate::program::{Ran, Scratch, vedette};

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
        format!("// Lines may end in a bare CR.\n{CLEAN}").replace('\n', "\r"),
        outside_strings(str::to_uppercase),
        outside_strings(str::to_lowercase),
        changed("(12, 5)", "(12.0, 5.0)"),
        changed("facing: 270", "facing: -90").replace("facing: 0", "facing: 720"),
        changed("(8, 8), (16, 8), (16, 12), (8, 12)", "(8, 12), (16, 12), (16, 8), (8, 8), (8, 12)"),
        changed("rules: Blocks,", "/* “a (comment” */ rules: Blocks, // it's \"odd"),
    ];
    let encodings = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        CLEAN.chars().map(|letter| letter as u8).collect(),
        marked.into_bytes(),
    ];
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
    assert_eq!(ran.stderr.lines().count(), 3, "{}", ran.stderr);
}

#[test]
fn each_limit_is_refused_by_name() {
    let many = |count, item: &str| (0..count).map(|nth: usize| item.replace('#', &nth.to_string())).collect::<String>();
    for (text, limit) in [
        (format!("{CLEAN}{}", " ".repeat(16 << 20)), "16 MB"),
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
        let ran = run(text);
        assert!(
            ran.status == 1 && ran.stderr.contains(limit) && ran.stderr.contains("limit"),
            "{limit}: {}",
            ran.stderr
        );
    }
}

#[test]
fn check_goes_on_past_a_bad_file() {
    let scratch = Scratch::new();
    let ran =
        vedette(["check", &scratch.write("empty.ron", ""), &scratch.path("."), &scratch.write("good.ron", CLEAN)]);
    assert!(
        ran.status == 1 && ran.stdout.ends_with("good.ron: ok\n") && ran.stderr.lines().count() == 2,
        "{}",
        ran.stderr
    );
}
