//! Rebuilds when an embedded file changes, which `include_dir` cannot ask for itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=scenarios");
}
