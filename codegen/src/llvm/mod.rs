//! Reads the IR text of LLVM 14 to 22, and links and lowers it to one [`Module`]. `docs/reference/llvm-ir.md` says what is taken.
//!
//! There is no syntax tree. [`outline`] finds each source's symbols, [`symbols`] links them, and a [`Translator`] then
//! reads each definition that prevailed, checks it, and emits our IR through a [`Builder`].

mod aggregate;
mod asm;
mod asm_classes;
mod asm_text;
mod attributes;
mod body;
mod builder;
mod builtin;
mod call;
mod cursor;
mod data;
mod debug;
mod expression;
mod float;
mod format;
mod integer;
mod intrinsic;
mod lexer;
mod marks;
mod memory;
mod methods;
mod operand;
mod outline;
mod places;
mod regroup;
mod symbols;
mod terminator;
#[cfg(test)]
mod tests;
mod translator;
mod types;

use rustc_hash::FxHashMap;

use crate::ir::{Definition, Module};
use crate::{Error, Source};
use attributes::Attributes;
use builder::Builder;
use cursor::Cursor;
use data::Aliasee;
use format::Format;
use lexer::Kind;
use outline::{Global, Outline, Role};
pub use places::REGISTER_VARIABLE;
use symbols::{Resolved, Symbols};
use translator::{Translator, Typed, Unit};
use types::{Shape, Type, Types};

type Result<T> = std::result::Result<T, Error>;

/// Of brackets, of named types, and of aliases.
const MAX_NESTING: usize = 100;
const MAX_INTEGER_BITS: u32 = 4096;
const MAX_LANES: u32 = 256;
/// Of an aggregate or a vector that is held as a value.
const MAX_VALUE_BYTES: u32 = 4096;
/// Of a global variable: all that 24 bits can address.
const MAX_OBJECT_BYTES: u32 = 1 << 24;

/// Links the sources into one module.
pub(crate) fn parse(sources: &[Source]) -> Result<Module> {
    let tokens = sources.iter().map(lexer::tokenize).collect::<Result<Vec<_>>>()?;
    let mut types: Vec<Types> = sources.iter().map(|_| Types::default()).collect();
    let outlines = (sources.iter().zip(&tokens).zip(&mut types))
        .map(|((source, tokens), types)| Outline::read(Cursor::new(source, tokens), types))
        .collect::<Result<Vec<_>>>()?;
    let mut symbols = Symbols::default();
    let resolved = symbols.resolve(&outlines, &mut types)?;

    let mut module = Module { sources: sources.to_vec(), ..Module::default() };
    let (mut aliases, mut bodies, mut fixed) = (Vec::new(), Vec::new(), Vec::new());
    let tags: Vec<_> = outlines.iter().map(|outline| marks::read_tags(outline, &mut module.tags)).collect();
    for (index, ((outline, resolved), types)) in outlines.iter().zip(&resolved).zip(&mut types).enumerate() {
        let unit = Unit { index: index as u32, outline, resolved, tags: &tags[index] };
        let (mut defined, mut locals) = (Vec::new(), FxHashMap::default());
        for (global, resolved) in outline.globals.iter().zip(resolved) {
            let mut translator = Translator::new(unit, types, &mut symbols, global.ty);
            if global.is_reserved() {
                translator.reserved_list(global, &mut module)?;
            }
            let Some(symbol) = resolved.defines else { continue };
            let definition = match global.role {
                Role::Function { body: None } => continue,
                Role::Function { body: Some(body) } => {
                    let (function, names) = translator.function(global, body)?;
                    defined.push((symbol, global.name));
                    locals.insert(symbol, names);
                    Definition::Function(Box::new(function))
                }
                Role::Variable { constant } => Definition::Data(translator.variable(global, constant)?),
                Role::Alias => match translator.alias()? {
                    Aliasee::Symbol(target, offset) => {
                        aliases.push((symbol, global.name));
                        Definition::Alias(target, offset)
                    }
                    Aliasee::Address(address) => {
                        fixed.push((symbol, address));
                        continue;
                    }
                },
            };
            symbols.table[symbol].definition = definition;
            symbols.table[symbol].section.clone_from(&global.attributes.section);
        }
        debug::read(unit, &locals, &mut symbols.table, &mut module.debug);
        bodies.extend(
            defined.into_iter().filter_map(|(symbol, name)| Some((symbol, name, locals.remove(&symbol)?.blocks))),
        );
    }
    for (symbol, name, blocks) in bodies {
        body::attach_labels(&mut symbols, symbol, name, &blocks)?;
    }
    symbols.see_through_aliases(&aliases)?;
    module.assembly = asm_text::link(&outlines, &resolved, &mut symbols);
    module.symbols = symbols.table;
    places::fix_addresses(&mut module, &fixed);
    places::place_in_registers(&mut module)?;
    regroup::run(&mut module);
    methods::align(&mut module);
    Ok(module)
}

/// The processor that a source of LLVM IR was generated for, as its first `"target-cpu"` attribute names it.
pub fn target_cpu(source: &Source) -> Option<&str> {
    let mut groups = source.text().lines().filter(|line| line.starts_with("attributes") || line.starts_with("define"));
    groups.find_map(|line| line.split_once(r#""target-cpu"=""#)?.1.split('"').next())
}
