//! Templates: pipe and exec rules that several rules share.

use std::collections::{BTreeMap, HashSet};

use chainward_engine::{Problem, Source};

use super::line::{Line, Token};
use super::{Blocks, Reference, Rule};
use crate::report::Report;

/// How many templates one rule may reach through `next:` and `extends:`.
const LONGEST_CHAIN: usize = 64;

#[derive(Default)]
pub(super) struct Templates(BTreeMap<String, (Blocks, Source)>);

impl Templates {
    /// Of two files that define one name, the earlier serves both.
    pub fn define(&mut self, header: &Line, blocks: Blocks, report: &Report) {
        let source = &header.source;
        let Some(name) = header.tokens.get(1).and_then(Token::word) else {
            return report.add(Problem::error(source, "this template has no name"));
        };
        let (_, first) = self.0.entry(name.to_owned()).or_insert_with(|| (blocks, source.clone()));
        if first.file != source.file {
            let message = format!("this template does nothing: the `{name}` at {first} is in use");
            report.add_flaw(Problem::warning(source, message));
        } else if first != source {
            report.add(Problem::error(source, format!("a second template named `{name}`")));
        }
    }

    /// Reports unknown names and circles, and templates that none of `used` leads to.
    pub fn check<'a>(&'a self, used: impl Iterator<Item = &'a Reference>, report: &Report) {
        let used: Vec<_> = used.collect();
        let inner = self.0.values().flat_map(|(it, _)| [&it.extends, &it.next]).flatten();
        let known: Vec<_> = self.0.keys().map(String::as_str).take(1000).collect();
        let mut named = HashSet::new();
        for Reference { name, source } in used.into_iter().chain(inner) {
            if named.insert(name) && !self.0.contains_key(name) {
                report.add(Problem::unknown(source, "template", name, &known));
            }
        }
        for (name, (_, source)) in &self.0 {
            if self.chain(name).len() > LONGEST_CHAIN {
                let message = format!("the template `{name}` leads in a circle");
                let help =
                    format!("`next:` and `extends:` may reach up to {LONGEST_CHAIN} templates");
                report.add(Problem::error(source, message).help(help));
            } else if !named.contains(name) {
                report.add_flaw(Problem::warning(
                    source,
                    format!("nothing uses the template `{name}`"),
                ));
            }
        }
    }

    /// The rules of one block of `rule`, then of its templates. The last for a program wins.
    pub fn rules<'a>(&'a self, rule: &'a Rule, block: fn(&Blocks) -> &Vec<Rule>) -> Vec<&'a Rule> {
        let shared = rule.blocks.next.iter().flat_map(|next| self.chain(&next.name));
        [&rule.blocks].into_iter().chain(shared).flat_map(block).collect()
    }

    /// Each template after those that it extends, then the same for its `next:`.
    fn chain(&self, name: &str) -> Vec<&Blocks> {
        let find = |name: &str| self.0.get(name).map(|(blocks, _)| blocks);
        let mut chain = Vec::new();
        let mut next = find(name);
        while next.is_some() && chain.len() <= LONGEST_CHAIN {
            let lineage = std::iter::successors(next, |it| find(&it.extends.as_ref()?.name));
            let lineage: Vec<_> = lineage.take(LONGEST_CHAIN + 1).collect();
            next = lineage.iter().find_map(|it| it.next.as_ref()).and_then(|it| find(&it.name));
            chain.extend(lineage.into_iter().rev());
        }
        chain
    }
}
