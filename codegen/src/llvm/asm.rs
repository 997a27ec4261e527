//! Inline assembly: LLVM's constraint strings, as operands and clobbers.

use std::fmt::Write;

use super::asm_text::with_relative_branches;
use super::call::Arguments;
use super::{Attributes, Cursor, Result, Shape, Translator, Type, Typed};
use crate::ir::{Access, AsmOperand, InlineAsm, Inst, Op, Value, Wrap};
use crate::syntax::{Reference, instructions, mentions};

/// Which way `asm goto` left: 0, or the number of a label from 1; and how many labels it has.
type Exit = (Value, usize);

/// A statement, as far as its constraints are read.
struct Statement {
    asm: InlineAsm,
    inputs: Vec<Value>,
    /// The type of each register output, and the address to store it at unless the call returns it.
    outputs: Vec<(Type, Option<Value>)>,
    labels: usize,
}

/// The addresses of a variable, and of the copy that assembly works on.
struct Copied {
    original: Value,
    copy: Value,
    width: u32,
}

impl<'a> Translator<'a, '_> {
    /// What follows `asm`.
    pub(super) fn inline_assembly(&mut self, ty: Type, may_jump: bool) -> Result<(Option<Value>, Option<Exit>)> {
        let has_effects = self.cursor.eat("sideeffect");
        self.cursor.eat("alignstack");
        self.cursor.eat("inteldialect");
        self.cursor.eat("unwind");
        // clang takes these for the marks of other machines' assembly dialects. On AVR they are just characters.
        let plain = |piece: &str| piece.replace("$|", "|").replace("$(", "{").replace("$)", "}");
        let mut template = self.cursor.assembly()?.split("$$").map(plain).collect::<Vec<_>>().join("$$");
        if !self.unit.outline.is_from_c {
            template = with_relative_branches(&template, true);
        }
        self.cursor.expect(",")?;
        let at = self.cursor;
        let constraints = self.cursor.string()?;
        let arguments = self.arguments()?;
        self.call_tail(&mut Attributes::default())?;

        let asm = InlineAsm { template, operands: Vec::new(), clobbers: 0, has_effects };
        let mut statement = Statement { asm, inputs: Vec::new(), outputs: Vec::new(), labels: 0 };
        self.constraints(&mut statement, &constraints, at, ty, &arguments)?;
        super::asm_classes::narrow(&mut statement.asm);
        let changed = self.displace(&mut statement);
        let Statement { mut asm, inputs, outputs, labels } = statement;
        if labels > if may_jump { u8::MAX.into() } else { 0 } {
            return Err(at.error("only `callbr` takes labels, and at most 255"));
        }
        if labels > 0 {
            report_exit(&mut asm, labels);
        }
        let size = outputs.iter().map(|&(ty, _)| self.types[ty].size).sum::<u32>() + u32::from(labels > 0);
        let all = self.build.emit(Op::Asm(Box::new(asm)), size * 8, &inputs);
        for Copied { copy, original, width } in changed {
            let value = self.build.load(copy, width, Access::default());
            self.build.store(original, value, Access::default());
        }

        let (mut returned, mut offset) = (Vec::new(), 0);
        for (ty, address) in outputs {
            let bytes = self.build.extract(all, offset, self.types[ty].size * 8);
            offset += self.types[ty].size;
            match address {
                Some(address) => self.build.store(address, bytes, Access::default()),
                None => returned.push(bytes),
            }
        }
        let exit = (labels > 0).then(|| (self.build.extract(all, offset, 8), labels));
        let joined = (!returned.is_empty()).then(|| self.build.concat(&returned));
        Ok((joined.map(|bytes| self.loaded_form(bytes, ty).value), exit))
    }

    fn constraints(
        &mut self,
        statement: &mut Statement,
        text: &str,
        at: Cursor,
        result: Type,
        arguments: &Arguments<'a>,
    ) -> Result<()> {
        let mismatch = || at.error("these constraints do not match the arguments and the result");
        let mut returned = match &self.types[result].shape {
            Shape::Void => Vec::new(),
            Shape::Struct { fields, .. } => fields.to_vec(),
            _ => vec![result],
        }
        .into_iter();
        let mut passed = arguments.values.iter().zip(&arguments.element_types);
        for constraint in text.split(',').filter(|constraint| !constraint.is_empty()) {
            let letters = constraint.trim_start_matches(['=', '&', '*', '%', '~', '!']);
            let prefix = &constraint[..constraint.len() - letters.len()];
            // Of several alternatives the first will do, as any can be met by copies.
            let letters = letters.split('|').next().unwrap_or_default();
            let (is_output, early_clobber) = (prefix.contains('='), prefix.contains('&'));
            let mut output = |this: &Self, ty: Type, address| {
                statement.outputs.push((ty, address));
                let width = this.register_width(ty, at)?;
                Result::Ok(AsmOperand::Output { constraint: letters.into(), width, early_clobber })
            };
            let operand = if prefix == "~" {
                statement.asm.has_effects |= letters == "{memory}";
                statement.asm.clobbers |= clobbered_registers(letters);
                continue;
            } else if prefix == "!" {
                statement.labels += 1;
                continue;
            } else if prefix.contains('*') {
                let (&pointer, element) = passed.next().ok_or_else(mismatch)?;
                let address = self.writable(pointer)?;
                if letters.contains(['m', 'Q', 'o', 'X']) && !(is_output && letters.contains('r')) {
                    statement.asm.has_effects = true;
                    statement.inputs.push(address);
                    AsmOperand::Memory
                } else {
                    let ty = self.types.parse_sized(&mut element.ok_or_else(mismatch)?)?;
                    if is_output {
                        output(self, ty, Some(address))?
                    } else {
                        let width = self.register_width(ty, at)?;
                        statement.inputs.push(self.build.load(address, width, Access::default()));
                        AsmOperand::Input { constraint: letters.into() }
                    }
                }
            } else if is_output {
                output(self, returned.next().ok_or_else(mismatch)?, None)?
            } else {
                let (&input, _) = passed.next().ok_or_else(mismatch)?;
                self.assembly_input(statement, input, letters, at)?
            };
            statement.asm.operands.push(operand);
        }
        if returned.next().is_some() || passed.next().is_some() { Err(mismatch()) } else { Ok(()) }
    }

    fn assembly_input(&mut self, to: &mut Statement, input: Typed, letters: &str, at: Cursor) -> Result<AsmOperand> {
        self.register_width(input.ty, at)?;
        let bytes = self.stored_form(input);
        let (operand, value) = match letters.parse::<usize>().map(|index| (index, to.asm.operands.get(index))) {
            Ok((index, _)) if to.asm.operands.contains(&AsmOperand::Tied(index)) => {
                return Err(at.error(format!("two inputs are tied to output {index}")));
            }
            Ok((index, Some(&AsmOperand::Output { width, .. }))) => {
                (AsmOperand::Tied(index), self.build.resize(bytes, width, false))
            }
            Ok(_) => return Err(at.error(format!("the constraint `{letters}` names no register output"))),
            Err(_) => (AsmOperand::Input { constraint: letters.into() }, bytes),
        };
        to.inputs.push(value);
        Ok(operand)
    }

    /// A `Q` input is memory that `ldd` reaches, and clang passes its value. So all of them are stored side by side, and
    /// share one pointer: programs count on that, since avr-gcc gives them the frame pointer.
    ///
    /// With avr-gcc it is the variable itself, and programs store to it too. Those are given, to be copied back.
    fn displace(&mut self, Statement { asm, inputs, .. }: &mut Statement) -> Vec<Copied> {
        let is_displaced = |it: &AsmOperand| matches!(it, AsmOperand::Input { constraint } if constraint == "Q");
        let displaced: Vec<(usize, usize)> =
            asm.inputs().zip(0..).filter(|((_, it), _)| is_displaced(it)).map(|((index, _), at)| (index, at)).collect();
        let Some(&(first, _)) = displaced.first() else { return Vec::new() };
        let is_stored = |&&(index, _): &&(usize, usize)| {
            instructions(&asm.template)
                .any(|(operation, operands)| operation.starts_with("st") && mentions(operands[0], index))
        };
        let (stored, mut changed) = (displaced.iter().filter(is_stored).map(|it| it.0).collect::<Vec<_>>(), Vec::new());
        let size = displaced.iter().map(|&(_, input)| self.build.width(inputs[input]) / 8).sum();
        let (slot, mut offset) = (self.build.new_slot(size, 1), 0);
        for (index, input) in displaced {
            let (address, size) =
                (self.build.offset(slot, offset, Wrap::default()), self.build.width(inputs[input]) / 8);
            self.build.store(address, inputs[input], Access::default());
            if let Inst { op: Op::Load(_), width, ref args, .. } = self.build.function.insts[inputs[input]]
                && stored.contains(&index)
            {
                changed.push(Copied { original: args[0], copy: address, width });
            }
            asm.template = respelt(&asm.template, index, |modifier| {
                let byte = "ABCDEFGH".find(modifier)? as u16;
                Some(format!("${{{first}:a}}+{}", offset + byte))
            });
            let (constraint, value) = if index == first { ("b", slot) } else { ("n", self.build.constant(0, 8)) };
            (asm.operands[index], inputs[input]) = (AsmOperand::Input { constraint: constraint.into() }, value);
            offset += size as u16;
        }
        asm.has_effects = true;
        changed
    }

    fn register_width(&self, ty: Type, at: Cursor) -> Result<u32> {
        match self.types[ty].size {
            size @ 1..=32 => Ok(size * 8),
            size => Err(at.error(format!("an operand of {size} bytes does not fit in registers"))),
        }
    }
}

