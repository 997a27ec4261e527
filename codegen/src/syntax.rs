//! How assembly text is spelt: its names, strings and statements.
//!
//! A *template* is the text of inline assembly in LLVM's syntax, where `$` starts an operand and `$$` stands for the `$`
//! that separates statements elsewhere.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

pub(crate) fn starts_name(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_' || c == '.' || !c.is_ascii()
}

pub(crate) fn continues_name(c: char) -> bool {
    starts_name(c) || c.is_ascii_digit()
}

/// A symbol's name as assembly must spell it.
pub(crate) fn quote_symbol(name: &str) -> Cow<'_, str> {
    if name.is_ascii() && name.starts_with(starts_name) && name.chars().all(continues_name) {
        return name.into();
    }
    let mut quoted = String::from('"');
    for c in name.chars() {
        _ = match c {
            '"' | '\\' => write!(quoted, "\\{c}"),
            _ if c.is_ascii_control() => write!(quoted, "\\{:03o}", c as u8),
            _ => write!(quoted, "{c}"),
        };
    }
    (quoted + "\"").into()
}

/// A string as the assembler reads it, less any NUL, which would end it early.
pub(crate) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for byte in text.bytes().filter(|&byte| byte != 0) {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => quoted.push(byte.into()),
            _ => _ = write!(quoted, "\\{byte:03o}"),
        }
    }
    quoted + "\""
}

/// The length, with both quotes, of the string that starts `text`.
pub(crate) fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (at, b'"') => return Some(at + 1),
            (_, b'\n') => return None,
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}

/// The length of the character constant that starts `text`. Its closing quote is optional.
pub(crate) fn character_length(text: &str) -> usize {
    let length = match text.as_bytes() {
        // C's `"'\n'"` in inline assembly leaves a real line end between the quotes.
        [_, b'\n', b'\'', ..] => return 3,
        [_] | [_, b'\n', ..] => return 1,
        [_, b'\\', ..] => text.ceil_char_boundary(3),
        _ => text.ceil_char_boundary(2),
    };
    length + usize::from(text[length..].starts_with('\''))
}

/// The stretches of `text` that are statements, without comments.
pub(crate) fn statements(text: &str, is_template: bool) -> Vec<Range<usize>> {
    let (mut found, mut start, mut at) = (Vec::new(), 0, 0);
    while at < text.len() {
        let rest = &text[at..];
        let through = |end: &str| rest[1..].find(end).map_or(rest.len(), |offset| 1 + offset + end.len());
        let (length, separates) = match rest.as_bytes() {
            [b'"', ..] => (string_length(rest).unwrap_or(1), false),
            [b'\'', ..] => (character_length(rest), false),
            [b'#', ..] if text[start..at].trim_end().is_empty() => (through("\n"), true),
            [b';', ..] | [b'/', b'/', ..] => (through("\n"), true),
            [b'/', b'*', ..] => (through("*/"), true),
            [b'$', b'$', ..] => (2, true),
            [b'$', ..] => (1, !is_template),
            _ => (rest.ceil_char_boundary(1), rest.starts_with(['\n', '\r'])),
        };
        if separates {
            found.push(start..at);
            start = at + length;
        }
        at += length;
    }
    found.push(start..text.len());
    found
}

/// The words of a statement. One that an operand or a macro's parameter is part of is kept whole, so it matches no name.
pub(crate) fn words(text: &str, statement: Range<usize>) -> Vec<Range<usize>> {
    let (bytes, mut found, mut at) = (&text.as_bytes()[..statement.end], Vec::new(), statement.start);
    let is_part = |byte: &&u8| continues_name(char::from(**byte)) || b"$\\@".contains(byte);
    while at < bytes.len() {
        let start = at;
        while let Some(&byte) = bytes.get(at).filter(is_part) {
            let is_braced = byte == b'$' && bytes.get(at + 1) == Some(&b'{');
            at += if is_braced { bytes[at..].iter().position(|&it| it == b'}').unwrap_or(0) + 1 } else { 1 };
        }
        match at > start {
            true => found.push(start..at),
            false => at += if bytes[at] == b'"' { string_length(&text[at..]).unwrap_or(1) } else { 1 },
        }
    }
    found
}

/// A statement's labels, and the word after them: its instruction, directive or macro.
pub(crate) fn head(text: &str, statement: Range<usize>) -> (Vec<Range<usize>>, Option<Range<usize>>) {
    let is_label = |word: &Range<usize>| text[word.end..statement.end].trim_start().starts_with(':');
    let mut words = words(text, statement.clone()).into_iter().peekable();
    (std::iter::from_fn(|| words.next_if(is_label)).collect(), words.next())
}

/// The instruction, directive or macro of each statement, in lower case.
pub(crate) fn operations(text: &str, is_template: bool) -> impl Iterator<Item = String> {
    statements(text, is_template).into_iter().filter_map(|it| Some(text[head(text, it).1?].to_ascii_lowercase()))
}

/// The operation of each statement of a template, in lower case, with its operands.
pub(crate) fn instructions(template: &str) -> impl Iterator<Item = (String, Vec<&str>)> {
    statements(template, true).into_iter().filter_map(|statement| {
        let operation = head(template, statement.clone()).1?;
        let operands = template[operation.end..statement.end].split(',').map(str::trim).collect();
        Some((template[operation].to_ascii_lowercase(), operands))
    })
}

/// Whether some text of a template mentions the operand with this number.
pub(crate) fn mentions(text: &str, operand: usize) -> bool {
    let references = std::iter::successors(Reference::split(text), |(.., rest)| Reference::split(rest));
    references.into_iter().any(|(_, reference, _)| reference.operand == Some(operand))
}

/// What a `$` starts in a template: `$0`, `${1:A}`, `${:uid}` or `$$`.
pub(crate) struct Reference<'a> {
    /// Without the `$` and the braces.
    pub(crate) text: &'a str,
    pub(crate) operand: Option<usize>,
    pub(crate) modifier: &'a str,
}

impl<'a> Reference<'a> {
    /// The first, between the text before it and that after it.
    pub(crate) fn split(template: &'a str) -> Option<(&'a str, Self, &'a str)> {
        let (before, after) = template.split_once('$')?;
        let (text, rest) = match after.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
            Some(braced) => braced,
            None if after.starts_with('$') => after.split_at(1),
            None => after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len())),
        };
        let (number, modifier) = text.split_once(':').unwrap_or((text, ""));
        Some((before, Self { text, operand: number.parse().ok(), modifier }, rest))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn labels_comments_and_quotes_hide_no_operation_and_make_none() {
        let text =
            "a: 1: LDI $0, ';' $$ nop ; ret\n# ret\n/* ret\n */ cpi $0, '\"'\r.ascii \"$$ ret\" // ret\nb${:uid}:";
        assert_eq!(Vec::from_iter(super::operations(text, true)), ["ldi", "nop", "cpi", ".ascii"]);
    }
}
