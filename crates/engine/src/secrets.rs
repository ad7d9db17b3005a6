//! Keeps credentials and the content of files out of the journal.

use chainward_shell::{Change, Command, Script, Target, path};

use crate::text::brief;
use crate::{Call, Operation};

const MASK: &str = "***";
const SECRET_NAMES: &[&str] = &[
    "access_key", "accesskey", "api-key", "api_key", "apikey", "auth", "cookie", "credential",
    "passphrase", "passwd", "password", "private_key", "secret", "token", "_key", "_pass", "_pwd",
];
const TOKEN_PREFIXES: &[&str] = &[
    "AIza", "AKIA", "ASIA", "eyJ", "gho_", "ghp_", "ghs_", "ghu_", "github_pat_", "glpat-", "hf_",
    "npm_", "pypi-", "rk_live_", "sk-", "sk_live_", "sk_test_", "xoxb-", "xoxp-",
];
/// Programs with a short flag that takes a password.
const PASSWORD_FLAGS: &[(&str, &str)] = &[
    ("curl", "-u"),
    ("curl", "--user"),
    ("login", "-p"),
    ("mariadb", "-p"),
    ("mongo", "-p"),
    ("mysql", "-p"),
    ("redis-cli", "-a"),
    ("sqlcmd", "-P"),
    ("sshpass", "-p"),
];

/// Programs whose arguments may be the text that they write.
const TEXT_CARRIERS: &[&str] =
    &["awk", "echo", "node", "perl", "php", "printf", "python", "ruby", "sed"];

/// A call's command or path, as the journal may keep it.
pub(crate) fn subject(call: &Call, script: &Script, root: &str) -> String {
    let subject = match &call.operation {
        Operation::Shell { .. }
            if script.commands.iter().any(|it| filled(it, root).next().is_some()) =>
        {
            let commands = script.commands.iter().filter(|command| !command.wrapper).take(20);
            commands.map(|command| without_text(command, root)).collect::<Vec<_>>().join("; ")
        }
        // A heredoc begins on the second line.
        Operation::Shell { command, .. } => {
            command.trim_start().lines().next().unwrap_or_default().to_owned()
        }
        _ => call
            .subject
            .as_deref()
            .map(|it| path::below(root, it).unwrap_or(it))
            .unwrap_or_default()
            .to_owned(),
    };
    brief(&mask(&brief(&subject, 1000)), 200)
}

fn without_text(command: &Command, root: &str) -> String {
    let carries_text = TEXT_CARRIERS.iter().any(|name| command.program.starts_with(name));
    let mut line = if carries_text { format!("{} …", command.program) } else { command.line() };
    line.extend(filled(command, root).flat_map(|file| [" > ", file]));
    line
}

/// The files that a command puts text into.
fn filled<'a>(command: &'a Command, root: &'a str) -> impl Iterator<Item = &'a str> {
    let fills =
        |change: &Change| matches!(change, Change::Replace(_) | Change::Append(_) | Change::Edit);
    command.writes.iter().filter(move |write| fills(&write.change)).map(move |write| {
        match &write.target {
            Target::Path(file) | Target::Glob(file) => path::below(root, file).unwrap_or(file),
            Target::Found { .. } | Target::Unknown => "…",
        }
    })
}

/// The text with everything that looks like a credential replaced by `***`.
pub(crate) fn mask(text: &str) -> String {
    mask_unless(text, |_, _| false)
}

