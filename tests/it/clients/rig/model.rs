use std::thread;

use serde_json::Value;
use tiny_http::{Header, Response, Server};

use super::{Kind, api};

/// A use of one of the client's tools.
pub struct Call {
    pub tool: String,
    pub input: Value,
}

/// A model server on loopback that replies from a script.
pub struct Model {
    kind: Kind,
    server: Server,
    requests: usize,
}

impl Model {
    pub fn new(kind: Kind) -> Self {
        Self { kind, server: Server::http("127.0.0.1:0").unwrap(), requests: 0 }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    /// Gives these replies in order while `client` runs, and ends the turn once they are used up.
    ///
    /// Returns what was new in each request: first the prompt, then the answer to each reply.
    pub fn serve<T: Send>(
        &mut self,
        replies: &[Vec<Call>],
        client: impl FnOnce() -> T + Send,
    ) -> (Vec<String>, T) {
        let mut heard = Vec::new();
        thread::scope(|scope| {
            let client = scope.spawn(|| {
                let result = client();
                self.server.unblock();
                result
            });
            for mut request in self.server.incoming_requests() {
                let path = request.url().split('?').next().unwrap();
                if !["/messages", "/responses", ":streamGenerateContent"]
                    .iter()
                    .any(|end| path.ends_with(end))
                {
                    request.respond(Response::empty(404)).ok();
                    continue;
                }
                let body: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
                let mut calls = &[][..];
                if api::offers_tools(&body) {
                    calls = replies.get(heard.len()).map_or(calls, Vec::as_slice);
                    heard.push(api::news(self.kind, &body));
                }
                self.requests += 1;
                let events: Header = "Content-Type: text/event-stream".parse().unwrap();
                let stream = Response::from_string(api::stream(self.kind, self.requests, calls));
                // The client may have hung up on a request that it no longer needs.
                request.respond(stream.with_header(events)).ok();
            }
            (heard, client.join().unwrap())
        })
    }
}
