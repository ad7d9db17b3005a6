use super::TaskKind::{self, Bug, Content, Feature, NewProject, Refactor, Review};
use super::clause::{Clause, Form};
use super::cues::Cues;
use super::grammar::{
    AFTER_OBJECT, BACK_REFERENCES, DETERMINERS, HANDS_OFF, PEOPLE, PREDICATES, Verb,
};
use super::prompt::Prompt;
use super::topics::{
    AFTER_VERB, BACKGROUND, BEGINNINGS, BLEMISHES, CHANGES, CODE, CONTENT, FEATURE_LABELS,
    FEATURE_REQUESTS, MISDEEDS, NEEDS, NEWNESS, OCCASIONS, ODDITIES, PAPERWORK, PARTS, PRODUCT,
    PROJECT_LABELS, PROJECTS, PUBLICITY, REVIEW_REQUESTS, SMELLS, SYMPTOMS, VERDICTS,
    WHOLE_PROJECTS,
};
use super::word::{Word, is_unspaced};

/// A hint is enough for a suggestion.
pub(super) const HINT: f64 = 0.5;
/// A cue is enough to start a run.
pub(super) const CUE: f64 = 1.0;
/// An order in so many words outweighs whatever else is mentioned.
const OUTRIGHT: f64 = 3.0;
/// Two oddities make a suggestion, and three start a run.
const ODDITY: f64 = 0.375;
/// The most that a prompt scores when it may only be suggested.
const UNSURE: f64 = 0.75;

/// What speaks for one kind of task.
#[derive(Debug)]
pub(super) struct Votes {
    pub kind: TaskKind,
    pub score: f64,
    pub matched: Vec<String>,
}

/// The kind of task that a prompt most likely sets.
pub(super) fn classify(prompt: &Prompt) -> Option<Votes> {
    let mut tally = Tally { votes: Vec::new(), scale: 1.0, is_ordered: false };
    let is_fresh_start = prompt.clauses.iter().any(|clause| BEGINNINGS.occur_in(&clause.words));
    for clause in &prompt.clauses {
        tally.clause(clause, is_fresh_start);
    }
    if let Some(mark) = prompt.trace {
        tally.add(Bug, CUE, mark.trim_end_matches([':', ' ']).to_owned());
    }

    let mut best = tally.votes.into_iter().rev().max_by(|a, b| a.score.total_cmp(&b.score))?;
    if !tally.is_ordered && best.kind != Review {
        let has = |test: fn(&Clause) -> bool| prompt.clauses.iter().any(test);
        let asks_for_something_else =
            has(|it| matches!(it.form, Form::Question | Form::Order(Verb::Tell | Verb::Chore)));
        if has(|it| HANDS_OFF.occur_in(&it.words)) || (asks_for_something_else && best.score < CUE)
        {
            return None;
        } else if asks_for_something_else {
            best.score = UNSURE;
        }
    }
    (best.score >= HINT).then_some(best)
}

struct Tally {
    /// In the order of their first mention, which breaks ties.
    votes: Vec<Votes>,
    /// Whatever follows the first order counts for less.
    scale: f64,
    is_ordered: bool,
}

impl Tally {
    fn clause(&mut self, clause: &Clause, is_fresh_start: bool) {
        let words = &clause.words[..];
        let before = self.total();
        match clause.form {
            Form::Order(verb) => self.order(verb, clause, is_fresh_start),
            Form::Wish => {
                self.creation(clause, HINT, is_fresh_start);
                if self.total() > before {
                    self.first(Feature, HINT, Cues("need|want|like the|it * to, be * if"), words);
                }
            }
            Form::Statement => return self.statement(words),
            Form::Question if CHANGES.occur_in(words) && !words[0].text.starts_with("how") => {
                return self.first(Review, HINT, VERDICTS, words);
            }
            Form::Question | Form::Aside => return,
        }
        if self.total() - before >= CUE * self.scale {
            self.is_ordered = true;
            self.scale = 0.25;
        }
    }

