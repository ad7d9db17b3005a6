//! Bash text as a small tree. The parser's own types end here.

mod parser;
mod statements;
mod words;

use std::rc::Rc;

use crate::Unknown;

/// The time that one word takes grows faster than the number of its substitutions.
const MAX_SUBSTITUTIONS: usize = 4096;

pub(crate) type Block = Vec<Statement>;

#[derive(Debug)]
pub(crate) struct Statement {
    pub node: Node,
    pub redirects: Vec<Redirect>,
    pub background: bool,
}

#[derive(Debug)]
pub(crate) enum Node {
    Simple {
        assignments: Vec<Assignment>,
        words: Vec<Parts>,
    },
    /// `export`, `local` and their like, whose operands are assignments.
    Declare {
        builtin: String,
        words: Vec<Parts>,
        assignments: Vec<Assignment>,
    },
    Pipeline(Block),
    /// Statements joined by `&&` or `||`; each comes with the operator before it.
    Chain(Vec<(Link, Statement)>),
    Group(Block),
    Subshell(Block),
    /// Blocks of which any may run, or none: the arms of an `if` or `case`, a loop's body.
    Branches {
        head: Block,
        arms: Vec<Block>,
        exhaustive: bool,
        switch: Option<Switch>,
    },
    For {
        variable: String,
        items: Vec<Parts>,
        body: Block,
    },
    /// Words that are expanded and then only compared, as in `[[ ]]`.
    Test(Vec<Parts>),
    Function {
        name: String,
        body: Rc<Statement>,
    },
    Unknown(Unknown),
}

/// What `case $variable in` compares.
#[derive(Debug)]
pub(crate) struct Switch {
    pub variable: String,
    /// For each arm, the names that lead to it, unless it has a pattern among them.
    pub labels: Vec<Option<Vec<String>>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Link {
    And,
    Or,
}

#[derive(Debug)]
pub(crate) struct Assignment {
    pub name: String,
    pub words: Vec<Parts>,
    pub array: bool,
    pub append: bool,
}

#[derive(Debug)]
pub(crate) enum Redirect {
    Output {
        to: Parts,
        append: bool,
        stdout: bool,
    },
    Input(Parts),
    /// A here-document or here-string.
    Text(Parts),
}

/// One word before expansion.
pub(crate) type Parts = Vec<Part>;

#[derive(Debug, Clone)]
pub(crate) enum Part {
    /// Unquoted text: braces, globs and `~` are live.
    Bare(String),
    Quoted(String),
    Expansion {
        written: String,
        quoted: bool,
        kind: Expansion,
    },
}

#[derive(Debug, Clone)]
pub(crate) enum Expansion {
    /// `$name`, or `${name` with an operator such as `:-` or `%` and its operand.
    Variable {
        name: String,
        operator: &'static str,
        operand: Parts,
    },
    /// `$(script)` or backticks.
    Command(String),
    /// `<(script)` or `>(script)`.
    Process(String),
    /// A value that is not followed, though the words inside it may run commands.
    Other(Parts),
    Unknown(Unknown),
}

impl From<Node> for Statement {
    fn from(node: Node) -> Self {
        Self { node, redirects: Vec::new(), background: false }
    }
}

/// Parses `source`. After a syntax error the block holds what could be read, then the error.
pub(crate) fn parse(source: &str) -> Block {
    if parser::nests_too_deep(source) {
        return vec![Node::Unknown(Unknown::TooDeep).into()];
    }
    if source.matches("$(").count() > MAX_SUBSTITUTIONS {
        return vec![Node::Unknown(Unknown::TooLarge).into()];
    }
    let parsed = parser::script(source);
    let mut block = statements::block(&parsed.file.body, source);
    if parsed.is_err() {
        let error = parsed.strict_error().to_string();
        let nested = error.contains("too deep") || error.contains("nesting");
        let unknown = if nested { Unknown::TooDeep } else { Unknown::Syntax(error) };
        block.push(Node::Unknown(unknown).into());
    }
    block
}
