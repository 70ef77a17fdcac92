//! From phonemes to sound.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use rten::Model;
use rten_tensor::{AsView, NdTensor, Tensor};
use serde::Deserialize;

use super::{SpeechError, download::VoiceFiles};
use crate::{
    engine::machine::storage,
    film::{
        checksum,
        sound::{Clip, ClipWriter},
    },
};

/// In seconds, between sentences.
const PAUSE: f32 = 0.22;
/// A longer run of phonemes takes much more memory, and is spoken worse.
const LONGEST_BREATH: usize = 400;

pub struct PiperVoice {
    model: Model,
    config: Config,
    path: PathBuf,
}

#[derive(Deserialize)]
struct Config {
    audio: AudioConfig,
    inference: InferenceScales,
    phoneme_id_map: HashMap<String, Vec<i32>>,
}

#[derive(Deserialize)]
struct AudioConfig {
    sample_rate: u32,
}

#[derive(Deserialize)]
struct InferenceScales {
    noise_scale: f32,
    length_scale: f32,
    noise_w: f32,
}

fn damaged(path: &Path, why: impl ToString) -> SpeechError {
    SpeechError::Damaged { path: path.to_owned(), why: why.to_string() }
}

impl PiperVoice {
    pub fn load(files: &VoiceFiles) -> Result<Self, SpeechError> {
        let read = |path: &Path| storage::read(path, u64::MAX).map_err(|why| damaged(path, why));
        let config = serde_json::from_slice(&read(&files.config)?).map_err(|why| damaged(&files.config, why))?;
        let bytes = read(&files.model)?;
        if files.sha256.is_some_and(|sum| checksum::of(&bytes) != sum) {
            return Err(damaged(&files.model, "it has the wrong checksum. Delete it, and it will be fetched again"));
        }
        Ok(Self {
            model: Model::load(bytes).map_err(|why| damaged(&files.model, why))?,
            config,
            path: files.model.clone(),
        })
    }

    /// Each sentence is a string of phonemes.
    pub fn speak(&self, sentences: &[String]) -> Result<Clip, SpeechError> {
        let rate = self.config.audio.sample_rate;
        let mut writer = ClipWriter::new(rate).map_err(|why| damaged(&self.path, why))?;
        for (nth, sentence) in sentences.iter().enumerate() {
            writer.write(&vec![[0.0; 2]; if nth > 0 { (rate as f32 * PAUSE) as usize } else { 0 }])?;
            for breath in sentence.chars().collect::<Vec<_>>().chunks(LONGEST_BREATH) {
                let samples = self.run(breath).map_err(|why| damaged(&self.path, why))?;
                writer.write(&samples.iter().map(|&it| [it; 2]).collect::<Vec<_>>())?;
            }
        }
        Ok(writer.finish()?)
    }

    fn run(&self, phonemes: &[char]) -> Result<Vec<f32>, Box<dyn std::error::Error>> {
        let ids_of =
            |phoneme: char| self.config.phoneme_id_map.get(&phoneme.to_string()).into_iter().flatten().copied();
        // Each is followed by a blank, and all are between a start and an end.
        let marked = ['^'].iter().chain(phonemes).flat_map(|&phoneme| ids_of(phoneme).chain(ids_of('_')));
        let ids: Vec<_> = marked.chain(ids_of('$')).collect();
        let InferenceScales { noise_scale, length_scale, noise_w } = self.config.inference;
        let node = |name: &str| self.model.node_id(name);
        let mut inputs = vec![
            (node("input_lengths")?, NdTensor::from([ids.len() as i32]).into()),
            (node("input")?, NdTensor::from_data([1, ids.len()], ids).into()),
            (node("scales")?, NdTensor::from([noise_scale, length_scale, noise_w]).into()),
        ];
        // A voice with several speakers is asked for its first.
        inputs.extend(self.model.find_node("sid").map(|speaker| (speaker, NdTensor::from([0]).into())));
        let [output] = self.model.run_n(inputs, [node("output")?], None)?;
        Ok(Tensor::<f32>::try_from(output)?.to_vec())
    }
}
