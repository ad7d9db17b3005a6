//! Control flow. Where the text does not decide which way is taken, each is followed.

use super::{Context, MAX_ROUNDS, Scope, Walker};
use crate::Word;
use crate::syntax::{Block, Link, Node, Part, Parts, Statement, Switch};

impl Walker<'_> {
    /// A command before `&&` is taken to succeed, as its author expects, unless it is a test.
    pub(super) fn chain(&mut self, links: &[(Link, Statement)], context: &Context) -> Word {
        let mut output = Word::default();
        let mut if_skipped: Option<Scope> = None;
        for (index, (link, statement)) in links.iter().enumerate() {
            let before = (*link == Link::Or).then(|| self.scope.clone());
            let earlier_cd = self.scope.unchecked_cd.clone();
            let printed = self.statement(statement, context);
            match before {
                None => output.push(&printed),
                Some(before) => {
                    self.scope.merge(&before);
                    if output.is_empty() && !printed.is_empty() {
                        output = Word::unknown("");
                    }
                }
            }
            // What follows is guarded only by the `cd` itself, or by a test.
            let guards = self.scope.unchecked_cd != earlier_cd || is_test(&statement.node);
            if guards && index + 1 < links.len() {
                self.scope.unchecked_cd = None;
            }
            if if_skipped.is_none() && is_test(&statement.node) {
                if_skipped = Some(self.scope.clone());
            }
        }
        if let Some(scope) = if_skipped {
            self.scope.merge(&scope);
        }
        output
    }

    pub(super) fn branches(
        &mut self,
        head: &Block,
        arms: &[Block],
        all: bool,
        switch: Option<&Switch>,
        context: &Context,
    ) -> Word {
        let mut silent = self.block(head, context).is_empty();
        self.scope.unchecked_cd = None;
        let start = self.scope.clone();
        let mut end = (!all).then(|| start.clone());
        for (index, arm) in arms.iter().enumerate() {
            self.scope = start.clone();
            silent &= match switch {
                Some(switch) => self.arm(switch, index, arm, context),
                None => self.block(arm, context),
            }
            .is_empty();
            end.get_or_insert_with(|| self.scope.clone()).merge(&self.scope);
        }
        self.scope = end.unwrap_or(start);
        if silent { Word::default() } else { Word::unknown("") }
    }

    /// In an arm of `case`, the variable is one of that arm's labels.
    fn arm(&mut self, switch: &Switch, index: usize, body: &Block, context: &Context) -> Word {
        let Switch { variable, labels } = switch;
        let before = self.scope.clone();
        // Any other value may be a default that the environment overrides.
        let value = self.variable(variable).filter(|_| self.counters.contains(variable));
        if let Some([value]) = value.as_deref().filter(|it| it.iter().all(|it| it.literal)) {
            let leads_here = |names: &Vec<String>| names.contains(&value.text);
            let is_taken_earlier = labels[..index].iter().flatten().any(leads_here);
            if is_taken_earlier || !labels[index].as_ref().is_none_or(leads_here) {
                return Word::default();
            }
            return self.block(body, context);
        }
        let Some(names) = &labels[index] else { return self.block(body, context) };
        self.scope.set_choices(variable, names);
        let narrowed = self.scope.variables.get(variable).cloned();
        let output = self.block(body, context);
        if self.scope.variables.get(variable) == narrowed.as_ref() {
            self.scope.restore(&before, [variable.as_str()].into_iter());
        }
        output
    }

    pub(super) fn for_each(
        &mut self,
        name: &str,
        items: &[Parts],
        body: &Block,
        context: &Context,
    ) -> Word {
        let mut items = self.expand_all(items, context);
        if items.is_empty() || items.len() * self.rounds > MAX_ROUNDS {
            items = vec![self.any_of(format!("${name}"), &items)];
        }
        let outer = self.rounds;
        self.rounds *= items.len();
        self.counters.push(name.to_owned());
        let mut output = Word::default();
        for item in items {
            self.scope.set(name, vec![item]);
            output.push(&self.block(body, context));
        }
        self.counters.pop();
        self.rounds = outer;
        output
    }
}

fn is_test(node: &Node) -> bool {
    match node {
        Node::Simple { words, .. } => matches!(
            words.first().map(Vec::as_slice),
            Some([Part::Bare(name)]) if matches!(name.as_str(), "[" | "test" | "false" | "grep")
        ),
        other => matches!(other, Node::Test(_)),
    }
}
