//! Limits on a file's lists and numbers, which can be held to before it is parsed.

#[derive(Clone, Copy, PartialEq)]
pub struct Quota {
    pub most: usize,
    pub of: QuotaKind,
    /// What a file that goes over it is told.
    pub cause: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum QuotaKind {
    /// The entries of one list.
    Entries,
    /// The entries of all the lists that have this quota, counted together.
    AllEntries,
    /// The points of one list, where a last one that repeats the first does not count.
    Points,
    /// The size of each number between the brackets.
    Size,
}

/// The quota of a field's value, from the fields that lead to it, outermost first and in lower case.
pub type Quotas = fn(&[&str]) -> Option<Quota>;

impl Quota {
    pub const fn entries(most: usize, cause: &'static str) -> Self {
        Self { most, of: QuotaKind::Entries, cause }
    }
}
