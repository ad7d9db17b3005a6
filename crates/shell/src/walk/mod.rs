//! Follows a script as a shell would, tracking variables and the working directory.
//!
//! Each step returns what it would print, as a [`Word`], so that pipes, substitutions and redirects
//! know their content wherever the text gives it away.

mod braces;
mod builtins;
mod containers;
mod context;
mod expand;
mod flow;
mod history;
mod interpreters;
mod redirects;
mod run;
mod scope;
mod variables;
mod wrappers;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::context::Context;
use self::scope::Scope;
use crate::syntax::{self, Block, Node, Statement};
use crate::word::add_once;
use crate::{MAX_BYTES, MAX_NESTING, Place, Script, Unknown, Word};

/// The bytes that one analysis may parse and copy. Loops and variables can multiply a short text.
const BUDGET: usize = 24 * MAX_BYTES;

/// How many times, over all enclosing loops, a body is followed item by item.
const MAX_ROUNDS: usize = 256;

pub(crate) struct Walker<'a> {
    place: &'a Place<'a>,
    script: Script,
    scope: Scope,
    /// The content of files that the script itself has written.
    files: BTreeMap<String, Rc<Word>>,
    /// Where `mv` has taken files from and to.
    moves: Vec<(String, String)>,
    /// The worktrees that the script has added.
    worktrees: Vec<String>,
    /// The script may have made or tested a folder, or asked to stop at a failure.
    is_wary: bool,
    /// Bodies of functions that nothing has called yet.
    uncalled: Vec<Rc<Statement>>,
    /// The functions now running.
    calls: Vec<Rc<Statement>>,
    /// Scripts that run when the current shell exits.
    traps: Vec<Word>,
    /// The variables of the loops now running.
    counters: Vec<String>,
    depth: usize,
    rounds: usize,
    budget: usize,
}

impl<'a> Walker<'a> {
    pub fn new(place: &'a Place<'a>) -> Self {
        Self {
            place,
            script: Script::default(),
            scope: Scope { cwd: Some(place.cwd.to_owned()), ..Scope::default() },
            files: BTreeMap::new(),
            moves: Vec::new(),
            worktrees: Vec::new(),
            is_wary: false,
            uncalled: Vec::new(),
            calls: Vec::new(),
            traps: Vec::new(),
            counters: Vec::new(),
            depth: 0,
            rounds: 1,
            budget: BUDGET,
        }
    }

    pub fn finish(mut self, text: &str) -> Script {
        let context = Context::default();
        self.block(&syntax::parse(text), &context);
        self.run_traps(0, &context);
        // A shell that stays open can call these later, out of our sight.
        while let Some(body) = self.uncalled.pop() {
            self.subshell(&context, |walker| walker.statement(&body, &context));
        }
        self.script
    }

    fn unknown(&mut self, why: Unknown) -> Word {
        if self.script.unknowns.len() < 16 && !self.script.unknowns.contains(&why) {
            self.script.unknowns.push(why);
        }
        Word::unknown("")
    }

    /// Takes `bytes` from the budget, and tells whether they were there.
    fn spend(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.saturating_sub(bytes);
        if self.budget == 0 {
            self.unknown(Unknown::TooLarge);
        }
        self.budget > 0
    }

    fn nested(&mut self, step: impl FnOnce(&mut Self) -> Word) -> Word {
        if self.depth == MAX_NESTING {
            return self.unknown(Unknown::TooDeep);
        }
        self.depth += 1;
        let output = step(self);
        self.depth -= 1;
        output
    }

    /// Runs `step` on a copy of the shell's state.
    fn subshell(&mut self, context: &Context, step: impl FnOnce(&mut Self) -> Word) -> Word {
        let (scope, traps) = (self.scope.clone(), self.traps.len());
        let output = step(self);
        self.run_traps(traps, context);
        self.scope = scope;
        output
    }

    fn run_traps(&mut self, from: usize, context: &Context) {
        while self.traps.len() > from {
            let script = self.traps.pop().unwrap_or_default();
            self.source(&script.text, &context.under("trap"));
        }
    }

    /// Parses and follows `text` in the current shell.
    fn source(&mut self, text: &str, context: &Context) -> Word {
        // Parsing costs far more than copying.
        if !self.spend(4 * text.len()) {
            return Word::unknown("");
        }
        self.nested(|walker| walker.block(&syntax::parse(text), context))
    }

    fn block(&mut self, block: &Block, context: &Context) -> Word {
        let mut output = Word::default();
        for statement in block {
            output.push(&self.statement(statement, context));
        }
        output
    }

    fn statement(&mut self, statement: &Statement, context: &Context) -> Word {
        if !self.spend(64 + self.scope.weight() + 16 * context.piped_from.len()) {
            return Word::unknown("");
        }
        if statement.background {
            let context = Context { background: true, ..context.clone() };
            self.subshell(&context, |walker| walker.redirected(statement, &context))
        } else {
            self.redirected(statement, context)
        }
    }

    fn node(&mut self, node: &Node, context: &Context) -> Word {
        match node {
            Node::Simple { assignments, words } => self.simple(assignments, words, context),
            Node::Declare { builtin, words, assignments } => {
                self.declare(builtin, words, assignments, context)
            }
            Node::Pipeline(stages) => self.pipeline(stages, context),
            Node::Chain(links) => self.chain(links, context),
            Node::Group(body) => self.nested(|walker| walker.block(body, context)),
            Node::Subshell(body) => {
                self.nested(|walker| walker.subshell(context, |walker| walker.block(body, context)))
            }
            Node::Branches { head, arms, exhaustive, switch } => self.nested(|walker| {
                walker.branches(head, arms, *exhaustive, switch.as_ref(), context)
            }),
            Node::For { variable, items, body } => {
                self.nested(|walker| walker.for_each(variable, items, body, context))
            }
            Node::Test(words) => {
                self.is_wary = true;
                for word in words {
                    self.expand_whole(word, context);
                }
                Word::default()
            }
            Node::Function { name, body } => {
                Rc::make_mut(&mut self.scope.functions).insert(name.clone(), Rc::clone(body));
                self.uncalled.push(Rc::clone(body));
                Word::default()
            }
            Node::Unknown(why) => self.unknown(why.clone()),
        }
    }

    fn pipeline(&mut self, stages: &Block, outer: &Context) -> Word {
        let mut context = outer.clone();
        let mut output = Word::default();
        for (index, stage) in stages.iter().enumerate() {
            if index > 0 {
                output.credit(&context.piped_from);
                context.input = Some(Rc::new(output));
            }
            context.diverted = outer.diverted || index + 1 < stages.len();
            let first = self.script.commands.len();
            output = self.subshell(&context, |walker| walker.statement(stage, &context));
            for command in self.script.commands[first..].iter().take(MAX_ROUNDS) {
                if command.captured == outer.captured {
                    add_once(&mut context.piped_from, &command.program);
                }
            }
            if context.first_stage == 0 {
                context.first_stage = context.piped_from.len();
            }
        }
        output
    }
}