    fn order(&mut self, verb: Verb, clause: &Clause, is_fresh_start: bool) {
        let words = &clause.words[..];
        let lead = &words[..clause.lead];
        let is_paperwork = ends_with(PAPERWORK, clause.object());
        match verb {
            Verb::Repair if names_blemish(clause) => self.vote(Refactor, OUTRIGHT, lead),
            Verb::Repair => self.vote(Bug, OUTRIGHT, lead),
            Verb::Tidy | Verb::Move | Verb::Adjust if Cues("to fix").occur_in(words) => {
                self.first(Bug, OUTRIGHT, Cues("to fix"), words);
            }
            Verb::Tidy => self.vote(Refactor, if is_paperwork { HINT } else { OUTRIGHT }, lead),
            Verb::Move if ends_with(CONTENT, words) && Cues("into").occur_in(words) => {
                self.first(Content, CUE, CONTENT, words);
            }
            Verb::Move | Verb::Adjust | Verb::Behave if is_paperwork => {}
            Verb::Move => {
                let names_code = CODE.occur_in(words) || words.iter().any(|word| word.is_code);
                // Taking something away changes behaviour, unless it is said to be unused.
                let takes_away = Cues("remove|delete|drop|strip").lead(lead).is_some();
                let weight = if names_code { CUE } else { HINT };
                self.vote(Refactor, if takes_away { weight / 4.0 } else { weight }, lead);
                self.first(Refactor, CUE, SMELLS, words);
            }
            Verb::Review => self.vote(Review, OUTRIGHT, lead),
            Verb::Look if REVIEW_REQUESTS.occur_in(words) => {
                self.first(Review, OUTRIGHT, REVIEW_REQUESTS, words);
            }
            Verb::Look => {
                let is_judged = CHANGES.occur_in(words) || VERDICTS.occur_in(words);
                self.first(Review, HINT, CHANGES, words);
                self.first(Review, HINT, VERDICTS, words);
                if lead[0].text == "do" {
                    self.first(Content, CUE, CONTENT, clause.object());
                } else if lead[0].text == "give" && !is_judged {
                    self.first(Feature, CUE, PRODUCT, words);
                } else if !is_judged {
                    self.first(Bug, CUE, SYMPTOMS, words);
                    self.first(Bug, HINT, Cues("why|investigate|cause"), words);
                }
            }
            Verb::Build | Verb::Found => self.creation(clause, CUE, is_fresh_start),
            Verb::Make => self.creation(clause, HINT, is_fresh_start),
            Verb::Promote => self.vote(Content, CUE, lead),
            Verb::Enable => self.vote(Feature, CUE + HINT, lead),
            Verb::Behave if words.len() > 2 && BACK_REFERENCES.lead(clause.object()).is_none() => {
                self.vote(Feature, HINT, lead);
                self.first(Feature, HINT, OCCASIONS, words);
            }
            Verb::Adjust => {
                self.first(Refactor, CUE, SMELLS, words);
                self.first(Bug, HINT, SYMPTOMS, words);
                self.first(Bug, HINT, Cues("stop|keep|prevent * from"), words);
                if CODE.all(words).count() >= 2 {
                    self.first(Refactor, HINT, Cues("to|into, instead of"), words);
                }
                self.first(Feature, CUE, Cues("to support|allow|accept, so * can"), words);
            }
            Verb::Tell if self.votes.iter().any(|votes| votes.kind == Review) => {
                self.first(Review, HINT, VERDICTS, words);
            }
            Verb::Tell
                if !Cues("review|pr comments|feedback").occur_in(words)
                    && CHANGES.occur_in(words) =>
            {
                self.first(Review, HINT, VERDICTS, words);
            }
            Verb::Behave | Verb::Tell | Verb::Chore => {}
        }
    }

