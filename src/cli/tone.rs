use std::fmt::{self, Display};

const RESET: &str = "\x1b[0m";

/// The few styles that output uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Strong,
    Faint,
    Good,
    Caution,
    Bad,
}

impl Tone {
    const ALL: [Self; 5] = [Self::Strong, Self::Faint, Self::Good, Self::Caution, Self::Bad];

    /// The text in this style. A width in the format string pads the text alone.
    pub fn paint(self, text: impl Display) -> impl Display {
        fmt::from_fn(move |formatter| {
            formatter.write_str(self.escape())?;
            text.fmt(formatter)?;
            formatter.write_str(RESET)
        })
    }

    fn escape(self) -> &'static str {
        match self {
            Self::Strong => "\x1b[1m",
            Self::Faint => "\x1b[2m",
            Self::Good => "\x1b[32m",
            Self::Caution => "\x1b[1;33m",
            Self::Bad => "\x1b[1;31m",
        }
    }
}

/// Spells out whatever could move the cursor or reorder a line. Tones, tabs and line ends stay.
pub fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let rest = &text[at..];
        match character {
            '\n' | '\t' => printable.push(character),
            '\r' if rest.starts_with("\r\n") => {}
            '\x1b' if starts_with_tone(rest) => printable.push(character),
            '\0'..='\x1f'
            | '\x7f'..='\u{9f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' => {
                printable.extend(character.escape_default());
            }
            _ => printable.push(character),
        }
    }
    printable
}

fn starts_with_tone(text: &str) -> bool {
    text.starts_with(RESET) || Tone::ALL.iter().any(|tone| text.starts_with(tone.escape()))
}
