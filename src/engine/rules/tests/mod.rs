//! House rules, and the figures that they change.

mod clause_files;
mod each_figure;
mod house_rules;