    /// An order or a wish for something new, where the object tells what.
    fn creation(&mut self, clause: &Clause, weight: f64, is_fresh_start: bool) {
        let (words, object) = (&clause.words[..], clause.object());
        let lead = &words[..clause.lead];
        let adds_a_part = Cues("add|implement|introduce").lead(lead).is_some();
        let is_whole = !adds_a_part && {
            let is_new = is_fresh_start || NEWNESS.occur_in(object);
            let is_founded = clause.form == Form::Order(Verb::Found);
            let is_one_more = Cues("a|an").occur_in(object);
            (ends_with(PROJECTS, object) && (is_new || is_founded))
                || (ends_with(WHOLE_PROJECTS, object) && is_one_more)
                || (is_fresh_start && !ends_with(PARTS, object) && !CONTENT.occur_in(object))
        };
        let is_software = adds_a_part
            || (weight >= CUE && ends_with(PRODUCT, object) && !ends_with(CONTENT, object))
            || (ends_with(CODE, object) && !ends_with(CONTENT, object));
        let rest = &words[clause.lead..];
        let is_bare = rest.len() <= 2 && Cues("it|that|this|them").lead(rest).is_some()
            || (rest.is_empty() && !is_unspaced(&lead[0].text));
        if REVIEW_REQUESTS.occur_in(words) && !adds_a_part {
            self.first(Review, CUE, REVIEW_REQUESTS, words);
        } else if is_whole {
            self.vote(NewProject, OUTRIGHT, &words[..clause.lead + object.len()]);
        } else if !is_software && CONTENT.occur_in(object) {
            self.first(Content, OUTRIGHT, CONTENT, object);
        } else if Cues("draft|compose").lead(lead).is_some() && CONTENT.occur_in(words) {
            self.first(Content, CUE, CONTENT, words);
        } else if !is_software && PUBLICITY.occur_in(words) {
            self.first(Content, CUE, PUBLICITY, words);
        } else if weight < CUE && SMELLS.occur_in(words) {
            self.first(Refactor, CUE, SMELLS, words);
        } else if is_bare && lead[0].text != "implement" {
            // "Build it" leans on what was said before.
            self.vote(Feature, weight / 4.0, lead);
        } else if !ends_with(PAPERWORK, object) {
            // "Give me a tour" asks for words, where "we need an audit trail" asks for a thing.
            let is_thing = lead[0].text != "give"
                && Cues("a|an").occur_in(&words[..words.len().min(clause.lead + 1)]);
            let is_wished_for = is_thing && clause.form == Form::Wish && rest.len() > 3;
            let is_vague = weight < CUE
                && !is_wished_for
                && !PRODUCT.occur_in(words)
                && !Cues("make the|it|this|all, set up, would|itd be, love|like, should have")
                    .occur_in(words);
            self.vote(Feature, if is_vague { weight / 2.0 } else { weight }, lead);
            self.first(Feature, HINT, PRODUCT, words);
        }
    }

    fn statement(&mut self, words: &[Word]) {
        if FEATURE_LABELS.lead(words) == Some(words.len()) {
            return self.vote(Feature, OUTRIGHT, words);
        } else if PROJECT_LABELS.lead(words) == Some(words.len()) {
            return self.vote(NewProject, OUTRIGHT, words);
        }
        self.first(Bug, CUE, SYMPTOMS, words);
        self.first(Review, CUE, REVIEW_REQUESTS, words);
        self.first(Feature, CUE + HINT, FEATURE_REQUESTS, words);
        self.first(Refactor, HINT, SMELLS, words);
        let is_named = words.len() == 1 || PROJECTS.occur_in(words);
        self.first(NewProject, if is_named { CUE } else { HINT }, BEGINNINGS, words);
        self.first(Content, HINT / 2.0, PUBLICITY, words);
        if !PREDICATES.occur_in(words) {
            self.heading(words);
        }
        if [FEATURE_REQUESTS, SMELLS, BEGINNINGS].iter().any(|cues| cues.occur_in(words)) {
            return;
        }
        self.first(Feature, HINT, Cues("should also|now|automatically"), words);
        if NEEDS.occur_in(words) {
            return self.first(Feature, CUE, NEEDS, words);
        }
        // People seldom describe what their software does unless it is doing it wrong.
        if describes_behaviour(words) {
            self.add(Bug, HINT, "a description of behaviour".to_owned());
        }
        if words.len() > 2 {
            self.first(Bug, HINT, MISDEEDS, words);
        }
        for found in ODDITIES.all(words).take(3) {
            self.vote(Bug, ODDITY, &words[found]);
        }
    }

