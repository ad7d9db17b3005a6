use super::cues::Cues;
use super::grammar::{
    AFTER_OBJECT, ASIDES, BACK_REFERENCES, DETERMINERS, FILLERS, JOINERS, OFTEN_MISTYPED, PEOPLE,
    PREDICATES, QUESTIONS, REQUESTS, SETTLED, VERBS, Verb, WISHES,
};
use super::topics::{CHORES, SYMPTOMS};
use super::word::Word;

/// A stretch of a sentence with one purpose.
#[derive(Debug)]
pub(super) struct Clause {
    pub form: Form,
    /// Its words, from the verb or the subject on.
    pub words: Vec<Word>,
    /// How many of them gave it its form.
    pub lead: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// "Fix the parser", "could you fix the parser?"
    Order(Verb),
    /// "We need a dark mode."
    Wish,
    /// "The parser crashes."
    Statement,
    /// "Why does it crash?"
    Question,
    /// "Thanks", "don't fix it", "I fixed it".
    Aside,
}

impl Clause {
    /// Adds the clauses of one sentence, which comes cut at its punctuation.
    pub fn read_sentence<'a>(
        pieces: impl Iterator<Item = &'a str>,
        is_asked: bool,
        clauses: &mut Vec<Self>,
    ) {
        let mut pieces = pieces.peekable();
        let mut before = None;
        let start = clauses.len();
        while let Some(piece) = pieces.next() {
            let mut words = Word::split(piece);
            words.iter_mut().for_each(correct);
            let mut rest = &words[..];
            while !rest.is_empty() {
                let is_joined = rest.len() < words.len();
                let part;
                (part, rest) = rest.split_at(next_order(rest));
                let mut clause = Self::new(part);
                let is_last = pieces.peek().is_none() && rest.is_empty();
                clause.form = match (before, clause.form) {
                    // In "how do I build and add a plugin?" the second verb gives no order.
                    (Some(form @ (Form::Question | Form::Aside)), _)
                        if is_joined && REQUESTS.find(part).is_none() =>
                    {
                        form
                    }
                    (Some(Form::Question | Form::Order(Verb::Tell)), Form::Statement) => {
                        Form::Question
                    }
                    // "It gives 4, which is wrong" asks nothing.
                    (Some(Form::Statement), Form::Question)
                        if !is_asked && Cues("which is|are|isnt|breaks").lead(part).is_some() =>
                    {
                        Form::Statement
                    }
                    (_, Form::Statement) if is_asked && is_last => Form::Question,
                    (_, form) => form,
                };
                if !clause.words.is_empty() {
                    before = Some(clause.form);
                    clauses.push(clause);
                }
            }
        }
        // "If the build fails, tell me" reports no failure.
        if let [condition, Self { form: Form::Order(_), .. }, ..] = &mut clauses[start..]
            && matches!(&*condition.words[0].text, "if" | "when" | "whenever")
        {
            condition.form = Form::Aside;
        }
    }

    fn new(mut words: &[Word]) -> Self {
        let mut is_requested = false;
        loop {
            let request = REQUESTS.lead(words).filter(|&length| Some(length) >= WISHES.lead(words));
            let filler = FILLERS.lead(words).filter(|_| ASIDES.lead(words).is_none());
            let Some(length) = request.or(filler) else { break };
            is_requested |= request.is_some();
            words = &words[length..];
        }
        let (form, lead) = form(words, is_requested);
        let mut clause = Self { form, words: words.to_vec(), lead };
        if clause.is_housekeeping() {
            clause.form = Form::Order(Verb::Chore);
        }
        clause
    }

    /// What the verb acts on, without what is said about it.
    pub fn object(&self) -> &[Word] {
        AFTER_OBJECT.cut(&self.words[self.lead..])
    }

    /// "Create a branch", "fix the merge conflicts", "start the server".
    fn is_housekeeping(&self) -> bool {
        use Verb::{Adjust, Build, Make, Move, Repair, Tidy};
        let object = JOINERS.cut(self.object());
        let Some(found) = CHORES.all(object).find(|found| found.end == object.len()) else {
            return false;
        };
        match self.form {
            Form::Order(Repair) => object[found.start].is_form_of("conflict"),
            Form::Order(Tidy) => object[found.start].text != "the",
            Form::Order(Move) if Cues("from * to").occur_in(&self.words) => false,
            Form::Order(Adjust | Build | Make | Move) | Form::Wish => true,
            _ => false,
        }
    }
}

