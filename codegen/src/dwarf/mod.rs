//! Debug information, written as `.file`, `.loc` and DWARF 4 sections in the assembly text.
//!
//! It is worked out from the finished code, and from the [points](crate::ir::Point) that lie beside the IR, so it cannot
//! change the code. `docs/internals/variables.md` has the method.

mod contents;
mod expression;
mod function;
mod lists;
mod retained;
mod scopes;
mod steps;
mod stops;
pub(crate) mod unit;
mod unwind;
mod values;

use std::collections::{BTreeSet, hash_map};
use std::fmt::Write;
use std::ops::Range;

use avrtakt_hw_models::{Device, RegSet};
use gimli::constants as dw;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Definition, Detail, Entry, Module, Symbol};
use crate::names::Names;
use crate::syntax::quoted;
use contents::{Contents, Machine};
use expression::{Token, assemble};
use function::{Description, Source};
use steps::Labels;
pub(crate) use steps::{Origin, Subject};
use unit::{Die, Unit, address, encode, offset};

/// Our own tag, for the child of a function whose location is the memory that lags behind the source there.
pub const LAGS_TAG: u16 = 0x6a00;

/// Numbers the files, before any function.
pub(crate) fn write_files(text: &mut String, module: &Module) {
    for (number, path) in (1..).zip(&module.debug.files) {
        _ = writeln!(text, "\t.file {number} {}", quoted(path));
    }
}

/// Gives what goes before each step of each subject, and the sections that follow all code. Relative paths start from
/// `folder`.
pub(crate) fn describe(
    module: &Module,
    device: &Device,
    subjects: &[Subject<'_>],
    folder: &str,
) -> (Vec<Vec<String>>, String) {
    let (debug, mut notes) = (&module.debug, vec![Vec::new(); subjects.len()]);
    let Some(name) = debug.files.first() else { return (notes, String::new()) };
    let language = if debug.is_cpp { dw::DW_LANG_C_plus_plus } else { dw::DW_LANG_C99 };
    let mut unit = Unit::new(name, folder, language);
    unit.frames = unwind::common_entry(device);
    let mut writer = Writer { module, device, unit, inlined: BTreeSet::new(), nested: FxHashSet::default() };

    let routines =
        subjects.iter().filter(|it| it.origin.is_none()).map(|it| (it.symbol, &it.code.blocks[it.code.entry()]));
    let routines = &routines.collect();
    // A routine that functions end in starts with their frames, so it comes after them.
    let mut jumps: FxHashMap<Symbol, Contents> = FxHashMap::default();
    let (mut functions, from_roots) = (Vec::new(), retained::from_roots(module, subjects));
    for (index, subject) in subjects.iter().enumerate().sorted_by_key(|(_, subject)| subject.origin.is_none()) {
        let entry = match subject.origin {
            Some(Origin { contract, .. }) if contract.is_handler => {
                Contents::on_entry(device, contract.abi.allocatable | RegSet::pair(contract.abi.scratch))
            }
            Some(Origin { contract, .. }) => Contents::on_entry(device, contract.abi.allocatable & !contract.clobbers),
            None => jumps.remove(&subject.symbol).unwrap_or_else(|| Contents::on_entry(device, RegSet::NONE)),
        };
        let names = Names { module, device, function: subject.symbol };
        let machine = Machine { device, frame: subject.origin.map(|origin| origin.frame), routines };
        let mut retained = from_roots.clone();
        retained::named_by(subject).for_each(|symbol| _ = retained.insert(symbol));
        let mut description = function::describe(subject, machine, entry, names, &retained);
        for (callee, contents) in description.jumps.drain(..).filter(|jump| routines.contains_key(&jump.0)) {
            match jumps.entry(callee) {
                hash_map::Entry::Occupied(known) => _ = known.into_mut().meet(&contents),
                hash_map::Entry::Vacant(unknown) => _ = unknown.insert(contents),
            }
        }
        let die;
        (notes[index], die) = writer.function(subject, description, names);
        functions.extend(die.map(|die| (subject.symbol, die)));
    }
    (notes, writer.finish(functions))
}

struct Writer<'a> {
    module: &'a Module,
    device: &'a Device,
    unit: Unit<'a>,
    /// The routines that an inlined call refers to.
    inlined: BTreeSet<usize>,
    /// The static variables that a scope lists.
    nested: FxHashSet<Symbol>,
}

fn routine_label(index: usize) -> String {
    format!(".Ldwarf_routine{index}")
}

