//! A cursor over the text of a `.map`. The grammar says what to expect next, because a texture's
//! name may hold any punctuation.

use glam::DVec3;

use crate::text::{Error, excerpt, number};

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    /// The lines on which a texture number was lost.
    pub lost_numbers: Vec<usize>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            line: 1,
            lost_numbers: Vec::new(),
        }
    }

    /// The line of the next token.
    pub fn line(&mut self) -> usize {
        self.peek();
        self.line
    }

    /// The first byte of the next token.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        // Nearly always, one space stands before it.
        match *self.rest() {
            [b' ', byte, ..] if begins_token(byte) => {
                self.at += 1;
                Some(byte)
            }
            [byte, ..] if begins_token(byte) => Some(byte),
            _ => self.skip_to_token(),
        }
    }

    fn skip_to_token(&mut self) -> Option<u8> {
        loop {
            match self.rest() {
                [b'\n', ..] => {
                    self.at += 1;
                    self.line += 1;
                }
                [0..=b' ', ..] => self.at += 1,
                [b'/', b'/', ..] | [b';', ..] => {
                    self.take_until(|byte| byte == b'\n');
                }
                [b'/', b'*', ..] => self.skip_block_comment()?,
                rest => return rest.first().copied(),
            }
        }
    }

    #[inline]
    pub fn accept(&mut self, symbol: u8) -> bool {
        let found = self.peek() == Some(symbol);
        self.at += usize::from(found);
        found
    }

    #[inline]
    pub fn expect(&mut self, symbol: u8) -> Result<(), Error> {
        if self.accept(symbol) {
            return Ok(());
        }
        Err(self.missing(symbol))
    }

    #[cold]
    fn missing(&mut self, symbol: u8) -> Error {
        self.unexpected(&format!("`{}`", char::from(symbol)))
    }

    pub fn number(&mut self) -> Result<f64, Error> {
        self.peek();
        let start = self.at;
        number(self.word()).ok_or_else(|| {
            self.at = start;
            self.unexpected("a number")
        })
    }

    /// Numbers that only place a texture. One that an editor wrote as NaN or infinity reads as 0.
    pub fn texture_numbers<const N: usize>(&mut self) -> Result<[f64; N], Error> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.texture_number()?;
        }
        Ok(numbers)
    }

    fn texture_number(&mut self) -> Result<f64, Error> {
        self.peek();
        let start = self.at;
        self.number().or_else(|fault| {
            self.at = start;
            let word = self.take_until(|byte| byte <= b' ' || byte == b']');
            let word = word.trim_start_matches('-').to_ascii_lowercase();
            if !["nan", "inf", "1.#"]
                .iter()
                .any(|lost| word.starts_with(lost))
            {
                return Err(fault);
            }
            self.lost_numbers.push(self.line);
            Ok(0.0)
        })
    }

    pub fn is_at_number(&mut self) -> bool {
        matches!(self.peek(), Some(b'0'..=b'9' | b'-' | b'+' | b'.'))
    }

    pub fn vector(&mut self) -> Result<DVec3, Error> {
        Ok(DVec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Three numbers in parentheses.
    pub fn point(&mut self) -> Result<DVec3, Error> {
        self.expect(b'(')?;
        let point = self.vector()?;
        self.expect(b')')?;
        Ok(point)
    }

    /// Everything up to a space, a bracket or a comment.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        self.take_until(|byte| {
            matches!(
                byte,
                0..=b' ' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'/' | b';'
            )
        })
    }

    /// A texture's name, which is quoted only if it holds a space.
    pub fn material(&mut self) -> Result<&'a str, Error> {
        match self.peek() {
            Some(b'"') => self.quoted(),
            Some(_) => Ok(self.take_until(|byte| byte <= b' ')),
            None => Err(self.unexpected("a texture name")),
        }
    }

    pub fn quoted(&mut self) -> Result<&'a str, Error> {
        self.expect(b'"')?;
        let rest = self.rest();
        // `\"` is an escaped quote, unless it ends the line, as it does after a Windows path.
        let closes = |at: usize| {
            rest[at] == b'"' && (!rest[..at].ends_with(b"\\") || ends_line(&rest[at + 1..]))
        };
        let length = (0..rest.len())
            .find(|&at| closes(at))
            .ok_or_else(|| Error::at(self.line, "the file ends inside quoted text"))?;
        let text = &self.text[self.at..self.at + length];
        self.line += text.matches('\n').count();
        self.at += length + 1;
        Ok(text)
    }

    #[cold]
    pub fn unexpected(&mut self, wanted: &str) -> Error {
        let found = match self.peek() {
            Some(_) => format!("`{}`", excerpt(self.take_until(|byte| byte <= b' '))),
            None => "the end of the file".to_owned(),
        };
        Error::at(self.line, format!("expected {wanted}, found {found}"))
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// `is_end` must hold only for ASCII, so that no character is split.
    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a str {
        let (start, rest) = (self.at, self.rest());
        self.at += rest
            .iter()
            .position(|&byte| is_end(byte))
            .unwrap_or(rest.len());
        &self.text[start..self.at]
    }

    /// A comment that never closes is not skipped, and reads as the end of the file.
    fn skip_block_comment(&mut self) -> Option<()> {
        let (comment, _) = self.text[self.at + 2..].split_once("*/")?;
        self.line += comment.matches('\n').count();
        self.at += comment.len() + 4;
        Some(())
    }

    pub fn is_finished(&mut self) -> bool {
        self.peek();
        self.rest().is_empty()
    }
}

fn begins_token(byte: u8) -> bool {
    byte > b' ' && byte != b'/' && byte != b';'
}

fn ends_line(rest: &[u8]) -> bool {
    let blanks = rest
        .iter()
        .take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'))
        .count();
    matches!(rest[blanks..], [] | [b'\n', ..] | [b'/', b'/', ..])
}
