//! The three model APIs, as far as a scripted model needs them.

use serde_json::{Value, json};

use super::Kind;
use super::model::Call;

/// Whether a request is the agent's next move, rather than one for a title or the like.
pub fn offers_tools(request: &Value) -> bool {
    // For its newer models, Codex declares them in an input item.
    let mut holders = [request].into_iter().chain(items(&request["input"]));
    holders.any(|holder| items(&holder["tools"]).next().is_some())
}

/// All the text that the client added to the conversation since the model last spoke.
pub fn news(kind: Kind, request: &Value) -> String {
    let history = match kind {
        Kind::Claude => &request["messages"],
        Kind::Codex => &request["input"],
        Kind::Gemini => &request["contents"],
    };
    let from_model = |item: &&Value| {
        matches!(item["role"].as_str(), Some("assistant" | "model"))
            || item["type"].as_str().is_some_and(|kind| kind.ends_with("_call"))
    };
    let mut news: Vec<_> = items(history).rev().take_while(|item| !from_model(item)).collect();
    news.reverse();
    news.into_iter().flat_map(texts).collect::<Vec<_>>().join("\n")
}

/// The event stream of a reply that makes these calls, or with none, ends the turn.
pub fn stream(kind: Kind, turn: usize, calls: &[Call]) -> String {
    let calls: Vec<_> =
        (0..).zip(calls).map(|(n, call)| (format!("call_{turn}_{n}"), call)).collect();
    let events = match kind {
        Kind::Claude => messages(turn, &calls),
        Kind::Codex => responses(turn, &calls),
        Kind::Gemini => generate_content(&calls),
    };
    let frame = |event: &Value| match event["type"].as_str() {
        Some(name) => format!("event: {name}\ndata: {event}\n\n"),
        None => format!("data: {event}\n\n"),
    };
    events.iter().map(frame).collect()
}

fn messages(turn: usize, calls: &[(String, &Call)]) -> Vec<Value> {
    let usage = json!({"input_tokens": 10, "output_tokens": 10});
    let mut events = vec![json!({"type": "message_start", "message": {
        "id": format!("msg_{turn}"), "type": "message", "role": "assistant", "model": "mock",
        "content": [], "usage": usage,
    }})];
    let blocks = calls.iter().map(|(id, call)| {
        (
            json!({"type": "tool_use", "id": id, "name": call.tool, "input": {}}),
            json!({"type": "input_json_delta", "partial_json": call.input.to_string()}),
        )
    });
    let text = (
        json!({"type": "text", "text": ""}),
        json!({"type": "text_delta", "text": "<summary>done</summary>"}),
    );
    for (index, (block, delta)) in blocks.chain(calls.is_empty().then_some(text)).enumerate() {
        events.extend([
            json!({"type": "content_block_start", "index": index, "content_block": block}),
            json!({"type": "content_block_delta", "index": index, "delta": delta}),
            json!({"type": "content_block_stop", "index": index}),
        ]);
    }
    let reason = if calls.is_empty() { "end_turn" } else { "tool_use" };
    events.push(json!({"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}));
    events.push(json!({"type": "message_stop"}));
    events
}

fn responses(turn: usize, calls: &[(String, &Call)]) -> Vec<Value> {
    // Codex's default model calls its tools from a script.
    let scripts = calls.iter().map(|(id, call)| {
        let script = format!("text(await tools.{}({}))", call.tool, call.input);
        json!({"type": "custom_tool_call", "call_id": id, "name": "exec", "input": script})
    });
    let text = json!({"type": "message", "id": format!("msg_{turn}"), "role": "assistant",
        "content": [{"type": "output_text", "text": "done"}]});
    let id = format!("resp_{turn}");
    let usage = json!({"input_tokens": 10, "output_tokens": 10, "total_tokens": 20});
    let mut events = vec![json!({"type": "response.created", "response": {"id": id}})];
    for item in scripts.chain(calls.is_empty().then_some(text)) {
        events.push(json!({"type": "response.output_item.done", "item": item}));
    }
    events.push(json!({"type": "response.completed", "response": {"id": id, "usage": usage}}));
    events
}

fn generate_content(calls: &[(String, &Call)]) -> Vec<Value> {
    let parts: Vec<_> = (calls.iter())
        .map(
            |(id, call)| json!({"functionCall": {"id": id, "name": call.tool, "args": call.input}}),
        )
        .chain(calls.is_empty().then(|| json!({"text": "done"})))
        .collect();
    vec![json!({
        "candidates": [{"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 10, "totalTokenCount": 20},
    })]
}

fn items(list: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn texts(value: &Value) -> Vec<&str> {
    let keys = ["content", "parts", "functionResponse", "response", "output", "error", "text"];
    match value {
        Value::String(text) => vec![text],
        Value::Array(list) => list.iter().flat_map(texts).collect(),
        Value::Object(_) => keys.iter().flat_map(|key| texts(&value[key])).collect(),
        _ => Vec::new(),
    }
}
