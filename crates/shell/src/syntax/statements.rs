//! The parser's statements as our own.

use std::rc::Rc;

use shuck_ast as ast;

use super::words::{self, slice};
use super::{Assignment, Block, Expansion, Link, Node, Part, Parts, Redirect, Statement, Switch};
use crate::Unknown;

pub(super) fn block(statements: &ast::StmtSeq, source: &str) -> Block {
    statements.iter().map(|stmt| statement(stmt, source)).collect()
}

fn statement(stmt: &ast::Stmt, source: &str) -> Statement {
    let node = match &stmt.command {
        ast::Command::Simple(command) => {
            let name = (!slice(command.name.span, source).is_empty()).then_some(&command.name);
            simple(&command.assignments, all(name.into_iter().chain(&command.args), source), source)
        }
        ast::Command::Builtin(builtin) => jump(builtin, source),
        ast::Command::Decl(clause) => declaration(clause, source),
        ast::Command::Binary(binary) => chain(binary, source),
        ast::Command::Compound(command) => compound(command, source),
        ast::Command::Function(function) => Node::Function {
            name: function.static_names().next().map(ToString::to_string).unwrap_or_default(),
            body: Rc::new(statement(&function.body, source)),
        },
        ast::Command::AnonymousFunction(_) => not_bash(),
    };
    Statement {
        node,
        redirects: stmt.redirects.iter().filter_map(|r| redirect(r, source)).collect(),
        background: matches!(stmt.terminator, Some(ast::StmtTerminator::Background(_))),
    }
}

fn not_bash() -> Node {
    Node::Unknown(Unknown::Syntax("this is zsh syntax".to_owned()))
}

fn all<'a>(list: impl IntoIterator<Item = &'a ast::Word>, source: &str) -> Vec<Parts> {
    list.into_iter().map(|word| words::word(word, source)).collect()
}

fn simple(assignments: &[ast::Assignment], words: Vec<Parts>, source: &str) -> Node {
    Node::Simple { assignments: assignments.iter().map(|a| assignment(a, source)).collect(), words }
}

fn jump(builtin: &ast::BuiltinCommand, source: &str) -> Node {
    let (name, first, rest, assignments) = match builtin {
        ast::BuiltinCommand::Break(c) => ("break", &c.depth, &c.extra_args, &c.assignments),
        ast::BuiltinCommand::Continue(c) => ("continue", &c.depth, &c.extra_args, &c.assignments),
        ast::BuiltinCommand::Return(c) => ("return", &c.code, &c.extra_args, &c.assignments),
        ast::BuiltinCommand::Exit(c) => ("exit", &c.code, &c.extra_args, &c.assignments),
    };
    let mut words = vec![vec![Part::Bare(name.to_owned())]];
    words.extend(all(first.iter().chain(rest), source));
    simple(assignments, words, source)
}

fn declaration(clause: &ast::DeclClause, source: &str) -> Node {
    let mut assignments: Vec<_> =
        clause.assignments.iter().map(|a| assignment(a, source)).collect();
    let mut words = Vec::new();
    for operand in &clause.operands {
        match operand {
            ast::DeclOperand::Assignment(a) => assignments.push(assignment(a, source)),
            ast::DeclOperand::Name(name) => words.push(words::text(slice(name.span, source), 0)),
            ast::DeclOperand::Flag(word) | ast::DeclOperand::Dynamic(word) => {
                words.push(words::word(word, source));
            }
        }
    }
    Node::Declare { builtin: clause.variant.to_string(), words, assignments }
}

fn assignment(assignment: &ast::Assignment, source: &str) -> Assignment {
    let (mut words, array) = match &assignment.value {
        ast::AssignmentValue::Scalar(word) => (all([word], source), false),
        ast::AssignmentValue::Compound(array) => {
            (all(array.elements.iter().map(|element| &element.value().word), source), true)
        }
    };
    // Setting one element leaves the array as a whole unknown.
    if let Some(subscript) = &assignment.target.subscript {
        words.insert(0, vec![words::other(subscript.syntax_text(source), 0)]);
    }
    Assignment { name: assignment.target.name.to_string(), words, array, append: assignment.append }
}

/// Flattens the left-nested operators of one kind, which may run to a thousand.
fn chain(mut binary: &ast::BinaryCommand, source: &str) -> Node {
    let is_pipe = |op| matches!(op, ast::BinaryOp::Pipe | ast::BinaryOp::PipeAll);
    let mut links = Vec::new();
    loop {
        let link = if binary.op == ast::BinaryOp::Or { Link::Or } else { Link::And };
        links.push((link, statement(&binary.right, source)));
        match &binary.left.command {
            ast::Command::Binary(left)
                if is_pipe(left.op) == is_pipe(binary.op) && binary.left.redirects.is_empty() =>
            {
                binary = left;
            }
            _ => break,
        }
    }
    links.push((Link::And, statement(&binary.left, source)));
    links.reverse();
    if is_pipe(binary.op) {
        Node::Pipeline(links.into_iter().map(|(_, stage)| stage).collect())
    } else {
        Node::Chain(links)
    }
}

