//! House rules, and the figures that they change.

pub mod each_figure;
mod house_rules;
