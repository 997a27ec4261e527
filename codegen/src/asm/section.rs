//! The sections being filled, and the directives that choose among them.

use object::elf;
use rustc_hash::FxHashMap;

use super::Assembler;
use super::cursor::{Cursor, Outcome};
use super::symbols::Location;
use crate::elf::{MAX_SECTION_BYTES, Section};

pub(super) struct Sections {
    pub all: Vec<Section>,
    by_name_and_group: FxHashMap<(String, Option<String>), usize>,
    current: usize,
    previous: usize,
    pushed: Vec<(usize, usize)>,
    total_bytes: u64,
}

/// A section with the type and flags that its name implies.
fn by_convention(name: &str) -> Section {
    let (kind, flags) = match name.split('.').nth(1) {
        Some("text") => (elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_EXECINSTR),
        Some("data") => (elf::SHT_PROGBITS, elf::SHF_ALLOC | elf::SHF_WRITE),
        Some("bss" | "noinit") => (elf::SHT_NOBITS, elf::SHF_ALLOC | elf::SHF_WRITE),
        Some("rodata") => (elf::SHT_PROGBITS, elf::SHF_ALLOC),
        _ => (elf::SHT_PROGBITS, elf::SectionFlags(0)),
    };
    Section::new(name, kind, flags)
}

impl Sections {
    /// Starts in `.text`, which is section 0.
    pub fn new() -> Self {
        let by_name_and_group = FxHashMap::default();
        let mut sections =
            Self { all: Vec::new(), by_name_and_group, current: 0, previous: 0, pushed: Vec::new(), total_bytes: 0 };
        sections.enter_named(".text");
        sections
    }

    pub fn here(&self) -> Location {
        Location { section: self.current, offset: self.all[self.current].size() }
    }

    pub fn current(&mut self) -> &mut Section {
        &mut self.all[self.current]
    }

    fn enter(&mut self, section: Section) {
        self.previous = self.current;
        self.current =
            *self.by_name_and_group.entry((section.name.clone(), section.group.clone())).or_insert_with(|| {
                self.all.push(section);
                self.all.len() - 1
            });
    }

    pub fn enter_named(&mut self, name: &str) {
        self.enter(by_convention(name));
    }

    pub fn enter_previous(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
    }

    pub fn push(&mut self) {
        self.pushed.push((self.current, self.previous));
    }

    pub fn pop(&mut self) -> Outcome {
        (self.current, self.previous) = self.pushed.pop().ok_or("there is no `.pushsection` before this")?;
        Ok(())
    }

    /// Appends `count` copies of `bytes`.
    pub fn repeat(&mut self, bytes: &[u8], count: i64) -> Outcome {
        let count = u64::try_from(count).map_err(|_| format!("the size is negative: {count}"))?;
        let size = count.saturating_mul(bytes.len() as u64);
        self.total_bytes = self.total_bytes.saturating_add(size);
        if self.total_bytes > MAX_SECTION_BYTES.into() {
            return Err(format!("the sections hold more than {} MiB", MAX_SECTION_BYTES >> 20));
        }
        let section = self.current();
        if section.kind == elf::SHT_NOBITS && bytes.iter().any(|&byte| byte != 0) {
            return Err(format!("`{}` can hold only zeros", section.name));
        }
        section.data.extend(bytes.iter().cycle().take(size as usize));
        Ok(())
    }

    pub fn append(&mut self, bytes: &[u8]) -> Outcome {
        self.repeat(bytes, 1)
    }
}

impl Assembler<'_> {
    /// `.section NAME[, "FLAGS"[, @TYPE[, ENTRY_SIZE][, GROUP, comdat]]]`
    pub(super) fn section(&mut self, cursor: &mut Cursor<'_>) -> Outcome {
        let name = cursor.loose_text()?;
        if name.is_empty() {
            return Err(cursor.expected("a section's name"));
        }
        let mut section = by_convention(&name);
        if cursor.eat(",") {
            for letter in cursor.text()?.chars() {
                section.flags.0 |= match letter {
                    'a' => elf::SHF_ALLOC.0,
                    'w' => elf::SHF_WRITE.0,
                    'x' => elf::SHF_EXECINSTR.0,
                    'M' => elf::SHF_MERGE.0,
                    'S' => elf::SHF_STRINGS.0,
                    'G' => elf::SHF_GROUP.0,
                    'R' => elf::SHF_GNU_RETAIN.0,
                    'e' => elf::SHF_EXCLUDE.0,
                    _ => return Err(format!("the section flag `{letter}` is not supported")),
                };
            }
        }
        if cursor.eat(",") {
            section.kind = match cursor.loose_text()?.trim_start_matches(['@', '%']) {
                "progbits" | "init_array" | "fini_array" => elf::SHT_PROGBITS,
                "nobits" => elf::SHT_NOBITS,
                "note" => elf::SHT_NOTE,
                other => return Err(format!("the section type `{other}` is not supported")),
            };
        }
        if section.has(elf::SHF_MERGE) {
            section.entry_size = self.optional_number(cursor)?.unwrap_or(1) as u32;
        }
        if section.has(elf::SHF_GROUP) {
            cursor.expect(",")?;
            let signature = cursor.name()?;
            self.symbols.named(&signature);
            section.group = Some(signature.into_owned());
            if cursor.eat(",") {
                cursor.expect("comdat")?;
            }
        }
        self.sections.enter(section);
        Ok(())
    }
}