fn compound(command: &ast::CompoundCommand, source: &str) -> Node {
    use ast::CompoundCommand as C;
    let block = |statements| block(statements, source);
    let maybe = |head, body| Node::Branches {
        head,
        arms: vec![block(body)],
        exhaustive: false,
        switch: None,
    };
    let arithmetic = |span| Node::Test(vec![vec![words::other(slice(span, source), 0)]]);
    match command {
        C::If(command) => {
            let mut head = block(&command.condition);
            let mut arms = vec![block(&command.then_branch)];
            for (condition, arm) in &command.elif_branches {
                head.extend(block(condition));
                arms.push(block(arm));
            }
            arms.extend(command.else_branch.as_ref().map(block));
            Node::Branches { head, arms, exhaustive: command.else_branch.is_some(), switch: None }
        }
        C::Case(command) => {
            let patterns = command.cases.iter().flat_map(|case| &case.patterns);
            let exhaustive = patterns.clone().any(|pattern| slice(pattern.span, source) == "*");
            let mut compared = all([&command.word], source);
            let switch = switch(command, &compared[0], source);
            compared.extend(patterns.map(|pattern| words::text(slice(pattern.span, source), 0)));
            let arms = command.cases.iter().map(|case| block(&case.body)).collect();
            Node::Branches { head: vec![Node::Test(compared).into()], arms, exhaustive, switch }
        }
        C::For(command) => Node::For {
            variable: command.targets.first().map_or("", |t| slice(t.span, source)).to_owned(),
            items: match &command.words {
                Some(items) => all(items, source),
                None => vec![words::text("\"$@\"", 0)],
            },
            body: block(&command.body),
        },
        C::Select(command) => Node::For {
            variable: command.variable.to_string(),
            items: all(&command.words, source),
            body: block(&command.body),
        },
        C::ArithmeticFor(command) => {
            let header = command.left_paren_span.merge(command.right_paren_span);
            maybe(vec![arithmetic(header).into()], &command.body)
        }
        C::While(command) => maybe(block(&command.condition), &command.body),
        C::Until(command) => maybe(block(&command.condition), &command.body),
        C::Subshell(body) => Node::Subshell(block(body)),
        C::BraceGroup(body) => Node::Group(block(body)),
        C::Arithmetic(command) => arithmetic(command.span),
        C::Conditional(command) => Node::Test(compared(&command.expression, source)),
        C::Time(time) => Node::Group(time.command.iter().map(|s| statement(s, source)).collect()),
        C::Coproc(coproc) => {
            Node::Group(vec![Statement { background: true, ..statement(&coproc.body, source) }])
        }
        C::Repeat(_) | C::Foreach(_) | C::Always(_) => not_bash(),
    }
}

fn switch(case: &ast::CaseCommand, subject: &Parts, source: &str) -> Option<Switch> {
    let [Part::Expansion { kind: Expansion::Variable { name, operator: "", .. }, .. }] =
        &subject[..]
    else {
        return None;
    };
    let label = |pattern: &ast::Pattern| {
        let text = slice(pattern.span, source);
        text.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c)).then(|| text.to_owned())
    };
    let labels = case.cases.iter().map(|arm| arm.patterns.iter().map(label).collect()).collect();
    let falls_through = slice(case.span, source).contains(";&");
    (!falls_through).then(|| Switch { variable: name.clone(), labels })
}

fn compared(expression: &ast::ConditionalExpr, source: &str) -> Vec<Parts> {
    use ast::ConditionalExpr as E;
    let (mut pending, mut found) = (vec![expression], Vec::new());
    while let Some(expression) = pending.pop() {
        match expression {
            E::Binary(binary) => pending.extend([&*binary.right, &*binary.left]),
            E::Unary(unary) => pending.push(&unary.expr),
            E::Parenthesized(inner) => pending.push(&inner.expr),
            E::Word(word) | E::Regex(word) => found.push(words::word(word, source)),
            E::Pattern(_) | E::VarRef(_) => {
                found.push(words::text(slice(expression.span(), source), 0));
            }
        }
    }
    found
}

fn redirect(redirect: &ast::Redirect, source: &str) -> Option<Redirect> {
    use ast::RedirectKind as K;
    let mut target = match &redirect.target {
        ast::RedirectTarget::Word(word) => words::word(word, source),
        ast::RedirectTarget::Heredoc(doc) => {
            return Some(Redirect::Text(words::heredoc(doc, source)));
        }
    };
    let descriptor = match target.as_slice() {
        [Part::Bare(text)] => text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'),
        parts => matches!(parts, [Part::Expansion { .. }]),
    };
    let stdout = redirect.fd.unwrap_or(1) == 1 && redirect.fd_var.is_none();
    Some(match redirect.kind {
        K::DupOutput | K::DupInput if descriptor => return None,
        K::Output | K::Clobber | K::OutputBoth | K::DupOutput => {
            Redirect::Output { to: target, append: false, stdout }
        }
        K::Append => Redirect::Output { to: target, append: true, stdout },
        K::ReadWrite => Redirect::Output { to: target, append: true, stdout: false },
        K::Input | K::DupInput => Redirect::Input(target),
        K::HereString | K::HereDoc | K::HereDocStrip => {
            target.push(Part::Quoted("\n".to_owned()));
            Redirect::Text(target)
        }
    })
}
