//! Sounding a word out from its letters: a name that no dictionary has, or one that an author has spelt as it sounds.

use super::phonemes::VOWELS;

/// The first that fits is taken.
const SOUNDS: &str = "eaux:əʊ eau:əʊ tion:ʃən tch:tʃ sch:ʃ igh:aɪ air:ɛɹ eer:ɪɹ eye:aɪ oor:ʊɹ ch:tʃ sh:ʃ th:θ ph:f zh:ʒ kh:k ck:k ng:ŋ qu:kw wh:w \
    ce:sɛ ci:sɪ ar:ɑːɹ er:ɜːɹ ir:ɜːɹ ur:ɜːɹ or:ɔːɹ ah:ɑː ai:eɪ ay:eɪ au:ɔː aw:ɔː ee:iː ea:iː eh:ɛ ei:aɪ ey:eɪ eu:juː ew:juː ie:iː \
    ih:ɪ oa:əʊ oh:əʊ oi:ɔɪ oy:ɔɪ oo:uː ou:uː ow:aʊ ue:uː uh:ə a:a e:ɛ i:ɪ o:ɒ u:ʌ c:k g:ɡ j:dʒ q:k r:ɹ x:ks";

/// With the stress on its first syllable.
pub fn guessed(word: &str) -> String {
    without_silent_rs(&stressed(&sounded(word), 'ˈ'))
}

/// Such as "OO-goo-mon", where capitals mark the stress.
pub fn respelt(spelling: &str) -> String {
    let word = |word: &str| {
        let is_marked = |part: &str| part.chars().all(|it| !it.is_lowercase());
        let syllable = |(nth, part): (usize, &str)| {
            let sound = sounded(&part.to_lowercase());
            if is_marked(part) || nth == 0 && !word.split('-').any(is_marked) {
                stressed(&sound, 'ˈ')
            } else {
                sound.replace("ɜːɹ", "əɹ")
            }
        };
        without_silent_rs(&word.split('-').enumerate().map(syllable).collect::<String>())
    };
    spelling.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}

/// The mark goes directly before the first vowel.
pub fn stressed(sound: &str, mark: char) -> String {
    let (before, from) = sound.split_at(sound.find(|it| VOWELS.contains(it)).unwrap_or(0));
    format!("{before}{mark}{from}")
}

/// An R is heard only before a vowel. Elsewhere it leaves its trace on the vowel before it.
pub fn without_silent_rs(sound: &str) -> String {
    let mut said = String::new();
    for (at, letter) in sound.char_indices() {
        let leads_a_vowel =
            sound[at + letter.len_utf8()..].trim_start_matches(['ˈ', 'ˌ']).starts_with(|it| VOWELS.contains(it));
        match (letter, said.chars().next_back()) {
            ('ɹ', Some('ɛ')) if !leads_a_vowel => said = format!("{}eə", said.trim_end_matches('ɛ')),
            ('ɹ', Some('ɪ' | 'ʊ')) if !leads_a_vowel => said.push('ə'),
            ('ɹ', _) if !leads_a_vowel => {}
            _ => said.push(letter),
        }
    }
    // An unstressed ending, as in "enemy", is short.
    let stem =
        said.strip_suffix("iː").filter(|stem| !stem.ends_with(['ˈ', 'ˌ']) && stem.contains(|it| VOWELS.contains(it)));
    stem.map_or_else(|| said.clone(), |stem| format!("{stem}i"))
}

fn sounded(word: &str) -> String {
    let mut letters: Vec<_> = word.chars().filter(char::is_ascii_alphabetic).collect();
    let is_a_vowel = |letter: &char| "aeiouy".contains(*letter);
    letters.dedup_by(|a, b| a == b && !is_a_vowel(a));
    let is_e_silent =
        matches!(&letters[..], [stem @ .., last, 'e'] if !is_a_vowel(last) && stem.iter().any(is_a_vowel));
    letters.truncate(letters.len() - usize::from(is_e_silent));
    let (word, mut sound) = (String::from_iter(letters), String::new());
    let mut rest = word.as_str();
    while !rest.is_empty() {
        let y = if rest.get(1..).is_some_and(|after| after.starts_with(|it| is_a_vowel(&it))) {
            "j"
        } else if sound.contains(|it| VOWELS.contains(it)) {
            "i"
        } else {
            "aɪ"
        };
        let mut listed = SOUNDS.split_whitespace().filter_map(|it| it.split_once(':')).chain([("y", y)]);
        let (spelt, said) = listed.find(|(spelt, _)| rest.starts_with(spelt)).unwrap_or((&rest[..1], &rest[..1]));
        sound += said;
        rest = &rest[spelt.len()..];
    }
    sound
}
