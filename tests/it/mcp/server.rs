use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Act, Ran, Repo, Session};

/// `chainward mcp`, spoken to in lines of JSON-RPC.
pub struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
    pub greeting: Value,
}

impl Server {
    /// Started with no agent's variables, as from a person's terminal.
    pub fn start(repo: &Repo) -> Self {
        let mut command = repo.chainward(["mcp"]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut server = Self { process, replies, greeting: Value::Null };
        let client = json!({"name": "test", "version": "1"});
        let hello =
            json!({"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": client});
        server.greeting = server.request("initialize", &hello)["result"].take();
        server.send(r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        server
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// The whole reply.
    pub fn request(&mut self, method: &str, params: &Value) -> Value {
        self.send(
            &json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string(),
        );
        let lines = (&mut self.replies).lines();
        let mut replies = lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        replies.find(|reply| reply["id"] == 1).expect("the server has gone")
    }

    /// The JSON in a tool's result, or the text of its failure.
    pub fn call(&mut self, tool: &str, arguments: &Value) -> Result<Value, String> {
        let reply = self.request("tools/call", &json!({"name": tool, "arguments": arguments}));
        let text =
            reply["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{reply}"));
        if reply["result"]["isError"] == true {
            return Err(text.to_owned());
        }
        Ok(serde_json::from_str(text).unwrap())
    }

    /// The same between a session's hooks.
    pub fn call_in(&mut self, session: &Session, tool: &str, input: &Value) -> Value {
        let (name, mut result) = (&format!("mcp__chainward__{tool}"), Value::Null);
        let perform = || {
            result = self.call(tool, input).unwrap();
            Ran::default()
        };
        session.act(&Act::Tool { name, input: input.clone() }, perform).silent();
        result
    }

    /// The text of a resource, if there is one.
    pub fn read(&mut self, uri: &str) -> Option<String> {
        let reply = self.request("resources/read", &json!({"uri": uri}));
        reply["result"]["contents"][0]["text"].as_str().map(str::to_owned)
    }
}

impl Drop for Server {
    /// Waiting closes its input, which must end it.
    fn drop(&mut self) {
        let status = self.process.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}