    /// A bare noun orders the thing that it names: "new settings page", "blog post on caching".
    fn heading(&mut self, words: &[Word]) {
        let noun = AFTER_OBJECT.cut(words);
        let is_new = Cues("new, a new").lead(noun).is_some();
        if ends_with(CONTENT, noun) && words.len() > 1 && DETERMINERS.lead(noun).is_none() {
            self.first(Content, CUE, CONTENT, noun);
        } else if is_new && ends_with(PROJECTS, noun) {
            self.vote(NewProject, CUE, noun);
        } else if is_new && ends_with(PRODUCT, noun) {
            self.vote(Feature, CUE, noun);
        } else {
            self.first(Content, HINT, CONTENT, noun);
        }
    }

    fn first(&mut self, kind: TaskKind, weight: f64, cues: Cues, words: &[Word]) {
        if let Some(found) = cues.find(words) {
            self.vote(kind, weight, &words[found]);
        }
    }

    fn vote(&mut self, kind: TaskKind, weight: f64, words: &[Word]) {
        let words: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
        self.add(kind, weight, words.join(" "));
    }

    /// A cue counts once, however often it is repeated.
    fn add(&mut self, kind: TaskKind, weight: f64, cue: String) {
        let score = weight * self.scale;
        match self.votes.iter_mut().find(|votes| votes.kind == kind) {
            Some(votes) if votes.matched.contains(&cue) => {}
            Some(votes) => {
                votes.score += score;
                votes.matched.push(cue);
            }
            None => self.votes.push(Votes { kind, score, matched: vec![cue] }),
        }
    }

    fn total(&self) -> f64 {
        self.votes.iter().map(|votes| votes.score).sum()
    }
}

/// Whether a statement says what software does, rather than what a person did or a thing is.
fn describes_behaviour(words: &[Word]) -> bool {
    // Either the verb ends in `s`, or its subject does.
    let has_verb = (0..words.len()).any(|at| {
        let text = &words[at].text;
        let ends_verb =
            |end: usize| AFTER_VERB.lead(words.get(end..).unwrap_or_default()).is_some();
        let has_ending = text.len() > 3 && text.ends_with('s') && !text.ends_with("ss");
        has_ending && ((at > 0 && ends_verb(at + 1)) || ends_verb(at + 2))
    });
    words.len() > 3
        && PEOPLE.lead(words).is_none()
        && !BACKGROUND.occur_in(&words[..words.len().min(7)])
        && (has_verb || MISDEEDS.occur_in(words) || (words.len() > 4 && ODDITIES.occur_in(words)))
}

/// "The lint errors in the parser" and "the typo in the docstring of `total`", but not "the lint command".
fn names_blemish(clause: &Clause) -> bool {
    let whole = Cues("of|for|on|above").cut(&clause.words);
    let ends = |words: &[Word]| {
        (0..words.len()).any(|at| BLEMISHES.lead(&words[at..]) == Some(words.len() - at))
    };
    (ends(clause.object()) || ends(whole)) && !Cues("and|bug|crash").occur_in(&clause.words)
}

/// In English the last noun says what a thing is: a "blog post editor" is an editor.
fn ends_with(cues: Cues, object: &[Word]) -> bool {
    let object = Cues("and|or|please").cut(object);
    (object.len().saturating_sub(3)..object.len())
        .any(|at| cues.lead(&object[at..]) == Some(object.len() - at))
}