/// `{r24}`, `{r25r24}` or `{Z}`. The flags are taken to be clobbered always.
fn clobbered_registers(name: &str) -> u32 {
    match name.trim_matches(['{', '}']).to_ascii_lowercase().as_str() {
        "x" => 3 << 26,
        "y" => 3 << 28,
        "z" => 3 << 30,
        name => {
            name.split(['r', ':']).filter_map(|number| 1_u32.checked_shl(number.parse().ok()?)).fold(0, |a, b| a | b)
        }
    }
}

/// The template with what `spelling` makes of each mention of an operand, given the mention's modifier.
fn respelt(template: &str, operand: usize, spelling: impl Fn(&str) -> Option<String>) -> String {
    let (mut result, mut rest) = (String::new(), template);
    while let Some((before, reference, after)) = Reference::split(rest) {
        match spelling(reference.modifier).filter(|_| reference.operand == Some(operand)) {
            Some(spelt) => result.extend([before, &spelt]),
            None => result += &rest[..rest.len() - after.len()],
        }
        rest = after;
    }
    result + rest
}

/// Turns `asm goto` into assembly that runs to its end, with one more output that says which label it went to.
fn report_exit(asm: &mut InlineAsm, labels: usize) {
    let first = asm.operands.len();
    let local = |name: &dyn std::fmt::Display| format!(".Lgoto${{:uid}}_{name}");
    for label in 1..=labels {
        let spelling = |modifier: &str| matches!(modifier, "" | "l").then(|| local(&label));
        asm.template = respelt(&asm.template, first + label - 1, spelling);
    }
    asm.template += &format!("\n\tldi ${first}, 0");
    for label in 1..=labels {
        let _ = write!(asm.template, "\n\trjmp {}\n{}:\n\tldi ${first}, {label}", local(&"end"), local(&label));
    }
    asm.template += &format!("\n{}:", local(&"end"));
    asm.operands.push(AsmOperand::Output { constraint: "d".into(), width: 8, early_clobber: false });
    asm.has_effects = true;
}
