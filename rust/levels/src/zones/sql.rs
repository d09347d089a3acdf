//! The rows that a dump inserts into one table. Nothing is run, and other statements are passed over.

use crate::text::{Error, Lines, excerpt};

/// Far more than a table of zones has.
const MAX_COLUMNS: usize = 256;

pub(super) struct Row<'r, 'a> {
    pub line: usize,
    /// Empty if the statement names none.
    pub columns: &'r [&'a str],
    /// Without their quotes.
    pub values: &'r [&'a str],
}

/// Rows that were copied without their `INSERT` count too. Returns whether there were any.
pub(super) fn each_row<'a>(
    text: &'a str,
    table: &str,
    mut take: impl FnMut(Row<'_, 'a>) -> Result<(), Error>,
) -> Result<bool, Error> {
    let mut scanner = Scanner {
        rest: text,
        lines: Lines::new(text),
    };
    let mut columns = Vec::new();
    let mut has_rows = false;
    let mut place = Place::Rows;
    while let Some(token) = scanner.next()? {
        let is = |word: &str| token.eq_ignore_ascii_case(word);
        place = match place {
            _ if is(";") => Place::Rows,
            Place::Rows if is("(") => {
                let line = scanner.lines.of(token);
                let values = scanner.list(line)?;
                has_rows = true;
                take(Row {
                    line,
                    columns: &columns,
                    values: &values,
                })?;
                Place::Rows
            }
            Place::Rows if is(",") => Place::Rows,
            _ if is("into") => Place::BeforeTable,
            Place::BeforeTable if unquoted(token).to_ascii_lowercase().ends_with(table) => {
                columns.clear();
                Place::AfterTable
            }
            Place::BeforeTable if !is("values") && !is("(") => Place::BeforeTable,
            Place::AfterTable if is("(") => {
                columns = scanner.list(scanner.lines.of(token))?;
                Place::AfterTable
            }
            Place::AfterTable if is("values") || is("value") => Place::Rows,
            _ => Place::Elsewhere,
        };
    }
    Ok(has_rows)
}

enum Place {
    Rows,
    /// A database's name may come first.
    BeforeTable,
    AfterTable,
    Elsewhere,
}

struct Scanner<'a> {
    rest: &'a str,
    lines: Lines<'a>,
}

impl<'a> Scanner<'a> {
    /// What follows an opening bracket.
    fn list(&mut self, line: usize) -> Result<Vec<&'a str>, Error> {
        let mut items = Vec::new();
        while items.len() < MAX_COLUMNS {
            let (Some(item), Some(after)) = (self.next()?, self.next()?) else {
                return Err(Error::at(line, "the file ends in the middle of a row"));
            };
            items.push(unquoted(item));
            match after {
                ")" => return Ok(items),
                "," => {}
                _ => {
                    let cause = format!("expected `,` or `)`, not `{}`", excerpt(after));
                    return Err(Error::at(self.lines.of(after), cause));
                }
            }
        }
        let cause = format!("the row is over the limit of {MAX_COLUMNS} values");
        Err(Error::at(line, cause))
    }

    /// A mark, a word, or a string with its quotes.
    fn next(&mut self) -> Result<Option<&'a str>, Error> {
        self.skip_comments();
        let is_mark = |c| matches!(c, '(' | ')' | ',' | ';');
        let length = match self.rest.chars().next() {
            None => return Ok(None),
            Some(first) if is_mark(first) => 1,
            Some(first) if is_quote(first) => quoted_length(self.rest.as_bytes())
                .ok_or_else(|| Error::at(self.lines.of(self.rest), "a quote is never closed"))?,
            Some(_) => (self.rest)
                .find(|c: char| c.is_whitespace() || is_mark(c) || is_quote(c))
                .unwrap_or(self.rest.len()),
        };
        let (token, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(Some(token))
    }

    fn skip_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'-', b'-', ..] | [b'#', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => return,
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, rest)| rest);
        }
    }
}

fn is_quote(c: char) -> bool {
    matches!(c, '\'' | '"' | '`')
}

/// A quote within is doubled, or follows a backslash.
fn quoted_length(bytes: &[u8]) -> Option<usize> {
    let quote = *bytes.first()?;
    let mut at = 1;
    loop {
        at += match *bytes.get(at)? {
            b'\\' => 2,
            byte if byte != quote => 1,
            _ if bytes.get(at + 1) == Some(&quote) => 2,
            _ => return Some(at + 1),
        };
    }
}

fn unquoted(token: &str) -> &str {
    let inner = token.strip_prefix(is_quote);
    (inner.and_then(|inner| inner.strip_suffix(is_quote))).map_or(token, str::trim)
}
