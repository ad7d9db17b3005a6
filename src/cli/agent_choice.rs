use chainward_agents::Setup;
use chainward_engine::Agent;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The `--agent` option of the commands that deal with the agents' settings.
#[derive(clap::Args)]
pub struct AgentChoice {
    /// Only this agent; may be repeated
    #[arg(long = "agent", value_name = "AGENT", value_delimiter = ',', value_parser = names())]
    named: Vec<String>,
}

impl AgentChoice {
    /// The agents that were named, or with none, those that `by_default` picks.
    pub fn or(&self, by_default: impl Fn(Agent) -> bool) -> Vec<Agent> {
        let is_named = |agent| self.named.iter().any(|name| name == Setup::name(agent));
        let chosen = |agent: &Agent| {
            if self.named.is_empty() { by_default(*agent) } else { is_named(*agent) }
        };
        Setup::AGENTS.into_iter().filter(chosen).collect()
    }
}

fn names() -> impl TypedValueParser<Value = String> {
    PossibleValuesParser::new(Setup::AGENTS.map(Setup::name))
}
