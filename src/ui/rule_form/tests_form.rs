//! The slots for a group of tests. They work on it as JSON, so each kind of value has one widget.

use bevy_egui::egui::{Align, Button, DragValue, Layout, Ui};
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::{RuleContext, field::words};
use crate::{
    engine::rules::{
        RuleSet,
        clause::{
            When, Who, vocabulary,
            vocabulary::{TEST_WORDS, Takes, TestWord, Tested},
        },
    },
    ui::{
        finger, inputs,
        theme::{DIM, SMALL, plain},
    },
};

pub struct TestsForm<'a> {
    pub when: When,
    pub context: &'a RuleContext<'a>,
}

impl TestsForm<'_> {
    /// A button for each test that it has, and one that adds another.
    pub fn group(&self, ui: &mut Ui, group: &mut Value, whom: Tested, name: &str) {
        let Some(fields) = group.as_object_mut() else { return };
        for word in &TEST_WORDS {
            if let Some(value) = fields.get_mut(word.field) {
                self.slot(ui, word, value, whom);
            }
        }
        inputs::plus_menu(ui, name, |ui| self.additions(ui, fields, whom));
        fields.retain(|_, value| !value.is_null() && *value != json!([]));
    }

    fn slot(&self, ui: &mut Ui, word: &TestWord, value: &mut Value, whom: Tested) {
        let remark = |ui: &mut Ui, text: &str| _ = ui.label(plain(text).size(SMALL).color(DIM));
        match word.takes {
            Takes::Group => {
                remark(ui, "unless (");
                self.group(ui, value, whom.grouped(), "Add a test to the exception");
                remark(ui, ")");
            }
            Takes::Groups => {
                let groups = value.as_array_mut().into_iter().flatten();
                for (nth, group) in groups.enumerate() {
                    remark(ui, if nth == 0 { "either (" } else { ") or (" });
                    self.group(ui, group, whom.grouped(), "Add a test to this alternative");
                }
                remark(ui, ")");
                if let (true, Some(groups)) = (ui.button("or").clicked(), value.as_array_mut()) {
                    groups.push(json!({}));
                }
            }
            Takes::Neighbours => {
                for near in value.as_array_mut().into_iter().flatten() {
                    length(ui, &mut near["within"], "within ");
                    remark(
                        ui,
                        &format!(
                            "of {} (",
                            if near["who"] == "Enemy" {
                                "an enemy".to_owned()
                            } else {
                                format!("a {}", said(&near["who"]).to_lowercase())
                            }
                        ),
                    );
                    near["is"] = if near["is"].is_null() { json!({}) } else { near["is"].take() };
                    self.group(ui, &mut near["is"], Tested::Neighbour, "Add a test of the neighbour");
                    remark(ui, ")");
                }
            }
            Takes::Count(_) => count(ui, value, &format!("{} ", word.label.to_lowercase())),
            Takes::Length => length(ui, value, "at least "),
            Takes::TwoFaces => ["more of ", "than of "]
                .into_iter()
                .enumerate()
                .for_each(|(nth, label)| count(ui, &mut value[nth], label)),
            Takes::Words(_) | Takes::Names | Takes::Faces | Takes::Flag => {
                return inputs::menu(ui, Button::new(summary(word, value)), |ui| {
                    self.values(ui, word, value, whom);
                    if ui.button("Remove").clicked() {
                        *value = Value::Null;
                        ui.close();
                    }
                });
            }
        }
        if ui.add(finger::button(ui, "×")).on_hover_text(format!("Remove “{}”.", word.label)).clicked() {
            *value = Value::Null;
        }
    }

    /// Only what can be told at this moment, in this rule set.
    fn additions(&self, ui: &mut Ui, fields: &mut Map<String, Value>, whom: Tested) {
        let offered: Vec<_> = TEST_WORDS.iter().filter(|word| self.offers(word.field, whom)).collect();
        ui.horizontal_top(|ui| {
            for column in offered.chunks(offered.len().div_ceil(2)) {
                ui.vertical(|ui| {
                    ui.set_width(150.0);
                    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                        column.iter().for_each(|word| {
                            self.addition(ui, word, fields.entry(word.field).or_insert(Value::Null), whom)
                        });
                    });
                });
            }
        });
    }

    fn addition(&self, ui: &mut Ui, word: &TestWord, value: &mut Value, whom: Tested) {
        let start = match word.takes {
            Takes::Count(start) => json!(start),
            Takes::Length => json!(3.0),
            Takes::TwoFaces => json!([1, 6]),
            Takes::Group => json!({}),
            Takes::Groups => json!([{}, {}]),
            Takes::Words(_) | Takes::Names | Takes::Faces | Takes::Flag | Takes::Neighbours => {
                ui.menu_button(word.label, |ui| {
                    inputs::scrolling(ui, |ui| self.values(ui, word, value, whom)).then(|| ui.close())
                });
                return;
            }
        };
        if ui.add_enabled(value.is_null(), Button::new(word.label)).clicked() {
            *value = start;
            ui.close();
        }
    }

    /// The things to choose from. Returns whether one was clicked.
    fn values(&self, ui: &mut Ui, word: &TestWord, value: &mut Value, whom: Tested) -> bool {
        let mut chosen = value.as_array().cloned().unwrap_or_default();
        let all: Vec<Value> = match word.takes {
            Takes::Flag => {
                let clicked = [true, false]
                    .into_iter()
                    .filter(|&it| ui.selectable_label(*value == it, flag(word, it)).clicked())
                    .last();
                return clicked.inspect(|&it| *value = json!(it)).is_some();
            }
            Takes::Neighbours => {
                let clicked = Who::VARIANTS.iter().filter(|who| ui.button(format!("{who:?}")).clicked()).last();
                chosen.extend(
                    clicked.map(|who| json!({ "who": who, "within": if *who == Who::Leader { 0.1 } else { 2.0 } })),
                );
                *value = json!(chosen);
                return clicked.is_some();
            }
            Takes::Words(words) => words.iter().filter(|it| self.offers(it, whom)).map(|it| json!(it)).collect(),
            Takes::Faces => (1..=self.context.rule_set.die().faces).map(|face| json!(face)).collect(),
            _ => self.context.names(word.field).into_iter().map(Value::from).chain(chosen.clone()).fold(
                Vec::new(),
                |mut all, it| {
                    all.extend((!all.contains(&it)).then_some(it));
                    all
                },
            ),
        };
        let mut is_clicked = all
            .into_iter()
            .fold(false, |is_clicked, it| inputs::toggle_in(ui, &mut chosen, it.clone(), said(&it)) | is_clicked);
        if let (Takes::Names, Some(name)) = (
            word.takes,
            (word.takes == Takes::Names).then(|| inputs::entered_word(ui, "Or type one, then Enter")).flatten(),
        ) {
            (is_clicked, _) = (true, chosen.push_mut(name.into()));
        }
        *value = json!(chosen);
        is_clicked
    }

    fn offers(&self, word: &str, whom: Tested) -> bool {
        let is_of_blocks = self.context.rule_set == RuleSet::Blocks;
        vocabulary::fits(word, self.when, whom)
            && vocabulary::only_in(word).is_none_or(|only| only == self.context.rule_set)
            && !(is_of_blocks && word == "Mounted")
    }
}

