use chainward_engine::{Action, Verdict};
use serde_json::{Map, Value, json};

/// Opens every refusal of a stop, so that we know it when a client sends it back as a prompt.
pub(crate) const SIGNATURE: &str = "chainward: ";

/// How one event of one client can be answered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Channel {
    pub refusal: Refusal,
    pub context: Context,
}

/// The shape of a refusal.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    /// `permissionDecision`, which alone can also ask.
    Permission,
    /// `decision` with this word, and `reason`.
    Decision(&'static str),
    /// The same, with a reason that begins with the [`SIGNATURE`].
    Signed(&'static str),
    /// There is nothing to refuse, or refusing would hide a tool's output: it is said as context.
    Impossible,
}

/// Who can be given the message of a verdict that lets things go on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Context {
    Agent,
    /// The client has no way to the agent here, and the message should not be lost.
    Person,
    Nobody,
}

impl Channel {
    pub const fn new(refusal: Refusal, context: Context) -> Self {
        Self { refusal, context }
    }

    /// The keys of the reply. Codex runs the tool if there is one too many, or a reason is empty.
    pub fn word(self, event: &str, verdict: &Verdict, can_ask: bool) -> Map<String, Value> {
        let message = verdict.message.as_deref().filter(|text| !text.trim().is_empty());
        let reason = message.unwrap_or("chainward: a rule refuses this.");
        let mut notice = verdict.notice.as_deref();
        let mut reply = match (verdict.action >= Action::Ask, self.refusal) {
            (true, Refusal::Permission) => {
                let asks = verdict.action == Action::Ask && can_ask;
                json!({"hookSpecificOutput": {
                    "hookEventName": event,
                    "permissionDecision": if asks { "ask" } else { "deny" },
                    "permissionDecisionReason": reason,
                }})
            }
            (true, Refusal::Signed(word)) if !reason.starts_with(SIGNATURE) => {
                json!({"decision": word, "reason": format!("{SIGNATURE}{reason}")})
            }
            (true, Refusal::Decision(word) | Refusal::Signed(word)) => {
                json!({"decision": word, "reason": reason})
            }
            _ => match (message, self.context) {
                (Some(text), Context::Agent) => json!({"hookSpecificOutput": {
                    "hookEventName": event,
                    "additionalContext": text,
                }}),
                (_, Context::Person) => {
                    notice = notice.or(message);
                    Value::Null
                }
                _ => Value::Null,
            },
        };
        if let Some(notice) = notice {
            reply["systemMessage"] = notice.into();
        }
        match reply {
            Value::Object(keys) => keys,
            _ => Map::new(),
        }
    }
}
