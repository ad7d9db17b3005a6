use super::format::{self, FORMAT, Header, Transaction};
use super::head::Head;
use crate::StateError;

/// What is wrong with a journal after its last good line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It ends in something that was never a whole line, so nothing acknowledged is missing.
    Torn,
    /// The line with this number, or one after it, was written and has been changed since.
    Damaged(usize),
}

/// Shows `visit` each good transaction of a journal's text, with its sequence number.
pub(super) fn replay(
    path: &str,
    bytes: &[u8],
    mut visit: impl FnMut(u64, Transaction),
) -> Result<(Option<Head>, Option<Fault>), StateError> {
    let newer = |what: String| StateError::Newer { path: path.to_owned(), what };
    let mut lines = (1..).zip(bytes.split_inclusive(|byte| *byte == b'\n'));
    let Some((_, first)) = lines.next() else { return Ok((None, None)) };
    if let Some(format) = format::declared_format(first).filter(|format| *format > FORMAT) {
        return Err(newer(format!("format {format}, and this one reads {FORMAT}")));
    }
    let header = format::checked_sum(first, 0).zip(serde_json::from_slice::<Header>(first).ok());
    let Some((sum, header)) = header else { return Ok((None, Some(Fault::Damaged(1)))) };
    let mut head = Head::of_header(header, first, sum);

    while let Some((number, line)) = lines.next() {
        let Some(sum) = format::checked_sum(line, head.position.sum) else {
            let mut rest = std::iter::once(line).chain(lines.map(|(_, line)| line));
            let was_whole = rest.any(|line| format::stated_sum(line).is_some());
            return Ok((
                Some(head),
                Some(if was_whole { Fault::Damaged(number) } else { Fault::Torn }),
            ));
        };
        let transaction = serde_json::from_slice(line).map_err(|_| {
            newer(format!("line {number} holds a record that this one does not know"))
        })?;
        head.advance(line, sum);
        visit(head.position.sequence, transaction);
    }
    Ok((Some(head), None))
}