impl RuleContext<'_> {
    /// The tags, or the armies' names, in the battles of its rule set.
    pub(super) fn names(&self, field: &str) -> Vec<String> {
        let armies = self
            .battles
            .iter()
            .map(|it| &it.battle.scenario)
            .filter(|it| it.rules == self.rule_set)
            .flat_map(|it| &it.armies);
        let mut names: Vec<_> = match field {
            "army" => armies.map(|army| army.name.clone()).collect(),
            _ => armies
                .flat_map(|army| {
                    army.units.iter().flat_map(|it| &it.tags).chain(army.commands.iter().flat_map(|it| &it.tags))
                })
                .cloned()
                .chain(["tired".to_owned()])
                .collect(),
        };
        names.sort();
        names.dedup();
        names
    }
}

fn summary(word: &TestWord, value: &Value) -> String {
    let all = value.as_array().into_iter().flatten().map(said).collect::<Vec<_>>().join(" or ");
    match (value.as_bool(), word.field) {
        (Some(is_so), _) => flag(word, is_so),
        (_, "arm" | "quality" | "state" | "formation" | "role") => all,
        _ => format!("{}: {}", word.label, if word.takes == Takes::Names { all } else { all.to_lowercase() }),
    }
}

fn flag(word: &TestWord, is_so: bool) -> String {
    match word.label.strip_prefix("Has ") {
        _ if is_so => word.label.to_owned(),
        Some(deed) => format!("Has not {deed}"),
        None => format!("Not {}", word.label.to_lowercase()),
    }
}

/// A name that the user gave is shown as it is.
fn said(value: &Value) -> String {
    let is_a_keyword =
        |text: &&str| TEST_WORDS.iter().any(|word| matches!(word.takes, Takes::Words(all) if all.contains(text)));
    value
        .as_str()
        .map_or_else(|| value.to_string(), |text| Some(text).filter(is_a_keyword).map_or(text.to_owned(), words))
}

fn count(ui: &mut Ui, value: &mut Value, label: &str) {
    let mut number = value.as_u64().unwrap_or(1);
    if ui
        .add(
            DragValue::new(&mut number)
                .range(1..=16)
                .clamp_existing_to_range(false)
                .speed(finger::drag_speed(ui, 0.03))
                .prefix(label),
        )
        .changed()
    {
        *value = json!(number);
    }
}

fn length(ui: &mut Ui, value: &mut Value, label: &str) {
    let mut inches = value.as_f64().unwrap_or_default();
    if ui
        .add(
            DragValue::new(&mut inches)
                .range(0.0..=240.0)
                .speed(finger::drag_speed(ui, 0.05))
                .max_decimals(2)
                .prefix(label)
                .suffix("\""),
        )
        .changed()
    {
        *value = json!(inches);
    }
}