/// The form of a clause, and how many of its words show it.
fn form(words: &[Word], is_requested: bool) -> (Form, usize) {
    let wish = WISHES.lead(words).filter(|_| !SETTLED.occur_in(words));
    let question = QUESTIONS.lead(words).filter(|&length| !is_requested && Some(length) > wish);
    let order = order(words).filter(|&(verb, length)| match verb {
        Verb::Tell => Some(length) >= wish,
        _ => true,
    });
    if let Some(length) = ASIDES.lead(words) {
        (Form::Aside, length)
    } else if let Some(length) = question {
        (Form::Question, length)
    } else if let Some((verb, length)) = order {
        (Form::Order(verb), length)
    } else if let Some(length) = wish {
        (Form::Wish, length)
    } else if SETTLED.occur_in(words) || (words.len() <= 4 && BACK_REFERENCES.lead(words).is_some())
    {
        (Form::Aside, 0)
    } else if starts_with_some_verb(words) {
        (Form::Order(Verb::Adjust), 1)
    } else {
        (Form::Statement, 0)
    }
}

/// A word that no list has is still an order in "carve this into pieces".
fn starts_with_some_verb(words: &[Word]) -> bool {
    let [first, rest @ ..] = words else { return false };
    let is_plain =
        !first.is_code && !["s", "ed", "ing", "ly"].iter().any(|it| first.text.ends_with(it));
    is_plain
        && DETERMINERS.lead(rest).is_some()
        && [DETERMINERS, AFTER_OBJECT, PEOPLE].iter().all(|cues| cues.lead(words).is_none())
        && !PREDICATES.occur_in(words)
        && !SYMPTOMS.occur_in(words)
}

fn correct(word: &mut Word) {
    if let Some(meant) = OFTEN_MISTYPED.phrases().find(|meant| word.is_slip_for(meant)) {
        *word = Word::new(meant, false);
    }
}

/// The verb that the words start with, unless it is a noun there.
fn order(words: &[Word]) -> Option<(Verb, usize)> {
    let verbs = VERBS.iter().filter_map(|(verb, cues)| Some((*verb, cues.lead(words)?)));
    let (verb, length) = verbs.rev().max_by_key(|&(_, length)| length)?;
    let after = &words[length..words.len().min(length + 4)];
    // "Add to cart is broken" has a subject all the same.
    let after = after.split_first().filter(|it| it.0.text == "to").map_or(after, |it| it.1);
    let is_subject = PREDICATES.occur_in(DETERMINERS.cut(AFTER_OBJECT.cut(after)));
    (!is_subject).then_some((verb, length))
}

/// Where a second order starts, as in "find the cause and fix it".
fn next_order(words: &[Word]) -> usize {
    let starts_order = |&at: &usize| {
        JOINERS.lead(&words[at..]).is_some() && {
            let rest = &words[at + 1..];
            let is_order = order(rest).is_some_and(|(verb, length)| {
                let is_plain = matches!(verb, Verb::Repair | Verb::Tidy | Verb::Build);
                is_plain || DETERMINERS.lead(&rest[length..]).is_some()
            });
            is_order || ASIDES.lead(rest).is_some()
        }
    };
    let first = (0..words.len())
        .find(|&at| FILLERS.lead(&words[at..]).is_none() && REQUESTS.lead(&words[at..]).is_none());
    (first.map_or(words.len(), |at| at + 2)..words.len()).find(starts_order).unwrap_or(words.len())
}
