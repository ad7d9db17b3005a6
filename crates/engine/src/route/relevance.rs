use super::plan::COMMON;
use super::word::{self, Word};

/// How many telling words of `need` occur in `text`, in any inflection or with a slip of the hand.
pub fn shared_words(need: &str, text: &str) -> usize {
    let split = |text: &str| Word::split(&text.replace([':', '_', '/'], " "));
    let words = split(text);
    let is_shared = |needed: &&Word| {
        let phrase = std::slice::from_ref(*needed);
        let occurs = word::position(&words, phrase).is_some()
            || words.iter().any(|word| needed.is_slip_for(&word.text));
        occurs && !FILLERS.contains(&&*needed.text) && !COMMON.occur_in(phrase)
    };
    split(need).iter().filter(is_shared).count()
}

const FILLERS: [&str; 10] = ["a", "an", "i", "in", "is", "it", "my", "of", "on", "to"];
