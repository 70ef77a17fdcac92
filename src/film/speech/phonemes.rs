//! From words to the phonemes that Piper's English voices were trained on, which are British.

use std::{collections::BTreeMap, sync::LazyLock};

use piper_plus_g2p::{Phonemizer, english::EnglishPhonemizer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{reading, spelling};

/// The CMU Pronouncing Dictionary, which is American.
static DICTIONARY: LazyLock<Option<EnglishPhonemizer>> = LazyLock::new(|| EnglishPhonemizer::new_bundled().ok());

/// Words that the dictionary lacks, or says as a wargamer does not mean them.
const OUR_WORDS: [(&str, &str); 46] = [
    ("a", "ɐ"),
    ("an", "ɐn"),
    ("and", "and"),
    ("can", "kan"),
    ("does", "dˈʌz"),
    ("nor", "nˈɔː"),
    ("but", "bˌʌt"),
    ("them", "ðˌɛm"),
    ("one", "wˈɒn"),
    ("allied", "ˈalaɪd"),
    ("allies", "ˈalaɪz"),
    ("the", "ðə"),
    ("to", "tə"),
    ("of", "ɒv"),
    ("was", "wɒz"),
    ("from", "fɹɒm"),
    ("what", "wˈɒt"),
    ("lead", "lˈiːd"),
    ("leads", "lˈiːdz"),
    ("close", "klˈəʊz"),
    ("wound", "wˈuːnd"),
    ("record", "ɹˈɛkɔːd"),
    ("read", "ɹˈiːd"),
    ("melee", "mˈɛleɪ"),
    ("melees", "mˈɛleɪz"),
    ("musket", "mˈʌskɪt"),
    ("musketry", "mˈʌskɪtɹi"),
    ("breastwork", "bɹˈɛstwɜːk"),
    ("dragoon", "dɹɐɡˈuːn"),
    ("hussar", "həzˈɑː"),
    ("cuirassier", "kwˌɪɹəsˈiə"),
    ("fusilier", "fjˌuːzɪlˈiə"),
    ("grenadier", "ɡɹˌɛnədˈiə"),
    ("carabineer", "kˌaɹəbɪnˈiə"),
    ("chasseur", "ʃasˈɜː"),
    ("zouave", "zuːˈɑːv"),
    ("riflemen", "ɹˈaɪfəlmən"),
    ("modifier", "mˈɒdɪfˌaɪə"),
    ("firer", "fˈaɪəɹə"),
    ("colour", "kˈʌlə"),
    ("copse", "kˈɒps"),
    ("manoeuvre", "mənˈuːvə"),
    ("defence", "dɪfˈɛns"),
    ("ammo", "ˈaməʊ"),
    ("militia", "mɪlˈɪʃə"),
    ("vedette", "vɪdˈɛt"),
];
const LETTERS: &str =
    "eɪ biː siː diː iː ɛf dʒiː eɪtʃ aɪ dʒeɪ keɪ ɛl ɛm ɛn əʊ piː kjuː ɑː ɛs tiː juː viː dʌbəljuː ɛks waɪ zɛd";
pub(super) const VOWELS: &str = "aɐɑɒæeəɛɜɚiɪoɔuʊʌ";

pub struct Pronouncer {
    /// Each name in lower case, and how it is spelt to sound.
    names: Vec<(Vec<String>, String)>,
}

enum SpeechToken {
    Word(String),
    Mark(char),
}

impl Pronouncer {
    pub fn new(names: &BTreeMap<String, String>) -> Self {
        let words = |name: &str| {
            tokens(name)
                .into_iter()
                .filter_map(|it| if let SpeechToken::Word(word) = it { Some(word.to_lowercase()) } else { None })
                .collect()
        };
        let mut names: Vec<(Vec<_>, _)> =
            names.iter().map(|(name, sound)| (words(&reading::in_words(name)), spelling::respelt(sound))).collect();
        names.retain(|(words, _)| !words.is_empty());
        names.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        Self { names }
    }

    /// The phonemes of each sentence, and the words that have none.
    pub fn sentences(&self, text: &str) -> (Vec<String>, Vec<String>) {
        let (all, mut sentences, mut unspoken) = (tokens(&reading::in_words(text)), vec![String::new()], Vec::new());
        let mut rest = &all[..];
        while let Some(token) = rest.first() {
            let (last, mut used) = (sentences.len() - 1, 1);
            match token {
                SpeechToken::Mark(_) if sentences[last].is_empty() => {}
                SpeechToken::Mark(mark) => {
                    sentences[last].push(*mark);
                    sentences.extend(".!?".contains(*mark).then(String::new));
                }
                SpeechToken::Word(word) => {
                    let is_initial = rest.get(1).is_some_and(
                        |it| matches!(it, SpeechToken::Word(next) if next.len() == 1 || next.starts_with(char::is_uppercase)),
                    );
                    let named = self.name_at(rest).inspect(|it| used = it.0).map(|it| it.1);
                    match named.or_else(|| sound_of(word, sentences[last].is_empty() && !is_initial)) {
                        Some(sound) => join(&mut sentences[last], &sound),
                        None => unspoken.push(word.clone()),
                    }
                }
            }
            rest = &rest[used..];
        }
        sentences.retain(|it| !it.is_empty());
        sentences.iter_mut().filter(|it| !it.ends_with(['.', '!', '?', ','])).for_each(|it| it.push('.'));
        (sentences, unspoken)
    }

    /// How many of the tokens are a name, and how it sounds.
    fn name_at(&self, tokens: &[SpeechToken]) -> Option<(usize, String)> {
        self.names.iter().find_map(|(words, sound)| {
            let found = tokens
                .get(..words.len())?
                .iter()
                .map(|it| if let SpeechToken::Word(word) = it { word.to_lowercase() } else { String::new() });
            let (found, name) = (found.collect::<Vec<_>>().join(" "), words.join(" "));
            let owns = found.strip_suffix("'s") == Some(&name);
            (owns || found == name).then(|| (words.len(), if owns { with_an_s(sound.clone()) } else { sound.clone() }))
        })
    }
}

fn tokens(text: &str) -> Vec<SpeechToken> {
    let (mut tokens, mut word) = (Vec::new(), String::new());
    for letter in text.nfc().chain([' ']).map(|it| if it == '’' { '\'' } else { it }) {
        if letter.is_alphanumeric() || is_combining_mark(letter) || letter == '\'' && !word.is_empty() {
            word.push(letter);
            continue;
        }
        tokens.extend(
            Some(std::mem::take(&mut word).trim_end_matches('\'').to_owned())
                .filter(|it| !it.is_empty())
                .map(SpeechToken::Word),
        );
        tokens.extend(match letter {
            '.' | '!' | '?' | ',' => Some(SpeechToken::Mark(letter)),
            ';' | ':' | '(' | ')' | '—' | '–' | '…' => Some(SpeechToken::Mark(',')),
            // A sign that has no reading, such as an emoji, is left for the warning.
            _ if !letter.is_ascii() && !letter.is_whitespace() && !"“”‘«»·\u{2060}\u{200B}".contains(letter) => {
                Some(SpeechToken::Word(letter.into()))
            }
            _ => None,
        });
    }
    tokens
}

/// "The" changes before a vowel.
fn join(sentence: &mut String, sound: &str) {
    if sentence.ends_with("ðə") && sentence.rsplit(' ').next() == Some("ðə") && starts_with_a_vowel(sound) {
        sentence.pop();
        sentence.push('ɪ');
    }
    sentence.extend((!sentence.is_empty()).then_some(' ').into_iter().chain(sound.chars()));
}

fn starts_with_a_vowel(sound: &str) -> bool {
    sound.trim_start_matches(['ˈ', 'ˌ']).starts_with(|it| VOWELS.contains(it))
}

/// None for a word that is not in Latin letters. An "A" that opens a sentence is no letter's name.
fn sound_of(word: &str, is_first: bool) -> Option<String> {
    let plain = word
        .to_lowercase()
        .replace('ß', "ss")
        .replace('ø', "o")
        .replace('ł', "w")
        .replace('æ', "ae")
        .replace('œ', "oe")
        .replace('đ', "d");
    let plain = Some(plain.nfd().filter(|&it| !is_combining_mark(it)).collect::<String>())
        .filter(|it| it.chars().all(|it| it.is_ascii_alphabetic() || it == '\''))?;
    let is_capitals = word.chars().all(|it| it.is_ascii_uppercase()) && !(word == "A" && is_first);
    if is_capitals && (word.len() < 3 || looked_up(&plain).is_none()) && word.len() < 6 {
        let name =
            |letter: u8| LETTERS.split(' ').nth(usize::from(letter - b'a')).map(|it| spelling::stressed(it, 'ˈ'));
        return Some(plain.bytes().filter_map(name).collect::<Vec<_>>().join(" "));
    }
    Some(known(&plain).unwrap_or_else(|| spelling::guessed(&plain)))
}

/// From the dictionary, whole or in parts.
fn known(word: &str) -> Option<String> {
    let ours = |word: &str| OUR_WORDS.iter().find(|it| it.0 == word).map(|it| it.1.to_owned());
    let with_its_s = || {
        word.strip_suffix("'s")
            .and_then(known)
            .or_else(|| word.strip_suffix('s').filter(|it| it.len() > 3).and_then(ours))
            .map(with_an_s)
    };
    let prefixes = [("un", "ʌn"), ("dis", "dɪs"), ("re", "ɹiː"), ("d'", "d"), ("l'", "l")];
    let prefixed = || {
        prefixes.iter().find_map(|(prefix, sound)| {
            Some(format!("{sound}{}", looked_up(word.strip_prefix(prefix).filter(|it| it.len() > 3)?)?))
        })
    };
    let compound = || {
        (4..word.len().saturating_sub(3))
            .find_map(|at| Some(looked_up(&word[..at])? + &looked_up(&word[at..])?.replace('ˈ', "ˌ")))
    };
    ours(word).or_else(with_its_s).or_else(|| looked_up(word)).or_else(prefixed).or_else(compound)
}

fn with_an_s(sound: String) -> String {
    let ending = match sound.chars().next_back() {
        Some('s' | 'z' | 'ʃ' | 'ʒ') => "ɪz",
        Some('p' | 't' | 'k' | 'f' | 'θ') => "s",
        _ => "z",
    };
    sound + ending
}

fn looked_up(word: &str) -> Option<String> {
    let american = DICTIONARY.as_ref()?.phonemize_with_prosody(word).ok()?.0.concat();
    // A word that is not in it comes back spelt out, with every letter stressed.
    let is_spelt_out = word.len() > 2 && american.matches('ˈ').count() >= word.replace('\'', "").len();
    (!american.is_empty() && !is_spelt_out).then(|| british(&american, word))
}

/// The spelling tells "lot" from "palm", which are alike in the dictionary.
fn british(american: &str, word: &str) -> String {
    let has_a_short_o = word.contains('o') || word.contains("wa") || word.contains("qua");
    let has_a_long_o =
        ["aw", "au", "al", "ough", "oa", "or", "war", "wat", "oor", "our"].iter().any(|it| word.contains(it));
    let mut sound =
        american.replace("ɑːɹ", "Aɹ").replace('ɑ', if has_a_short_o { "ɒ" } else { "ɑː" }).replace('A', "ɑː");
    sound = sound.replace('æ', "a").replace("oʊ", "əʊ").replace('ɚ', "əɹ").replace("ɜː", "ɜːɹ");
    sound = if has_a_long_o { sound } else { sound.replace("ɔː", "ɒ") };
    sound = sound.strip_prefix('ə').filter(|_| word.starts_with('a')).map_or(sound.clone(), |rest| format!("ɐ{rest}"));
    for (spelt, american, british) in [("es", "əz", "ɪz"), ("ed", "əd", "ɪd")] {
        if let Some(stem) = sound.strip_suffix(american).filter(|_| word.ends_with(spelt)) {
            sound = format!("{stem}{british}");
        }
    }
    spelling::without_silent_rs(&sound)
}
