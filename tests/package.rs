//! What is shipped. `scripts/try-install` goes on to build and run it, which is too slow to do here.

#![cfg(target_os = "linux")]

use std::{fs, process::Command};

use crate::program::{Ran, Scratch, in_project};

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let ran = Ran::from(command.output().unwrap());
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    ran.stdout
}

#[test]
fn the_crate_holds_all_that_is_built_in() {
    let listed = output_of(Command::new(env!("CARGO")).args(["package", "--list", "--allow-dirty", "--offline"]));
    for folder in ["assets/fonts", "assets/sprites", "assets/rules/examples", "scenarios/battles", "scenarios/lessons"]
    {
        for file in fs::read_dir(in_project(folder)).unwrap() {
            assert!(listed.contains(&format!("{folder}/{}\n", file.unwrap().file_name().display())));
        }
    }
    assert!(["LICENSE-MIT", "LICENSE-APACHE", "Cargo.lock"].iter().all(|file| listed.contains(file)));
}

#[test]
fn both_packages_hold_the_program_its_desktop_entry_its_icon_and_the_licences() {
    let out = Scratch::new();
    // Any small file will do in place of the game, and of its page.
    let made = output_of(Command::new(in_project("scripts/package")).args([&out.path(""), "/bin/true", "/bin/true"]));
    let [deb, tarball] = made.lines().collect::<Vec<_>>()[..] else { panic!("{made}") };
    for listed in
        [output_of(Command::new("dpkg-deb").args(["-c", deb])), output_of(Command::new("tar").args(["tf", tarball]))]
    {
        for file in [
            "bin/vedette",
            "share/vedette/vedette.html",
            "applications/vedette.desktop",
            "apps/vedette.svg",
            "LICENSE-MIT",
            "LICENSE-APACHE",
            "OFL-IMFellEnglishSC.txt",
            "OFL-LibreCaslonText.txt",
            "UFL.txt",
            "THIRD-PARTY.txt",
        ] {
            assert!(listed.contains(&format!("/{file}\n")), "{file} is not in {listed}");
        }
    }
}

#[test]
fn a_lone_copy_of_the_program_plays_and_records_in_an_empty_folder() {
    let folder = Scratch::new();
    // Not copied in this process, where another test's child could inherit the open file and so leave it busy.
    output_of(Command::new("cp").args([env!("CARGO_BIN_EXE_vedette"), &folder.path("vedette")]));
    let run = |arguments: &str| {
        output_of(Command::new("env").args(["-i", "./vedette"]).args(arguments.split(' ')).current_dir(folder.path("")))
    };
    assert!(run("run both-house-rules").contains("scouted"));
    run("record hougoumont -o table.png");
    assert!(fs::read(folder.path("table.png")).unwrap().starts_with(b"\x89PNG"));
}
