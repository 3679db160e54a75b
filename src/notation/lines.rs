//! Text from outside, a line at a time and in bounded memory.

use std::io::{self, BufRead, Read};

#[cfg(feature = "full")]
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line read from a file or an engine, in bytes: a game of some 200,000 plies.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// A text file's bytes as UTF-8, without a byte order mark.
#[cfg(feature = "full")]
pub(crate) fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes)
}

/// The lines of a stream, ended by LF, CRLF or CR.
///
/// A line over [`MAX_LINE`] is one error of kind [`io::ErrorKind::InvalidData`], given as soon as
/// the limit is passed; the next item is the line after it.
pub(crate) struct Lines<R> {
    input: R,
    after_cr: bool,
    in_overlong_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, after_cr: false, in_overlong_line: false }
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then_some(line)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            if !self.in_overlong_line {
                if line.len() + part.len() > MAX_LINE {
                    self.in_overlong_line = true;
                    let reason = format!("a line is longer than {MAX_LINE} bytes");
                    return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
                }
                line.extend_from_slice(part);
            }
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() && !std::mem::take(&mut self.in_overlong_line) {
                return Ok(Some(line));
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read().transpose()?;
        Some(line.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }
}

/// Where a record's header starts inside `line`. That is what `cat` makes of a record whose
/// last line was cut off, and the next one.
#[cfg(feature = "full")]
pub(crate) fn joined_header(line: &[u8]) -> Option<usize> {
    let at = memchr::memmem::rfind(line, br#"{"format":"quoridor-games""#)?;
    line[..at].contains(&b'{').then_some(at)
}

/// What is wrong with one line of JSON, without the parser's line number, which is always 1.
pub(crate) fn describe_json_error(error: &serde_json::Error) -> String {
    error.to_string().replace(&format!("at line {} column", error.line()), "at column")
}

/// Untrusted text, shortened and without control characters, for use in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = characters.by_ref().take(200).collect();
    if characters.next().is_some() {
        shown.push_str("...");
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        // A buffer of one byte parts CR from LF.
        let input = io::BufReader::with_capacity(1, &b"a\r\nb\rc\n\nd"[..]);
        let lines: Vec<_> = Lines::new(input).map(Result::unwrap).collect();
        assert_eq!(lines, ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn an_overlong_line_is_one_error() {
        let text = format!("{}\nnext", "x".repeat(3 * MAX_LINE));
        let mut lines = Lines::new(io::BufReader::new(text.as_bytes()));
        assert!(lines.next().unwrap().is_err());
        assert_eq!(lines.next().unwrap().unwrap(), "next");
        assert!(Lines::new(io::BufReader::new(io::repeat(0))).next().unwrap().is_err());
    }
}
