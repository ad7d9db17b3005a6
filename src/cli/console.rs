use std::cell::RefCell;
use std::io::{self, Write};

use serde_json::json;

/// Where a command's output goes: the standard streams, or a buffer for a chat message's reply.
pub struct Console {
    captured: Option<RefCell<String>>,
    failure: RefCell<Option<io::Error>>,
}

impl Console {
    /// Standard output and error, in colour where they are terminals that want it.
    pub fn standard() -> Self {
        Self { captured: None, failure: RefCell::default() }
    }

    /// Keeps both streams as one plain text, for [`Self::into_text`].
    pub fn capturing() -> Self {
        Self { captured: Some(RefCell::default()), ..Self::standard() }
    }

    /// What was captured.
    pub fn into_text(self) -> String {
        anstream::adapter::strip_str(&self.captured.unwrap_or_default().into_inner()).to_string()
    }

    pub(super) fn write_out(&self, text: &str) {
        self.write(anstream::stdout(), text);
    }

    /// For text with no colours in it, which need not be searched for them.
    pub(super) fn write_json(&self, lines: &str) {
        self.write(io::stdout(), lines);
    }

    pub(super) fn write_err(&self, text: &str) {
        self.write(anstream::stderr(), text);
    }

    pub(super) fn write_json_error(&self, cause: &str) {
        self.write_out(&format!("{}\n", json!({"error": cause})));
    }

    /// Fails if output was lost, unless that was because its reader had seen enough.
    pub(super) fn finish(&self) -> io::Result<()> {
        self.failure.take().filter(|it| it.kind() != io::ErrorKind::BrokenPipe).map_or(Ok(()), Err)
    }

    fn write(&self, mut stream: impl Write, text: &str) {
        if let Some(captured) = &self.captured {
            captured.borrow_mut().push_str(text);
        } else if let Err(error) = stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
            self.failure.borrow_mut().get_or_insert(error);
        }
    }
}
