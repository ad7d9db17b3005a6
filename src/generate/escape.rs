//! Keeps users' text as text in Markdown, front matter and commands.

use std::fmt::Write;

use minijinja::{AutoEscape, Environment, Value};
use xxhash_rust::xxh3::xxh3_64;

/// The longest name that the Agent Skills format allows.
const NAME_LIMIT: usize = 64;

/// Escapes whatever a page prints as Markdown, unless a filter has escaped it otherwise.
pub fn as_markdown(environment: &mut Environment) {
    environment.set_auto_escape_callback(|name| {
        if name.ends_with(".sh.j2") {
            AutoEscape::None
        } else {
            AutoEscape::Custom("markdown".into())
        }
    });
    environment.set_formatter(|out, state, value| {
        let text = value.to_string();
        let is_verbatim = value.is_safe() || matches!(state.auto_escape(), AutoEscape::None);
        Ok(out.write_str(&if is_verbatim { text } else { markdown(&text) })?)
    });
    let filters = [("code", code as fn(&str) -> String), ("cell", cell), ("yaml", yaml)];
    for (name, filter) in filters {
        environment.add_filter(name, move |text: &str| Value::from_safe_string(filter(text)));
    }
}

/// Markdown that shows this text, on one line.
pub fn markdown(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            // Claude Code puts a skill's arguments in place of `$1`.
            '\\' | '`' | '*' | '[' | ']' | '<' | '|' | '~' | '&' | '$' => true,
            '_' => {
                !before.ends_with(char::is_alphanumeric)
                    || !after.starts_with(char::is_alphanumeric)
            }
            '#' | '@' => before.is_empty() || before.ends_with(' '),
            '-' | '+' | '>' | '=' => before.is_empty(),
            '.' | ')' => after.starts_with(' ') && before.bytes().all(|it| it.is_ascii_digit()),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

/// A code span. Claude Code runs what follows `!` and a backtick, so that pair never arises.
pub fn code(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    match line.trim() {
        line if line.is_empty() || line.contains('`') => markdown(line),
        line if line.ends_with('!') => format!("` {line} `"),
        line => format!("`{line}`"),
    }
}

/// Markdown that stays in its table cell, where a bar ends even a code span.
pub fn cell(markdown: &str) -> String {
    markdown.replace("\\|", "|").replace('|', "\\|")
}

/// One Bash word on one line, which can stand in a code span.
pub fn shell(text: &str) -> String {
    let is_awkward = |c: char| c.is_ascii_control() || "'`$".contains(c);
    if !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c)) {
        return text.to_owned();
    }
    if !text.contains(is_awkward) {
        return format!("'{text}'");
    }
    let escaped = text.chars().fold(String::new(), |mut escaped, c| {
        let _ = match c {
            '\'' | '\\' => write!(escaped, "\\{c}"),
            c if is_awkward(c) => write!(escaped, "\\x{:02x}", u32::from(c)),
            c => write!(escaped, "{c}"),
        };
        escaped
    });
    format!("$'{escaped}'")
}

/// A YAML scalar on one line. Some readers end front matter at any `---`, so there is none.
pub fn yaml(text: &str) -> String {
    let text = chainward_engine::brief(text, usize::MAX);
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " -_./,".contains(c))
        && !text.contains("---")
        && !["true", "false", "yes", "no", "on", "off", "y", "n", "null"]
            .contains(&&*text.to_lowercase());
    if is_plain {
        text
    } else {
        serde_json::Value::from(text).to_string().replace("---", "--\\u002d")
    }
}

/// The name of a workflow's skill: lower-case ASCII words with hyphens between them. Where that
/// loses part of the name, a hash keeps it apart from others.
pub fn skill_name(workflow: &str) -> String {
    let lower = workflow.to_lowercase();
    let words = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-");
    if name == lower.replace([' ', '_', '.'], "-") && (1..=NAME_LIMIT).contains(&name.len()) {
        return name;
    }
    name.truncate(NAME_LIMIT - 7);
    let stem = if name.is_empty() { "workflow" } else { name.trim_end_matches('-') };
    format!("{stem}-{:06x}", xxh3_64(workflow.as_bytes()) >> 40)
}
