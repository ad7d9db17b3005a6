/// Past forms that no rule derives.
const IRREGULAR: [(&str, &str); 9] = [
    ("broke", "break"),
    ("broken", "break"),
    ("built", "build"),
    ("froze", "freeze"),
    ("frozen", "freeze"),
    ("hung", "hang"),
    ("threw", "throw"),
    ("written", "write"),
    ("wrote", "write"),
];

/// Each ending, and what may have stood in its place.
const ENDINGS: [(&str, &str); 8] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
];

/// One word of a prompt, in lower case and without apostrophes.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: String,
    /// It looks like a path, a flag or an identifier.
    pub is_code: bool,
    /// What it may be an inflection of. Not all of these are real words.
    bases: Vec<String>,
}

impl Word {
    /// Splits at spaces and hyphens, but leaves paths, flags and identifiers whole.
    pub fn split(text: &str) -> Vec<Self> {
        let mut words = Vec::new();
        for token in text.split_whitespace() {
            let core = token.trim_matches(|c: char| !c.is_alphanumeric());
            let is_camel_case = (core.chars().zip(core.chars().skip(1)))
                .any(|(one, next)| one.is_lowercase() && next.is_uppercase());
            if core.is_empty() {
                continue;
            }
            if token.starts_with("--") {
                words.push(Self::new(&format!("--{core}"), true));
            } else if is_camel_case || core.contains(['/', '_', '.', '(']) {
                words.push(Self::new(core, true));
            } else {
                let parts = core.split(['-', ',']).filter(|part| !part.is_empty());
                words.extend(parts.map(|part| Self::new(part, false)));
            }
        }
        words
    }

    pub fn new(text: &str, is_code: bool) -> Self {
        let text = text.to_lowercase().replace(['\'', '’'], "");
        let mut bases = Vec::new();
        for (ending, instead) in ENDINGS {
            let Some(stem) = text.strip_suffix(ending) else { continue };
            bases.push(format!("{stem}{instead}"));
            if let [.., one, other] = stem.as_bytes()
                && one == other
                && one.is_ascii()
            {
                bases.push(stem[..stem.len() - 1].to_owned());
            }
        }
        bases.retain(|base| base.len() >= 3 || text == format!("{base}s") && base.len() == 2);
        bases.extend(IRREGULAR.iter().filter(|it| it.0 == text).map(|it| it.1.to_owned()));
        // `README.md` also goes by `readme`.
        bases.extend(text.strip_suffix(".md").map(str::to_owned));
        Self { text, is_code, bases }
    }

    pub fn is_form_of(&self, base: &str) -> bool {
        self.text == base || self.bases.iter().any(|it| it == base)
    }

    /// Whether both are forms of one word.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_form_of(&other.text)
            || other.bases.iter().any(|base| self.is_form_of(base))
            || (is_unspaced(&other.text) && self.text.contains(&other.text))
    }

    /// Whether this is `word` with two letters swapped or, if that is long, one letter off.
    pub fn is_slip_for(&self, word: &str) -> bool {
        let sorted = |text: &str| {
            let mut letters = text.as_bytes().to_vec();
            letters.sort_unstable();
            letters
        };
        self.text.len().abs_diff(word.len()) <= 1
            && self.text.chars().next() == word.chars().next()
            && !self.is_form_of(word)
            && strsim::osa_distance(&self.text, word) == 1
            && (word.len() >= 7 || sorted(&self.text) == sorted(word))
    }
}

/// Whether the text is in a script that puts no spaces between words.
pub(super) fn is_unspaced(text: &str) -> bool {
    !text.is_ascii()
        && text.chars().any(|c| matches!(c, '\u{0e00}'..='\u{0eff}' | '\u{3040}'..='\u{9fff}'))
}

/// Where the phrase starts among the words, in any inflection. `clean up` also finds `cleanup`.
pub(super) fn position(words: &[Word], phrase: &[Word]) -> Option<usize> {
    let joined: String = phrase.iter().map(|word| word.text.as_str()).collect();
    (0..words.len()).filter(|_| !phrase.is_empty()).find(|&at| {
        let rest = &words[at..];
        let is_spelled_out =
            rest.len() >= phrase.len() && rest.iter().zip(phrase).all(|(a, b)| a.is_like(b));
        is_spelled_out || rest[0].is_form_of(&joined)
    })
}
