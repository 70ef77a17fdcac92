//! Reading aloud, and fetching a voice.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
};

use super::*;

#[test]
fn figures_are_read_as_a_wargamer_would() {
    for (written, said) in [
        ("Hits on 5+.", "Hits on five plus."),
        (
            "2\", 1\", 1.75\", 0.5\" or 3.1″",
            "two inches, one inch, one and three quarter inches, half an inch or three point one inches",
        ),
        ("The 7th and the 21st", "The seventh and the twenty-first"),
        ("A D10, two D10s and 2D6 + 6", "A D ten, two D tens and two D six plus six"),
        ("41.2% against 50.0%", "forty-one point two percent against fifty percent"),
        (
            "It is 2:15 p.m. Six go at 9:05 a.m., 3:00 p.m. or 13:30",
            "It is two fifteen P M. Six go at nine oh five A M, three P M or thirteen thirty",
        ),
        ("−1 or -2, on 4–6, at 3:2", "minus one or minus two, on four to six, at three to two"),
        (
            "In 1815, 1,200 men faced 160°",
            "In eighteen fifteen, one thousand two hundred men faced one hundred sixty degrees",
        ),
        ("More 1s than 6s", "More ones than sixes"),
        ("II Corps and D. H. Hill, in Chapter IV", "second Corps and D- H- Hill, in Chapter four"),
    ] {
        assert_eq!(reading::in_words(written), said);
    }
}

#[test]
fn any_word_has_a_sound_a_lesson_can_give_its_own_and_other_alphabets_are_named() {
    let names = [
        ("La Haye Sainte".to_owned(), "lah ay SANT".to_owned()),
        ("関ヶ原".to_owned(), "seh-kee-gah-HAH-rah".to_owned()),
    ]
    .into();
    let say = |text: &str| Pronouncer::new(&names).sentences(text);
    assert_eq!(say("The enemy fort. A car!").0, ["ðɪ ˈɛnəmi fˈɔːt.", "ɐ kˈɑː!"]);
    assert_eq!(say("La Haye Sainte's hussars").0, ["lˈɑː ˈeɪ sˈants həzˈɑːz."]);
    assert_eq!(say("Unscouted Zargovitch").0, ["ʌnskˈaʊtɪd zˈɑːɡɒvɪtʃ."]);
    assert_eq!(say("関ヶ原 Бородино, Piré 🐎").1, ["Бородино", "🐎"]);
    assert!(say("99999999999999999999999999 ,000 1. ' '' 12:345 x").1.is_empty());
}

/// A hub on this machine that has one voice. Its model stops after so many bytes.
fn hub(model: &'static [u8], sent: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten().take(3) {
            let request: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let body = if request[0].contains(".json") { &b"{}"[..] } else { model };
            let head = format!(
                "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\nETag: \"{}\"\r\n\r\n",
                body.len(),
                checksum::of("a whole model")
            );
            _ = stream.write_all(
                &[head.as_bytes(), if request[0].starts_with("HEAD") { &[] } else { &body[..sent.min(body.len())] }]
                    .concat(),
            );
        }
    });
    address
}

#[test]
fn a_download_that_is_cut_off_or_spoilt_leaves_nothing_and_says_what_to_do() {
    let home = tempfile::tempdir().unwrap();
    let (folders, voice) = (Folders::within(home.path()), "en_GB-ours-low");
    let fetch = |model, sent| VoiceFiles::find_on(&hub(model, sent), voice, &folders, &mut |_| true);
    for failed in [fetch(b"a whole model", 5), fetch(b"another model", 99)] {
        let advice = failed.err().unwrap().to_string();
        assert!(advice.contains("/en/en_GB/ours/low/en_GB-ours-low.onnx.json, and put both in"), "{advice}");
        assert!(storage::list(&folders.cache().join("voices")).is_empty());
    }
    let files = fetch(b"a whole model", 99).ok().unwrap();
    assert!(storage::holds(&files.model, b"a whole model"));
    let spoken = Narration::of(&["Hold.".to_owned()], &BTreeMap::new(), voice, &folders, &mut |_| true);
    assert!(spoken.unwrap_err().to_string().contains("en_GB-ours-low.onnx.json cannot be used"));
}
