//! ccchain's grammar. What ccchain accepts and then ignores is accepted here too, with a warning.

use chainward_engine::{Action, Problem};

use super::line::{Line, Token};
use super::settings::Settings;
use super::{Blocks, Reference, Rule, Rules, Ruling, action_named, scope};
use crate::report::Report;

const KEYWORDS: [&str; 12] = [
    "template", "extends", "next", "preToolUse", "postToolUse", "settings", "exec", "args", "mode",
    "message", "scope", "unattended",
];
const ACTIONS: [&str; 5] = ["allow", "hint", "warn", "ask", "deny"];

struct Parser<'a> {
    lines: &'a [Line],
    report: &'a Report,
}

pub(super) fn parse(lines: &[Line], rules: &mut Rules, report: &Report) {
    let mut parser = Parser { lines, report };
    let mut settings: Option<(&Line, Settings)> = None;
    while let Some((line, rest)) = parser.lines.split_first() {
        parser.lines = rest;
        match line.head() {
            _ if line.indent > 0 => {
                parser.error(line, "this line is indented, but nothing above it takes a block");
                parser.lines_under(line);
            }
            "template" => {
                let blocks = parser.template(line);
                rules.templates.define(line, blocks, report);
            }
            "preToolUse" => rules.in_sections.extend(parser.rules_under(line, Parser::rule)),
            "postToolUse" => {
                if !parser.rules_under(line, Parser::rule).is_empty() {
                    parser.inert(line, "rules under `postToolUse` are never applied");
                }
            }
            "settings" => {
                let block = Settings::read(parser.lines_under(line), report);
                if let Some((earlier, _)) = settings.replace((line, block)) {
                    parser.inert(earlier, "a later `settings` block discards this one");
                }
            }
            head if ACTIONS.contains(&head) => rules.top_level.extend(parser.rule(line)),
            _ => parser.unexpected(line, &["template", "settings", "preToolUse"], &ACTIONS),
        }
    }
    if let Some((_, settings)) = settings {
        rules.settings.lay(settings);
    }
}

