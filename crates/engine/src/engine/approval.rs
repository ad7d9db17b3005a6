//! Requests to a person, and the codes that they answer with.

use xxhash_rust::xxh3::xxh3_64;

use super::Engine;
use crate::state::APPROVAL_LIFE;
use crate::{Call, Gap, Grant, Record, Request, RunEvent, run::AMBIENT};

/// No two of these look alike.
const CODE_ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 6;

impl Engine<'_> {
    /// Adds the way by approval to a gap that has one.
    pub(super) fn offer(&mut self, mut gap: Gap, run: Option<String>) -> Gap {
        if let Some((what, grant)) = gap.approval.take() {
            let code = self.request(what.clone(), grant, run);
            let ask = format!("ask the user to send `chainward approve {code}`");
            gap.next = if gap.next.is_empty() { ask } else { format!("{}, or {ask}", gap.next) };
            if gap.needs_person {
                self.verdict.tell_person(format!(
                    "chainward: to approve \"{what}\", send `chainward approve {code}`."
                ));
            }
        }
        gap
    }

    /// The code for a request. Asking again gives the same one.
    pub(super) fn request(&mut self, what: String, grant: Grant, run: Option<String>) -> String {
        let mut number = xxh3_64(format!("{grant:?} {run:?}").as_bytes());
        let mut next_character = || {
            let base = CODE_ALPHABET.len() as u64;
            let digit = usize::try_from(number % base).unwrap_or_default();
            number /= base;
            char::from(CODE_ALPHABET[digit])
        };
        let code: String = (0..CODE_LENGTH).map(|_| next_character()).collect();
        let request = Request { code: code.clone(), what, grant, run, approved: None };
        if !self.state.requests.contains(&request) {
            self.record(Record::Requested(request));
        }
        code
    }

    pub(super) fn request_call(&mut self, call: &Call, subject: &str) -> String {
        let what = format!("{} {subject}", call.tool).trim_end().to_owned();
        self.request(what, self.call_grant(call), self.own_run_id())
    }

    /// Uses up the approval of this very call, if there is one.
    pub(super) fn spend_approval(&mut self, call: &Call) -> bool {
        let (grant, now) = (self.call_grant(call), self.facts.now());
        let is_live =
            |request: &&Request| request.approved.is_some_and(|at| now <= at + APPROVAL_LIFE);
        let approved = self.state.requests.iter().filter(is_live).find(|it| it.grant == grant);
        let Some(code) = approved.map(|request| request.code.clone()) else { return false };
        self.record(Record::Spent(code));
        true
    }

    /// Carries out the request with this code, and gives what it was for.
    pub(super) fn grant(&mut self, code: &str) -> Option<Request> {
        let request =
            self.state.requests.iter().find(|it| it.code.eq_ignore_ascii_case(code))?.clone();
        match &request.grant {
            Grant::Call { .. } => self.record(Record::Approved(request.code.clone())),
            Grant::Failures(_) | Grant::Strays(_) => {
                self.record(Record::Granted(request.grant.clone()));
            }
            Grant::EditedTests(_) | Grant::Evidence(_) => {}
        }
        if !matches!(request.grant, Grant::Call { .. }) {
            self.record(Record::Spent(request.code.clone()));
        }
        let run = request.run.as_deref().unwrap_or(AMBIENT);
        if self.state.run(run).is_some_and(|run| !run.is_finished()) {
            self.record_run(run, RunEvent::Granted(request.grant.clone(), request.what.clone()));
        }
        Some(request)
    }

    fn call_grant(&self, call: &Call) -> Grant {
        Grant::Call { session: self.caller.session.clone(), digest: call.input_digest }
    }
}