impl Writer<'_> {
    /// Gives its notes, and its entry but for what the source says of it.
    fn function(
        &mut self,
        subject: &Subject<'_>,
        description: Description<'_>,
        names: Names<'_>,
    ) -> (Vec<String>, Option<Die>) {
        let Description { mut notes, source, frame_base, unwinding, .. } = description;
        let (end, mut labels) = (notes.len() - 1, Labels::new(subject.symbol, notes.len() - 1));
        // Nothing is known of the stack in a naked function.
        if !subject.origin.is_some_and(|origin| origin.contract.is_naked) {
            unwind::write(&mut self.unit.frames, &unwinding, end, &mut labels);
        }
        let die = source.map(|mut source| {
            let (mut die, bounds) = (Die::new(dw::DW_TAG_subprogram), [labels.of(0), labels.of(end)]);
            die.attributes.extend([address(dw::DW_AT_low_pc, &bounds[0]), address(dw::DW_AT_high_pc, &bounds[1])]);
            self.unit.ranges.push(bounds);
            // A debugger then neither calls it nor takes its result from the usual registers.
            if subject.origin.is_some_and(|origin| !origin.is_conventional) {
                let private = Detail::Unsigned(dw::DW_CC_nocall.0.into());
                die.attributes.push(encode(dw::DW_AT_calling_convention, &private));
            }
            let frame_base = frame_base.write(&mut self.unit.locations, end, &mut labels, names);
            die.attributes.extend(frame_base.map(|list| offset(dw::DW_AT_frame_base, &list)));
            die.children = self.members(&mut source, 0, end, &mut labels, names);
            if let Some(list) = source.lists.lags.write(&mut self.unit.locations, end, &mut labels, names) {
                let attributes = vec![offset(dw::DW_AT_location, &list)];
                die.children.push(Die { attributes, ..Die::new(dw::DwTag(LAGS_TAG)) });
            }
            die
        });
        labels.define(&mut notes);
        (notes, die)
    }

    /// The variables and the inner scopes of a node.
    fn members(
        &mut self,
        source: &mut Source<'_>,
        node: usize,
        end: usize,
        labels: &mut Labels,
        names: Names<'_>,
    ) -> Vec<Die> {
        let (debug, mut members) = (&self.module.debug, Vec::new());
        let (scope, inlined) =
            (source.tree.nodes[node].scope.map(|it| &debug.scopes[it]), source.tree.nodes[node].inlined);
        let variables = scope.into_iter().flat_map(|scope| &scope.variables);
        for &variable in variables.sorted_by_key(|&&it| debug.variables[it].parameter.unwrap_or(u64::MAX)) {
            let mut die = Die::of(&debug.variables[variable].entry);
            let list = source.lists.lists.remove(&(inlined, variable));
            let list = list.and_then(|list| list.write(&mut self.unit.locations, end, labels, names));
            die.attributes.extend(list.map(|list| offset(dw::DW_AT_location, &list)));
            members.push(die);
        }
        for &symbol in scope.into_iter().flat_map(|scope| &scope.statics) {
            self.nested.insert(symbol);
            members.extend(self.global(symbol));
        }
        for child in std::mem::take(&mut source.tree.nodes[node].children) {
            let mut die = self.scope(&source.tree.nodes[child], labels);
            die.children = self.members(source, child, end, labels, names);
            members.push(die);
        }
        members
    }

    fn scope(&mut self, node: &scopes::Node, labels: &mut Labels) -> Die {
        let mut die = Die::new(dw::DW_TAG_lexical_block);
        if let Some(routine) = node.scope.and_then(|scope| self.module.debug.scopes[scope].routine) {
            self.inlined.insert(routine);
            die.tag = dw::DW_TAG_inlined_subroutine;
            die.attributes.push(unit::reference(dw::DW_AT_abstract_origin, &routine_label(routine)));
            die.attributes.extend(node.entry.map(|(_, step)| address(dw::DW_AT_entry_pc, &labels.of(step))));
            let call =
                node.call.into_iter().flat_map(|it| [(dw::DW_AT_call_file, it.file), (dw::DW_AT_call_line, it.line)]);
            die.attributes.extend(call.map(|(attribute, number)| encode(attribute, &Detail::Unsigned(number.into()))));
        }
        let ranges: Vec<[String; 2]> =
            node.ranges.iter().map(|&Range { start, end }| [labels.of(start), labels.of(end)]).collect();
        match &ranges[..] {
            [[start, end]] => {
                die.attributes.extend([address(dw::DW_AT_low_pc, start), address(dw::DW_AT_high_pc, end)])
            }
            _ => die.attributes.push(offset(dw::DW_AT_ranges, &self.unit.add_ranges(&ranges))),
        }
        die
    }

    /// A variable of static storage. It has no location if it has been dropped, nor have its bytes that are never written.
    fn global(&self, symbol: Symbol) -> Option<Die> {
        let mut die = Die::of(self.module.debug.globals.get(&symbol)?);
        let size = match &self.module.symbols[symbol].definition {
            Definition::Data(data) => data.size(),
            // An object that has lost its unused ends lists those last.
            &Definition::Alias(part, _) if self.module.symbols[part].name.ends_with(".used") => {
                self.module.debug.unwritten.get(&symbol)?.last()?.end
            }
            // One that has moved into a page of tables ends where the next starts.
            &Definition::Alias(page, start) if let Definition::Data(data) = &self.module.symbols[page].definition => {
                let starts = self.module.symbols.values().filter_map(|other| match other.definition {
                    Definition::Alias(target, offset) if target == page && offset > start => Some(offset as u32),
                    _ => None,
                });
                starts.min().unwrap_or(data.size()).saturating_sub(start as u32)
            }
            _ => return Some(die),
        };
        let mut is_stale = vec![false; size as usize];
        for range in self.module.debug.unwritten.get(&symbol).into_iter().flatten() {
            is_stale[range.start.min(size) as usize..range.end.min(size) as usize].fill(true);
        }
        let (mut tokens, mut start) = (Vec::new(), 0);
        for run in is_stale.chunk_by(PartialEq::eq) {
            tokens.extend((!run[0]).then_some(Token::Symbol(symbol, start)));
            tokens.extend((run.len() < is_stale.len()).then_some(Token::Piece(run.len() as u32)));
            start += run.len() as i32;
        }
        tokens.extend(is_stale.is_empty().then_some(Token::Symbol(symbol, 0)));
        let (expression, bytes) =
            assemble(&tokens, Names { module: self.module, device: self.device, function: symbol });
        die.attributes.extend(
            (bytes > 0).then(|| (dw::DW_AT_location, dw::DW_FORM_exprloc, format!(".uleb128 {bytes}{expression}"))),
        );
        Some(die)
    }

    fn finish(mut self, functions: Vec<(Symbol, Die)>) -> String {
        let (module, debug) = (self.module, &self.module.debug);
        let mut functions: FxHashMap<Symbol, Die> = functions.into_iter().collect();
        let mut without_code = BTreeSet::new();
        for (symbol, data) in module.symbols.iter() {
            let routine = debug.functions.get(&symbol).copied();
            let Some(mut die) = functions.remove(&symbol) else {
                // Coverage lists a function that was inlined or dropped too.
                without_code.extend(routine);
                let is_wanted = !self.nested.contains(&symbol)
                    && (matches!(data.definition, Definition::Data(_) | Definition::Alias(..))
                        || debug.unwritten.get(&symbol).is_some_and(|it| !it.is_empty()));
                let global = is_wanted.then(|| self.global(symbol)).flatten();
                self.unit.entries.extend(global);
                continue;
            };
            let plain = || Entry::new(dw::DW_TAG_subprogram).with(dw::DW_AT_name, Detail::Text(data.name.clone()));
            let said = match routine {
                Some(index) if self.inlined.contains(&index) => {
                    vec![unit::reference(dw::DW_AT_abstract_origin, &routine_label(index))]
                }
                Some(index) => Die::of(&debug.routines[index].0).attributes,
                None => Die::of(&plain()).attributes,
            };
            die.attributes.splice(0..0, said);
            // A result that no caller needs is no longer returned.
            let returns = module.function(symbol).is_some_and(|function| function.result > 0);
            let result = routine.filter(|_| returns).and_then(|index| debug.routines[index].1.as_ref());
            die.attributes.extend(result.map(|result| encode(dw::DW_AT_type, result)));
            self.unit.entries.push(die);
        }
        for &index in self.inlined.union(&without_code) {
            let inline = self.inlined.contains(&index).then_some(Detail::Unsigned(dw::DW_INL_inlined.0.into()));
            let die = Die::of(&debug.routines[index].0.clone().with(dw::DW_AT_inline, inline));
            self.unit.entries.push(Die { label: Some(routine_label(index)), ..die });
        }
        self.unit.add_types(&debug.types);
        let mut text = String::new();
        self.unit.write(&mut text);
        text
    }
}