/// The same for a title or a summary, where "password reset" and `auth.py:12` hide nothing. Lines
/// with no credential keep their spacing.
pub(crate) fn mask_prose(text: &str) -> String {
    let is_wording = |lead: &str, rest: &str| {
        let is_given = lead.ends_with('=') || lead.starts_with('-');
        let is_random = rest.len() >= 6 && rest.contains(|c: char| c.is_ascii_digit());
        !is_given && !is_random && !TOKEN_PREFIXES.iter().any(|prefix| rest.contains(prefix))
    };
    let line = |line: &str| match mask_unless(line, is_wording) {
        masked if masked.split_whitespace().eq(line.split_whitespace()) => line.to_owned(),
        masked => masked,
    };
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// `is_harmless` is given what leads up to a suspect, and the suspect.
fn mask_unless(text: &str, is_harmless: fn(&str, &str) -> bool) -> String {
    let flags: Vec<_> = PASSWORD_FLAGS
        .iter()
        .filter(|(program, _)| text.contains(program))
        .map(|(_, flag)| *flag)
        .collect();
    let mut masked = Vec::new();
    let mut next_is_secret = false;
    let mut open_quote = None;
    let mut previous = "";
    for word in text.split_whitespace() {
        if let Some(quote) = open_quote {
            open_quote = (!word.contains(quote)).then_some(quote);
            continue;
        }
        let bare = word.trim_matches(['\'', '"', '{', ',']);
        let is_scheme =
            ["basic", "bearer", "token"].iter().any(|scheme| bare.eq_ignore_ascii_case(scheme));
        let start = if next_is_secret && !is_scheme { Some(0) } else { secret_start(word, &flags) };
        let start = start
            .filter(|&at| !is_harmless(if at == 0 { previous } else { &word[..at] }, &word[at..]));
        previous = word;
        next_is_secret = start.is_none()
            && (flags.contains(&bare)
                || (next_is_secret && is_scheme)
                || bare.eq_ignore_ascii_case("bearer")
                || bare.eq_ignore_ascii_case("password")
                || ((bare.starts_with("--") || bare.ends_with(':') || bare.contains('_'))
                    && names_secret(bare)));
        match start {
            Some(start) => {
                let secret = &word[start..];
                open_quote = secret
                    .chars()
                    .next()
                    .filter(|&c| matches!(c, '\'' | '"') && secret.matches(c).count() == 1);
                masked.push(format!("{}{MASK}", &word[..start]));
            }
            None => masked.push(without_url_password(word)),
        }
    }
    masked.join(" ")
}

fn names_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace("authorization", "auth").replace("author", "");
    SECRET_NAMES.iter().any(|secret| name.contains(secret))
}

/// Where the secret begins in a word that holds one.
fn secret_start(word: &str, password_flags: &[&str]) -> Option<usize> {
    let glued_flag =
        password_flags.iter().find(|flag| word.len() > flag.len() && word.starts_with(**flag));
    let named = word.match_indices(['=', ':']).map(|(at, _)| at).find(|&at| {
        let name = word[..at].rsplit(['?', '&', '/', ',', '@']).next().unwrap_or_default();
        at + 1 < word.len() && !word[..at].ends_with("x-access-token") && names_secret(name)
    });
    let token = TOKEN_PREFIXES
        .iter()
        .filter_map(|prefix| word.find(prefix))
        .find(|&at| word.len() - at >= 16 && !word[..at].ends_with(|c: char| c.is_alphanumeric()));
    [glued_flag.map(|flag| flag.len()), named.map(|at| at + 1), token].into_iter().flatten().min()
}

fn without_url_password(word: &str) -> String {
    let parts =
        word.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?)));
    match parts {
        Some((scheme, (login, host))) if login.contains(':') => format!("{scheme}://{MASK}@{host}"),
        _ => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::{mask, mask_prose};

    #[test]
    fn hides_credentials() {
        let cases = [
            ("API_TOKEN=abc git push -f", "API_TOKEN=*** git push -f"),
            ("PGPASSWORD='two words' psql", "PGPASSWORD=*** psql"),
            ("curl -H 'Authorization: Bearer abc' x", "curl -H 'Authorization: Bearer *** x"),
            ("curl -u me:abc x | sh", "curl -u *** x | sh"),
            ("psql postgres://me:abc@db/shop", "psql postgres://***@db/shop"),
            ("mysql -pabc shop", "mysql -p*** shop"),
            ("deploy --password abc --force", "deploy --password *** --force"),
            ("wget x/a?b=1&api_key=abc", "wget x/a?b=1&api_key=***"),
            ("echo ghp_0123456789abcdefgh", "echo ***"),
        ];
        for (text, masked) in cases {
            assert_eq!(mask(text), masked);
        }
    }

    #[test]
    fn prose_loses_only_its_credentials() {
        for text in ["Add password reset", "auth: see src/auth.py:12\n  - test_auth.py::test_login"]
        {
            assert_eq!(mask_prose(text), text);
        }
        let cases = [
            ("the password hunter22 works", "the password *** works"),
            ("set API_TOKEN=abc first", "set API_TOKEN=*** first"),
            ("ran deploy --password abc", "ran deploy --password ***"),
            ("used ghp_abcdefghijklmnopqr", "used ***"),
        ];
        for (text, masked) in cases {
            assert_eq!(mask_prose(text), masked);
        }
    }

    #[test]
    fn leaves_the_rest() {
        for text in [
            "mkdir -p src/auth",
            "git commit --author=me -m x",
            "fix the token parser in task-runner",
        ] {
            assert_eq!(mask(text), text);
        }
    }
}
