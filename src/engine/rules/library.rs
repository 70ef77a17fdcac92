//! The house rules that ship inside the program, each by the name that stands for its file.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::{HouseRule, house_rule::built_in};

type Shelf = Vec<(&'static str, Arc<HouseRule>)>;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/rules/examples");
static PUBLISHED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/rules/library");

static LIBRARY: LazyLock<Shelf> = LazyLock::new(|| {
    let files = EXAMPLES.files().chain(PUBLISHED.files());
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, built_in(file.contents_utf8()?)))).collect()
});

impl HouseRule {
    pub fn library() -> &'static [(&'static str, Arc<Self>)] {
        &LIBRARY
    }

    pub fn from_library(name: &str) -> Option<Arc<Self>> {
        LIBRARY.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, rule)| rule.clone())
    }

    /// Whether that name is one of the first examples'. Any other gives way to a rule that the user has saved under it.
    pub fn is_an_example(name: &str) -> bool {
        EXAMPLES.contains(format!("{}.ron", name.to_ascii_lowercase()))
    }
}
