//! Worked examples of the rules. Each file in `tests/cases` states its expectations in its opening comment:
//! `// $ COMMAND ARGS` runs the program on it, and each `//   PATH OP VALUE` beneath checks the JSON.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::program::{in_project, vedette};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn is_near(got: &Value, wanted: &Value) -> bool {
    (number(&got[0]) - number(&wanted[0])).hypot(number(&got[1]) - number(&wanted[1])) <= 0.06
}

fn holds(got: &Value, operator: &str, wanted: &Value) -> bool {
    match operator {
        "==" => got == wanted,
        "~" => is_near(got, wanted),
        "=~" => (number(got) - number(wanted)).abs() <= 1e-5,
        "has" => got
            .as_str()
            .zip(wanted.as_str())
            .is_some_and(|(got, wanted)| got.to_lowercase().contains(&wanted.to_lowercase())),
        "bearing" => ((number(got) - number(wanted) + 180.0).rem_euclid(360.0) - 180.0).abs() <= 1.0,
        "ends" => {
            let last = &got[got.as_array().map_or(0, |line| line.len() - 1)];
            [(0, 1), (1, 0)].into_iter().any(|(a, b)| is_near(&got[0], &wanted[a]) && is_near(last, &wanted[b]))
        }
        other => panic!("unknown operator {other}"),
    }
}

fn faults(case: &Path) -> Vec<String> {
    let (mut result, mut faults, mut checked) = (Value::Null, Vec::new(), 0);
    for line in fs::read_to_string(case).unwrap().lines() {
        if let Some(command) = line.strip_prefix("// $ ") {
            let mut words: Vec<_> = command.split(' ').chain(["--json"]).collect();
            words.insert(1, case.to_str().unwrap());
            let ran = vedette(words);
            result = if ran.status == 0 { ran.json() } else { json!({ "exit": ran.status, "stderr": ran.stderr }) };
        } else if let Some(expectation) = line.strip_prefix("//   ") {
            let [path, operator, wanted] = expectation.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let got = result.pointer(&format!("/{}", path.replace('.', "/")));
            if !got.is_some_and(|got| holds(got, operator, &serde_json::from_str(wanted).unwrap())) {
                faults.push(format!("{}: {expectation}, but it is {got:?}", case.display()));
            }
            checked += 1;
        }
    }
    assert!(checked > 0, "{} expects nothing", case.display());
    faults
}

#[test]
fn every_case_holds() {
    let cases: Vec<_> = fs::read_dir(in_project("tests/cases")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(cases.len() >= 50);
    assert_eq!(cases.iter().flat_map(|case| faults(case)).collect::<Vec<_>>(), [""; 0]);
}
