//! A DWARF 4 compile unit as assembly text, which leaves every address to the assembler and the linker.

use std::fmt::Write;

use gimli::constants::{self as dw, DwAt, DwForm, DwLang, DwTag};
use rustc_hash::FxHashMap;

const VERSION: u16 = 4;
/// Wide enough for data addresses, which ELF files for AVR put at 0x800000.
const ADDRESS_BYTES: u8 = 4;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Unsigned(u64),
    Signed(i64),
    Flag,
    Text(String),
    /// An index into the unit's types.
    Type(usize),
    /// The address of a label.
    Address(String),
    /// The expression for an object that is at a label.
    Place(String),
    /// A label in another debugging section.
    Offset(&'static str),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) tag: DwTag,
    pub(crate) attributes: Vec<(DwAt, Value)>,
    pub(crate) children: Vec<Entry>,
}

impl Entry {
    pub(crate) fn new(tag: DwTag) -> Self {
        Self { tag, attributes: Vec::new(), children: Vec::new() }
    }

    pub(crate) fn with(mut self, attribute: DwAt, value: impl Into<Option<Value>>) -> Self {
        self.attributes.extend(value.into().map(|value| (attribute, value)));
        self
    }
}

pub(crate) struct Unit<'a> {
    pub(crate) name: &'a str,
    pub(crate) folder: &'a str,
    pub(crate) language: DwLang,
    /// The labels that start and end each stretch of its code.
    pub(crate) ranges: Vec<[String; 2]>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) types: &'a [Entry],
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

impl Value {
    fn encode(&self) -> (DwForm, String) {
        match self {
            Self::Unsigned(number) => (dw::DW_FORM_udata, format!(".uleb128 {number}")),
            Self::Signed(number) => (dw::DW_FORM_sdata, format!(".sleb128 {number}")),
            Self::Flag => (dw::DW_FORM_flag, ".byte 1".to_owned()),
            Self::Text(text) => (dw::DW_FORM_string, format!(".asciz {}", quoted(text))),
            Self::Type(index) => (dw::DW_FORM_ref4, format!(".long .Ldwarf_type{index}-.Ldwarf_unit")),
            Self::Address(label) => (dw::DW_FORM_addr, format!(".long {label}")),
            Self::Place(label) => {
                (dw::DW_FORM_exprloc, format!(".byte {}, {}\n\t.long {label}", 1 + ADDRESS_BYTES, dw::DW_OP_addr.0))
            }
            Self::Offset(label) => (dw::DW_FORM_sec_offset, format!(".long {label}")),
        }
    }
}

struct Writer<'a> {
    text: &'a mut String,
    /// The code of each abbreviation, by its numbers.
    abbreviations: FxHashMap<Vec<u16>, usize>,
}

impl Writer<'_> {
    /// Writes an entry up to its children.
    fn open(&mut self, entry: &Entry, has_children: bool) {
        let mut shape = vec![entry.tag.0, has_children.into()];
        let mut values = String::new();
        for (attribute, value) in &entry.attributes {
            let (form, directive) = value.encode();
            shape.extend([attribute.0, form.0]);
            _ = writeln!(values, "\t{directive}");
        }
        let next = self.abbreviations.len() + 1;
        _ = write!(self.text, "\t.uleb128 {}\n{values}", self.abbreviations.entry(shape).or_insert(next));
    }

    fn entry(&mut self, entry: &Entry) {
        self.open(entry, !entry.children.is_empty());
        entry.children.iter().for_each(|child| self.entry(child));
        if !entry.children.is_empty() {
            self.text.push_str("\t.byte 0\n");
        }
    }
}

impl Unit<'_> {
    /// It ends by opening `.debug_line`, which the assembler fills.
    pub(crate) fn write(&self, text: &mut String) {
        let section = |name: &str| format!("\n\t.section .debug_{name},\"\",@progbits\n.Ldwarf_{name}:\n");
        _ = writeln!(
            text,
            "{}.Ldwarf_unit:\n\t.long .Ldwarf_unit_end-.Ldwarf_unit-4\n\t.word {VERSION}\n\t.long .Ldwarf_abbrev\n\t.byte {ADDRESS_BYTES}",
            section("info")
        );
        let root = Entry::new(dw::DW_TAG_compile_unit)
            .with(dw::DW_AT_producer, Value::Text("avrtakt".to_owned()))
            .with(dw::DW_AT_language, Value::Unsigned(self.language.0.into()))
            .with(dw::DW_AT_name, Value::Text(self.name.to_owned()))
            .with(dw::DW_AT_comp_dir, (!self.folder.is_empty()).then(|| Value::Text(self.folder.to_owned())))
            .with(dw::DW_AT_low_pc, Value::Address("0".to_owned()))
            .with(dw::DW_AT_ranges, Value::Offset(".Ldwarf_ranges"))
            .with(dw::DW_AT_stmt_list, Value::Offset(".Ldwarf_line"));
        let mut writer = Writer { text, abbreviations: FxHashMap::default() };
        writer.open(&root, true);
        self.entries.iter().for_each(|entry| writer.entry(entry));
        for (index, entry) in self.types.iter().enumerate() {
            _ = writeln!(writer.text, ".Ldwarf_type{index}:");
            writer.entry(entry);
        }
        let mut abbreviations: Vec<_> = writer.abbreviations.into_iter().collect();
        abbreviations.sort_by_key(|abbreviation| abbreviation.1);

        _ = write!(text, "\t.byte 0\n.Ldwarf_unit_end:\n{}", section("abbrev"));
        for (shape, code) in abbreviations {
            let numbers: Vec<String> = shape.iter().map(u16::to_string).collect();
            _ = writeln!(text, "\t.uleb128 {code}, {}, 0, 0", numbers.join(", "));
        }
        _ = write!(text, "\t.byte 0\n{}", section("ranges"));
        self.ranges.iter().for_each(|[start, end]| _ = writeln!(text, "\t.long {start}, {end}"));
        _ = write!(text, "\t.long 0, 0\n{}", section("line"));
    }
}
