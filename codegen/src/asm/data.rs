//! Directives that emit data or padding.

use super::Assembler;
use super::cursor::{Cursor, Outcome};
use super::pending::Item;
use super::value::Value;

/// The bytes set aside for a LEB128 number that is not known yet. They hold any distance in flash.
pub(super) const PADDED_LEB_BYTES: usize = 4;
const MAX_ALIGN: i64 = 1 << 16;

/// Encodes a LEB128 number in at least `least` bytes.
pub(super) fn leb128(number: i64, signed: bool, least: usize) -> Vec<u8> {
    let mut rest = if signed { i128::from(number) } else { i128::from(number as u64) };
    let mut bytes = Vec::new();
    loop {
        let low = (rest & 0x7f) as u8;
        rest >>= 7;
        let done = rest == -i128::from(signed && low & 0x40 != 0) && bytes.len() + 1 >= least;
        bytes.push(low | u8::from(!done) << 7);
        if done {
            return bytes;
        }
    }
}

pub(super) fn alignment(bytes: i64) -> Outcome<u32> {
    match bytes.max(1) {
        bytes @ ..=MAX_ALIGN if (bytes as u32).is_power_of_two() => Ok(bytes as u32),
        _ => Err(format!("an alignment must be a power of two, up to {MAX_ALIGN}")),
    }
}

impl Assembler<'_> {
    /// Reads items that commas part, if there are any.
    pub(super) fn each(
        &mut self,
        cursor: &mut Cursor<'_>,
        mut item: impl FnMut(&mut Self, &mut Cursor<'_>) -> Outcome,
    ) -> Outcome {
        let mut more = !cursor.is_done();
        while more {
            item(self, cursor)?;
            more = cursor.eat(",");
        }
        Ok(())
    }

    pub(super) fn integers(&mut self, cursor: &mut Cursor<'_>, size: u8) -> Outcome {
        self.each(cursor, |this, cursor| {
            let expression = this.expression(cursor)?;
            match this.evaluator().value(&expression).ok().and_then(Value::as_number) {
                Some(number) => this.sections.append(&number.to_le_bytes()[..size.into()]),
                None => this.defer(Item::Integer(expression, size), size.into()),
            }
        })
    }

    pub(super) fn leb128s(&mut self, cursor: &mut Cursor<'_>, signed: bool) -> Outcome {
        self.each(cursor, |this, cursor| {
            let expression = this.expression(cursor)?;
            match this.evaluator().number(&expression) {
                Ok(number) => this.sections.append(&leb128(number, signed, 1)),
                Err(_) => this.defer(Item::Leb128 { expression, signed }, PADDED_LEB_BYTES),
            }
        })
    }

    /// AVR's assembler makes `.double` four bytes too.
    pub(super) fn floats(&mut self, cursor: &mut Cursor<'_>) -> Outcome {
        self.each(cursor, |this, cursor| {
            let text = cursor.loose_text()?;
            let number: f32 = text.parse().map_err(|_| format!("`{text}` is not a number"))?;
            this.sections.append(&number.to_le_bytes())
        })
    }

    pub(super) fn strings(&mut self, cursor: &mut Cursor<'_>, terminator: &[u8]) -> Outcome {
        self.each(cursor, |this, cursor| {
            this.sections.append(&cursor.string()?)?;
            while let Ok(more) = cursor.string() {
                this.sections.append(&more)?;
            }
            this.sections.append(terminator)
        })
    }

    /// `.space COUNT[, VALUE]`, of items with so many bytes.
    pub(super) fn space(&mut self, cursor: &mut Cursor<'_>, size: usize) -> Outcome {
        let count = self.number(cursor)?;
        let value = self.optional_number(cursor)?.unwrap_or(0);
        self.sections.repeat(&value.to_le_bytes()[..size], count)
    }

    /// `.fill COUNT[, SIZE[, VALUE]]`
    pub(super) fn fill(&mut self, cursor: &mut Cursor<'_>) -> Outcome {
        let count = self.number(cursor)?;
        let size = self.optional_number(cursor)?.unwrap_or(1).clamp(0, 8);
        let value = self.optional_number(cursor)?.unwrap_or(0) & 0xffff_ffff;
        self.sections.repeat(&value.to_le_bytes()[..size as usize], count)
    }

    /// `.balign BYTES[, BYTE[, MOST]]`, or the same with a power of two.
    pub(super) fn align(&mut self, cursor: &mut Cursor<'_>, is_exponent: bool) -> Outcome {
        let amount = self.number(cursor)?;
        let align = alignment(if is_exponent { 1 << amount.clamp(0, 32) } else { amount })?;
        let byte = self.optional_number(cursor)?.unwrap_or(0);
        let most = self.optional_number(cursor)?.filter(|&most| most > 0).unwrap_or(i64::MAX);
        self.pad_to(align, byte as u8, most)
    }

    pub(super) fn pad_to(&mut self, align: u32, byte: u8, most: i64) -> Outcome {
        let here = self.sections.here();
        if align > 2 {
            self.pinned.push((here.section, 0..here.offset));
        }
        let section = self.sections.current();
        section.align = section.align.max(align);
        let padding = i64::from(here.offset.next_multiple_of(align) - here.offset);
        self.sections.repeat(&[byte], if padding <= most { padding } else { 0 })
    }

    /// `.org OFFSET[, BYTE]`
    pub(super) fn origin(&mut self, cursor: &mut Cursor<'_>) -> Outcome {
        let here = self.sections.here();
        let expression = self.expression(cursor)?;
        let value = self.evaluator().folded(&expression)?;
        let base = match value.plus.map(|symbol| self.symbols.location(symbol)) {
            None if value.minus.is_none() => 0,
            Some(Some(at)) if at.section == here.section && value.minus.is_none() => at.offset,
            _ => return Err("`.org` needs a place in this section".to_owned()),
        };
        let padding = value.constant.saturating_add(i64::from(base) - i64::from(here.offset));
        if padding < 0 {
            return Err("`.org` cannot move backwards".to_owned());
        }
        self.pinned.push((here.section, 0..here.offset));
        let byte = self.optional_number(cursor)?.unwrap_or(0);
        self.sections.repeat(&[byte as u8], padding)
    }
}
