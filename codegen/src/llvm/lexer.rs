//! Splits IR text into tokens and pairs its brackets, so that the parser can skip any group in one step.

use logos::Logos;

use super::{MAX_NESTING, Result};
use crate::{Error, Source};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip(r";[^\n]*", allow_greedy = true))]
pub(super) enum Kind {
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_.]*")]
    Word,
    #[regex(r#"([-a-zA-Z$._0-9]+|"[^"]*"):"#)]
    Label,
    #[regex(r#"%([-a-zA-Z$._0-9]+|"[^"]*")"#)]
    Local,
    #[regex(r#"@([-a-zA-Z$._0-9]+|"[^"]*")"#)]
    Global,
    #[regex(r#"\$([-a-zA-Z$._0-9]+|"[^"]*")"#)]
    Comdat,
    #[regex(r"![-a-zA-Z$._0-9\\]*")]
    Metadata,
    /// An attribute group or a debug record.
    #[regex(r"#[a-z_0-9]+")]
    Hash,
    /// An entry of a ThinLTO summary.
    #[regex(r"\^[0-9]+")]
    Summary,
    #[regex(r"[-+]?[0-9][0-9a-zA-Z.]*([-+][0-9]+)?")]
    Number,
    #[regex(r#""[^"]*""#)]
    String,
    #[regex(r#"c"[^"]*""#)]
    Bytes,
    #[regex(r"[(\[{<]")]
    Open,
    #[regex(r"[)\]}>]")]
    Close,
    #[regex(r"[,=*|]|\.\.\.")]
    Punctuation,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) line: u32,
    /// The index of the next token, past the whole group if this one opens it.
    pub(super) next: u32,
}

/// The last token is [`Kind::End`].
pub(super) fn tokenize(source: &Source) -> Result<Vec<Token>> {
    let text = source.text();
    let Ok(length) = u32::try_from(text.len()) else {
        return Err(Error::in_file(source.name(), "IR of 4 GB or more is not supported"));
    };
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 6);
    let mut open = Vec::new();
    let (mut line, mut counted) = (1, 0);
    for (kind, span) in Kind::lexer(text).spanned() {
        let fail = |message: String| Err(Error::at(source, span.clone(), message));
        let Ok(kind) = kind else {
            let start = span.start..span.start + 1;
            return Err(match text[span.start..].chars().next().unwrap_or_default() {
                '"' => Error::at(source, start, "this string is never closed"),
                other => Error::at(source, start, format!("unexpected {other:?} in LLVM IR")),
            });
        };
        line += text.as_bytes()[counted..span.start].iter().filter(|&&byte| byte == b'\n').count() as u32;
        counted = span.start;
        let next = tokens.len() as u32 + 1;
        if kind == Kind::Open {
            if open.len() == MAX_NESTING {
                return fail(format!("brackets nest more than {MAX_NESTING} deep"));
            }
            open.push(tokens.len());
        } else if kind == Kind::Close {
            let closer = &text[span.clone()];
            let Some(opener) = open.pop().map(|index| &mut tokens[index]) else {
                return fail(format!("`{closer}` closes nothing"));
            };
            let opening = &text[opener.start as usize..opener.end as usize];
            if !matches!((opening, closer), ("(", ")") | ("[", "]") | ("{", "}") | ("<", ">")) {
                return fail(format!("`{closer}` does not close the `{opening}` of line {}", opener.line));
            }
            opener.next = next;
        }
        tokens.push(Token { kind, start: span.start as u32, end: span.end as u32, line, next });
    }
    if let Some(&index) = open.last() {
        let Token { start, end, .. } = tokens[index];
        return Err(Error::at(source, start as usize..end as usize, "this bracket is never closed"));
    }
    tokens.push(Token { kind: Kind::End, start: length, end: length, line: line + 1, next: tokens.len() as u32 });
    Ok(tokens)
}

/// The bytes that a name or a string stands for, given its text from the opening quote, if any.
pub(super) fn unquote(text: &str) -> Vec<u8> {
    let mut rest = text.trim_matches('"').as_bytes();
    let mut bytes = Vec::with_capacity(rest.len());
    let digit = |byte: u8| char::from(byte).to_digit(16);
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

pub(super) fn unquote_text(text: &str) -> String {
    String::from_utf8_lossy(&unquote(text)).into_owned()
}
