//! Scripts, the built-in lessons and comparisons.

mod comparisons;
mod lessons;
mod steps;
