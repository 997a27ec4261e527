//! The list of directives, and those that deal with symbols.

use object::elf;

use super::Assembler;
use super::cursor::{Cursor, Outcome};
use super::data::alignment;
use super::instruction::register_name;
use super::symbols::Meaning;
use super::value::Value;
use crate::elf::{Binding, MAX_SECTION_BYTES};

/// Directives that change nothing in the loaded program.
const IGNORED: &[&str] = &[
    ".addrsig",
    ".addrsig_sym",
    ".arch",
    ".eject",
    ".endfunc",
    ".extern",
    ".func",
    ".hidden",
    ".ident",
    ".internal",
    ".list",
    ".noaltmacro",
    ".nolist",
    ".print",
    ".protected",
    ".psize",
    ".sbttl",
    ".stabd",
    ".stabn",
    ".stabs",
    ".title",
    ".warning",
];

impl Assembler<'_> {
    pub(super) fn directive(&mut self, name: &str, cursor: &mut Cursor<'_>) -> Outcome {
        match name {
            ".text" | ".data" | ".bss" => self.sections.enter_named(name),
            ".section" => self.section(cursor)?,
            ".pushsection" => {
                self.sections.push();
                self.section(cursor)?;
            }
            ".popsection" => self.sections.pop()?,
            ".previous" => self.sections.enter_previous(),

            ".byte" | ".dc.b" => self.integers(cursor, 1)?,
            ".word" | ".short" | ".hword" | ".2byte" | ".dc" | ".dc.w" => self.integers(cursor, 2)?,
            ".long" | ".int" | ".4byte" | ".dc.l" => self.integers(cursor, 4)?,
            ".quad" | ".8byte" => self.integers(cursor, 8)?,
            ".uleb128" | ".sleb128" => self.leb128s(cursor, name == ".sleb128")?,
            ".float" | ".single" | ".double" => self.floats(cursor)?,
            ".ascii" => self.strings(cursor, b"")?,
            ".asciz" | ".string" => self.strings(cursor, b"\0")?,
            ".space" | ".skip" | ".zero" | ".ds.b" | ".dcb.b" => self.space(cursor, 1)?,
            ".ds" | ".ds.w" | ".dcb" | ".dcb.w" => self.space(cursor, 2)?,
            ".ds.l" | ".dcb.l" => self.space(cursor, 4)?,
            ".fill" => self.fill(cursor)?,
            ".balign" => self.align(cursor, false)?,
            ".align" | ".p2align" => self.align(cursor, true)?,
            ".org" => self.origin(cursor)?,

            ".global" | ".globl" => self.bind(cursor, Binding::Global)?,
            ".weak" => self.bind(cursor, Binding::Weak)?,
            ".local" => self.bind(cursor, Binding::Local)?,
            ".set" | ".equ" | ".equiv" | ".eqv" => {
                let symbol = cursor.name()?;
                if name == ".equiv" && self.is_defined(&symbol) {
                    return Err(format!("`{symbol}` is already defined"));
                }
                cursor.expect(",")?;
                self.assign(&symbol, cursor)?;
            }
            ".weakref" => {
                let alias = cursor.name()?;
                cursor.expect(",")?;
                let target = self.symbols.named(&{ *cursor }.name()?);
                if !self.symbols[target].is_defined() {
                    self.symbols[target].binding.get_or_insert(Binding::Weak);
                }
                self.assign(&alias, cursor)?;
            }
            ".comm" | ".lcomm" => self.common(cursor, name == ".lcomm")?,
            ".type" => self.symbol_type(cursor)?,
            ".size" => {
                let id = self.symbols.named(&cursor.name()?);
                cursor.expect(",")?;
                self.symbols[id].size = Some(self.expression(cursor)?);
                self.symbols[id].span = self.span.clone();
            }

            ".file" => self.file(cursor)?,
            ".loc" => self.loc(cursor)?,

            ".macro" => self.expander.define_macro(cursor)?,
            ".purgem" => self.expander.forget_macro(cursor.word())?,
            ".exitm" => self.expander.exit_macro()?,
            ".rept" => {
                let count = self.number(cursor)?;
                self.expander.repeat(count)?;
            }
            ".irp" | ".irpc" => self.expander.repeat_over(cursor, name == ".irpc")?,
            ".endm" | ".endr" => return Err(format!("this `{name}` ends nothing")),
            ".end" => self.expander.stop(),
            ".err" | ".error" => return Err(cursor.text().unwrap_or_else(|_| format!("`{name}` was reached"))),

            _ if IGNORED.contains(&name) || name.starts_with(".cfi_") => _ = cursor.take_rest(),
            ".include" | ".incbin" => return Err(format!("`{name}` is not supported; use `#include` in a `.S` file")),
            _ => return Err(format!("the directive `{name}` is not supported")),
        }
        Ok(())
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        self.symbols.find(name).is_some_and(|id| self.symbols[id].is_defined())
    }

    /// `NAME = VALUE`
    pub(super) fn assign(&mut self, name: &str, cursor: &mut Cursor<'_>) -> Outcome {
        if name == "." {
            return self.origin(cursor);
        }
        let expression = match register_name(cursor.rest()) {
            Some(register) if !self.is_defined(cursor.rest()) => {
                cursor.take_rest();
                Value::number(register.into()).to_expression()
            }
            _ => self.expression(cursor)?,
        };
        // Flattening keeps a counter such as `n = n + 1` from growing a chain of symbols.
        let flat = self.evaluator().value(&expression).ok().filter(|value| value.is_plain());
        self.define(name, Meaning::Equate(flat.map_or(expression, Value::to_expression)))
    }

    fn bind(&mut self, cursor: &mut Cursor<'_>, binding: Binding) -> Outcome {
        self.each(cursor, |this, cursor| {
            let id = this.symbols.named(&cursor.name()?);
            let symbol = &mut this.symbols[id];
            if !(symbol.is_weak() && binding == Binding::Global) {
                symbol.binding = Some(binding);
            }
            Ok(())
        })
    }

    /// `.comm NAME, SIZE[, ALIGN]`
    fn common(&mut self, cursor: &mut Cursor<'_>, local: bool) -> Outcome {
        let name = cursor.name()?;
        cursor.expect(",")?;
        let size = self.number(cursor)?;
        let size =
            u32::try_from(size).ok().filter(|&size| size <= MAX_SECTION_BYTES).ok_or("no memory has this size")?;
        let align = alignment(self.optional_number(cursor)?.unwrap_or(1))?;
        let id = self.symbols.named(&name);
        self.symbols[id].kind = elf::STT_OBJECT;
        self.symbols[id].size = Some(Value::number(size.into()).to_expression());
        if !local && self.symbols[id].binding != Some(Binding::Local) {
            return self.define(&name, Meaning::Common { align });
        }
        self.sections.push();
        self.sections.enter_named(".bss");
        self.pad_to(align, 0, i64::MAX)?;
        self.define(&name, Meaning::Label(self.sections.here()))?;
        self.sections.repeat(&[0], size.into())?;
        self.sections.pop()
    }

    /// `.type NAME, @function`
    fn symbol_type(&mut self, cursor: &mut Cursor<'_>) -> Outcome {
        let id = self.symbols.named(&cursor.name()?);
        cursor.eat(",");
        self.symbols[id].kind = match cursor.loose_text()?.trim_start_matches(['@', '%']) {
            "function" | "STT_FUNC" => elf::STT_FUNC,
            "object" | "STT_OBJECT" | "gnu_unique_object" => elf::STT_OBJECT,
            "notype" | "STT_NOTYPE" => elf::STT_NOTYPE,
            other => return Err(format!("the symbol type `{other}` is not supported")),
        };
        Ok(())
    }
}