impl<'a> Parser<'a> {
    fn next_under(&mut self, header: &Line) -> Option<&'a Line> {
        let (line, rest) = self.lines.split_first().filter(|(it, _)| it.indent > header.indent)?;
        self.lines = rest;
        Some(line)
    }

    fn lines_under(&mut self, header: &Line) -> &'a [Line] {
        let count = self.lines.iter().take_while(|line| line.indent > header.indent).count();
        let (under, rest) = self.lines.split_at(count);
        self.lines = rest;
        under
    }

    fn rules_under(
        &mut self,
        header: &Line,
        read: fn(&mut Self, &Line) -> Option<Rule>,
    ) -> Vec<Rule> {
        let mut rules = Vec::new();
        while let Some(line) = self.next_under(header) {
            rules.extend(read(self, line));
        }
        rules
    }

    fn rule(&mut self, header: &Line) -> Option<Rule> {
        let mut rule = self.rule_line(header)?;
        while let Some(line) = self.next_under(header) {
            match line.head() {
                "scope" => rule.blocks.scope = self.scope(line),
                "args" => {
                    let patterns = self.lines_under(line).iter().filter_map(|it| self.pattern(it));
                    rule.blocks.args.extend(patterns);
                }
                _ if self.property(line, &mut rule) || self.block(line, &mut rule.blocks) => {}
                _ => self.unexpected(line, &["|", "exec", "args", "scope", "next", "message"], &[]),
            }
        }
        Some(rule)
    }

    /// A rule in a pipe or exec block, under which ccchain applies no further block.
    fn inner_rule(&mut self, header: &Line) -> Option<Rule> {
        let mut rule = self.rule_line(header)?;
        while let Some(line) = self.next_under(header) {
            if !self.property(line, &mut rule) {
                self.inert(line, "a block under a pipe or exec rule is never applied");
                self.lines_under(line);
            }
        }
        Some(rule)
    }

    fn rule_line(&mut self, line: &Line) -> Option<Rule> {
        let Some(action) = action_named(line.head()) else {
            self.unexpected(line, &[], &ACTIONS);
            return None;
        };
        let mut names = Vec::new();
        for word in line.tokens[1..].iter().filter_map(Token::word) {
            let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
            if is_number || KEYWORDS.contains(&word) || ACTIONS.contains(&word) {
                self.inert(line, format!("`{word}` cannot name a program here, and is left out"));
            } else if word.starts_with('-') || word == "/" {
                let message = format!("`{word}` is read as a program, not as an argument");
                let help =
                    "the rule covers every use of the program; match arguments under `args:`";
                self.report.add_flaw(Problem::warning(&line.source, message).help(help));
            } else {
                names.push(word.to_owned());
            }
        }
        let ruling = ruling(action, &line.tokens, line);
        Some(Rule { names, ruling, passes_unattended: None, blocks: Blocks::default() })
    }

    fn property(&self, line: &Line, rule: &mut Rule) -> bool {
        match (line.head(), line.value()) {
            ("message", message) => {
                if line.values().len() > 1 {
                    self.inert(line, "without quotes, only the first word is the message");
                }
                rule.ruling.message = Some(message.to_owned());
            }
            ("mode", _) => self.inert(line, "`mode:` has no effect"),
            ("unattended", _) if rule.ruling.action != Action::Ask => {
                self.error(line, "`unattended:` belongs to an `ask` rule");
            }
            ("unattended", "allow" | "deny") => {
                rule.passes_unattended = Some(line.value() == "allow");
            }
            ("unattended", other) => {
                self.report.add(Problem::unknown(&line.source, "value", other, &["allow", "deny"]));
            }
            _ => return false,
        }
        true
    }

    /// The blocks that rules and templates share.
    fn block(&mut self, line: &Line, blocks: &mut Blocks) -> bool {
        match line.head() {
            "|" => {
                if line.tokens[0].text() == ">>" {
                    self.inert(line, "`>>` does not see redirects; it is read as `|`");
                }
                blocks.pipe.extend(self.rules_under(line, Self::inner_rule));
            }
            "exec" => blocks.exec.extend(self.rules_under(line, Self::inner_rule)),
            "next" => blocks.next = Some(reference(line)),
            _ => return false,
        }
        true
    }

    fn template(&mut self, header: &Line) -> Blocks {
        let mut blocks = Blocks::default();
        while let Some(line) = self.next_under(header) {
            match line.head() {
                "extends" => blocks.extends = Some(reference(line)),
                "args" => {
                    self.inert(line, "`args:` in a template is never applied");
                    self.lines_under(line);
                }
                _ if self.block(line, &mut blocks) => {}
                _ => self.unexpected(line, &["|", "exec", "next", "extends"], &[]),
            }
        }
        blocks
    }

    /// `PATTERN: ACTION "message"`
    fn pattern(&self, line: &Line) -> Option<(String, Ruling)> {
        let colon = line.tokens.iter().position(|token| *token == Token::Colon).unwrap_or(0);
        let Some(ruling) = clause(line).filter(|_| colon > 0) else {
            self.inert(line, "this line is not `PATTERN: ACTION`, and is left out");
            return None;
        };
        let pattern = line.tokens[..colon].iter().map(Token::text).collect::<Vec<_>>().join(" ");
        if line.values().contains(&Token::Colon) || line.tokens[..colon].contains(&Token::Comma) {
            let message = format!("the pattern is read as `{pattern}`");
            let help = "to keep a `:` or `,` put it in double quotes, and double each backslash";
            self.report.add_flaw(Problem::warning(&line.source, message).help(help));
        }
        if let Err(error) = regex_lite::Regex::new(&pattern) {
            self.error(line, format!("invalid regular expression `{pattern}`: {error}"));
            return None;
        }
        Some((pattern, ruling))
    }

    fn scope(&mut self, header: &Line) -> Vec<(&'static str, Ruling)> {
        let lines = self.lines_under(header);
        let read = |line: &Line| {
            let key = scope::KEYS.into_iter().find(|key| *key == line.head());
            let problem = match (key, clause(line)) {
                (Some(key), Some(ruling)) => return Some((key, ruling)),
                (None, _) => Problem::unknown(&line.source, "scope", line.head(), &scope::KEYS),
                (_, None) => Problem::unknown(&line.source, "action", line.value(), &ACTIONS),
            };
            self.report.add(problem);
            None
        };
        lines.iter().filter_map(read).collect()
    }

    fn unexpected(&mut self, line: &Line, keywords: &[&str], actions: &[&str]) {
        let (word, known) = (line.tokens[0].text(), [actions, keywords].concat());
        self.report.add(Problem::unknown(&line.source, "word", word, &known));
        self.lines_under(line);
    }

    fn error(&self, line: &Line, message: impl Into<String>) {
        self.report.add(Problem::error(&line.source, message));
    }

    fn inert(&self, line: &Line, message: impl Into<String>) {
        self.report.add_flaw(Problem::warning(&line.source, message));
    }
}

/// The last action and the last string after a line's colon.
fn clause(line: &Line) -> Option<Ruling> {
    let action = line.values().iter().rev().find_map(|token| action_named(token.word()?))?;
    Some(ruling(action, line.values(), line))
}

fn ruling(action: Action, tokens: &[Token], line: &Line) -> Ruling {
    let message = tokens.iter().rfind(|token| matches!(token, Token::Quoted(_)));
    let message = message.map(|token| token.text().to_owned()).filter(|text| !text.is_empty());
    Ruling { action, message, source: line.source.clone() }
}

fn reference(line: &Line) -> Reference {
    Reference { name: line.value().to_owned(), source: line.source.clone() }
}
