//! Whether a command is what a rule's line such as `git push --force` means, however it is spelled.

use chainward_shell::{Command, Operand};

/// A line that names one of these is about dry runs too.
const DRY_FLAGS: [&str; 5] = ["--dry-run", "-n", "--help", "-h", "--version"];

pub(super) fn spells(line: &str, command: &Command) -> bool {
    let mut words = line.split_whitespace().peekable();
    if !program_of(line).is_some_and(|program| is_program(program, command)) {
        return false;
    }
    // This ends at the program, and takes it along.
    if !words.by_ref().take_while(|word| is_setting(word)).all(|word| is_set(word, command)) {
        return false;
    }
    let mut operands = Vec::new();
    let mut covers_dry_run = false;
    while let Some(word) = words.next() {
        if !word.starts_with('-') || word == "-" {
            operands.push(word);
        } else if !word.split('|').any(|flag| has_flag(flag, command)) {
            return false;
        } else {
            covers_dry_run |= DRY_FLAGS.contains(&word);
            words.next_if(|value| has_value(word, value, command));
        }
    }
    (covers_dry_run || !command.dry_run)
        && has_operands(&operands, command.arguments.operands(), command.arguments.subcommands())
}

/// The word of a line that names programs.
pub(super) fn program_of(line: &str) -> Option<&str> {
    line.split_whitespace().find(|word| !is_setting(word))
}

fn is_setting(word: &str) -> bool {
    word.contains('=')
}

/// `RAILS_ENV|APP_ENV=test|testing`
fn is_set(setting: &str, command: &Command) -> bool {
    let (names, values) = setting.split_once('=').unwrap_or_default();
    command.env.iter().any(|(name, value)| is_one_of(names, name) && is_one_of(values, value))
}

/// Whether `text` is one of the `|`-separated `choices`, in which `*` stands for any text.
pub(super) fn is_one_of(choices: &str, text: &str) -> bool {
    choices.split('|').any(|choice| {
        let Some((start, rest)) = choice.split_once('*') else { return choice == text };
        let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
        let inner = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
        let mut pieces = middle.split('*');
        inner.is_some_and(|inner| {
            pieces.try_fold(inner, |left, piece| Some(left.split_once(piece)?.1)).is_some()
        })
    })
}

fn is_program(choices: &str, command: &Command) -> bool {
    is_one_of(choices, &command.program)
        || choices.contains('/')
            && is_one_of(&choices.replace("./", ""), &command.invoked_as.replace("./", ""))
}

fn has_flag(flag: &str, command: &Command) -> bool {
    if let Some((name, value)) = flag.split_once('=') {
        return has_value(name, value, command);
    }
    let is_bundle = flag.len() > 2 && !flag.starts_with("--");
    command.arguments.has(flag)
        || flag == "--" && command.args.iter().any(|arg| arg.text == flag)
        || is_bundle && flag[1..].chars().all(|letter| command.arguments.has(&format!("-{letter}")))
}

fn has_value(flags: &str, wanted: &str, command: &Command) -> bool {
    command.arguments.values(&flags.replace('|', " ")).any(|value| is_one_of(wanted, &value.text))
        // The table may not know that the flag takes a value.
        || command.args.windows(2).any(|pair| {
            flags.starts_with("--")
                && is_one_of(flags, &pair[0].text)
                && is_one_of(wanted, &pair[1].text)
        })
}

/// The first `fixed` operands are subcommands, which stand in their places; the rest come in order
/// with anything between them, as all do after `...`.
fn has_operands(wanted: &[&str], mut operands: &[Operand], fixed: usize) -> bool {
    let Some((&word, later)) = wanted.split_first() else { return true };
    if word == "..." {
        return has_operands(later, operands, 0);
    }
    while let Some((operand, rest)) = operands.split_first() {
        if is_one_of(word, &operand.word.text) {
            return has_operands(later, rest, fixed.saturating_sub(1));
        }
        if fixed > 0 && !operand.doubtful {
            break;
        }
        operands = rest;
    }
    false
}
