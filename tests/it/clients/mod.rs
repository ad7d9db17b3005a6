//! Stories played in the real agents, offline, against a scripted model.
//!
//! ```ignore
//! stories!(a_gate_refuses: Claude, Codex, Gemini);
//! fn a_gate_refuses(kind: Kind) {
//!     let repo = Repo::new().config("gates: [{run: make deploy}]").commit();
//!     Client::set_up(kind, &repo).prompt("go", &[shell("make deploy").refused("deploy"), stop()]);
//! }
//! ```

/// Declares one test of a story for each of these agents.
macro_rules! stories {
    ($story:ident: $($kind:ident),+) => {
        #[allow(non_snake_case)]
        mod $story {
            use crate::clients::rig::{Kind, isolated};
            $(
                #[test]
                #[ignore = "needs the real agents: see .ci/install-clients"]
                fn $kind() {
                    isolated(|| super::$story(Kind::$kind));
                }
            )+
        }
    };
}

mod bug_fix;
mod gates;
mod generated_skill;
mod mcp;
mod rig;
mod setup;
