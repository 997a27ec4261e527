//! A generated program as C. It includes no header, so that it builds quickly.

use super::program::*;

const PRELUDE: &str = r#"typedef unsigned char u8;
typedef unsigned int u16;
typedef unsigned long u32;
#define REG(address) (*(volatile u8 *)(address))
#define HELPER static inline __attribute__((always_inline)) void
#define SEI __asm__ volatile("sei" ::: "memory")
#define SLEEP __asm__ volatile("sleep")
HELPER set_bit(volatile u8 *port, u8 bit) { *port |= 1 << bit; }
HELPER clear_bit(volatile u8 *port, u8 bit) { *port &= ~(1 << bit); }
HELPER write_pin(volatile u8 *port, u8 bit, u8 level) { if (level) set_bit(port, bit); else clear_bit(port, bit); }
static inline void unlock(volatile u8 *port, u8 key, u8 value) { *port = key; *port = value; }
"#;

pub fn text(program: &Program) -> String {
    let mut text = PRELUDE.to_owned();
    for bits in [8, 16, 32] {
        let entries = join(&program.inputs, ", ", |input| (input & u32::MAX >> (32 - bits)).to_string());
        text += &format!("volatile u{bits} in{bits}[] = {{{entries}}};\n");
    }
    let (pointed, base) = (program.part.address(Register::Pointed), program.part.block.0);
    text += &format!("volatile u8 *volatile ports[] = {{&REG({pointed:#x}), &REG({base:#x})}};\n");
    for (index, function) in program.functions.iter().enumerate() {
        text += &format!("\nstatic {} u8 f{index}(u8 v0) {{\n", function.specifiers);
        text += "    volatile u8 *pointed = ports[0], *block = ports[1];\n";
        let variables = || function.variables.iter().enumerate();
        for (at, size) in variables().skip(1) {
            text += &format!("    u{0} v{at} = in{0}[{at}];\n", 8 * size);
        }
        let bytes = variables().flat_map(|(at, &size)| (0..size).map(move |part| Value::Byte(at, part)));
        let digest = join(bytes, " ^ ", |byte| value(&byte));
        text += &format!("{}    return {digest};\n}}\n", indented(&function.body));
    }
    let last = program.functions.len() - 1;
    let runs = join(&program.runs, "", |input| format!("    REG({pointed:#x}) = f{last}(in8[{input}]);\n"));
    text + &format!("\nint main(void) {{\n{runs}    return 0;\n}}\n")
}

fn join<T>(items: impl IntoIterator<Item = T>, between: &str, spell: impl FnMut(T) -> String) -> String {
    items.into_iter().map(spell).collect::<Vec<_>>().join(between)
}

fn indented(body: &[Statement]) -> String {
    join(join(body, "\n", statement).lines(), "", |line| format!("    {line}\n"))
}

fn value(byte: &Value) -> String {
    match byte {
        Value::Constant(constant) => constant.to_string(),
        Value::Byte(variable, 0) => format!("(u8)v{variable}"),
        Value::Byte(variable, part) => format!("(u8)(v{variable} >> {})", 8 * part),
        Value::Binary(operator, operands) => {
            let [a, b] = operands.each_ref().map(value);
            match operator {
                Operator::Add => format!("(u8)({a} + {b})"),
                Operator::Or => format!("(u8)({a} | {b})"),
                Operator::Xor => format!("(u8)({a} ^ {b})"),
                Operator::Multiply => format!("(u8)((u16){a} * {b})"),
                Operator::Shift => format!("(u8)({a} << ({b} & 7))"),
                Operator::Divide => format!("(u8)({a} / ({b} | 1))"),
            }
        }
        Value::Choice(choice) => format!("({} ? {} : {})", condition(&choice.0), value(&choice.1), value(&choice.2)),
    }
}

fn condition(test: &Condition) -> String {
    match test {
        Condition::Bit(byte, bit) => format!("({} & {})", value(byte), 1 << bit),
        Condition::Below(a, b) => format!("({} < {})", value(a), value(b)),
    }
}

fn register(place: Register) -> String {
    match place {
        Register::Direct(address) => format!("REG({address:#x})"),
        Register::Pointed => "*pointed".to_owned(),
        Register::Field(offset) => format!("block[{offset}]"),
    }
}

fn access(access: &Access) -> String {
    match *access {
        Access::Write(place, ref byte) => format!("{} = {};", register(place), value(byte)),
        Access::Set(place, mask) => format!("{} |= {mask};", register(place)),
        Access::Bit(BitChange { address, bit, set, by_helper }) => match (by_helper, set) {
            (true, true) => format!("set_bit(&REG({address:#x}), {bit});"),
            (true, false) => format!("clear_bit(&REG({address:#x}), {bit});"),
            (false, true) => format!("REG({address:#x}) |= 1 << {bit};"),
            (false, false) => format!("REG({address:#x}) &= ~(1 << {bit});"),
        },
        Access::Delay(cycles) => format!("__builtin_avr_delay_cycles({cycles});"),
        Access::Sleep => "SEI; SLEEP;".to_owned(),
    }
}

fn statement(statement: &Statement) -> String {
    match statement {
        Statement::Add(variable, other, byte) => format!("v{variable} += (u32)v{other} + {};", value(byte)),
        Statement::Call(variable, callee, byte) => format!("v{variable} += f{callee}({});", value(byte)),
        Statement::Row(row) => join(row, " ", access),
        Statement::Unlock(address, key, byte) => format!("unlock(&REG({address:#x}), {key}, {});", value(byte)),
        Statement::Rewrite(place, [first, second]) => {
            format!("{{ u8 old = {0}; {0} = old | {first}; {0} = old | {second}; }}", register(*place))
        }
        Statement::WritePin(address, bit, test) => {
            format!("write_pin(&REG({address:#x}), {bit}, {});", condition(test))
        }
        Statement::Wait(test) => {
            format!("__asm__ volatile(\"cli\" ::: \"memory\"); if {} {{ SEI; SLEEP; }} else SEI;", condition(test))
        }
        Statement::Assembly(row) => assembly(row),
        Statement::If(test, then, otherwise) => {
            format!("if {} {{\n{}}} else {{\n{}}}", condition(test), indented(then), indented(otherwise))
        }
        Statement::Switch(byte, arms) => {
            let arms =
                join(arms.iter().enumerate(), "", |(at, arm)| format!("case {at}:\n{}    break;\n", indented(arm)));
            format!("switch ({} & 7) {{\n{arms}}}", value(byte))
        }
        Statement::Repeat(times, body) => {
            format!("for (u8 left = {} & 3; left; left--) {{\n{}}}", value(times), indented(body))
        }
        Statement::ReturnIf(test, byte) => format!("if {} return {};", condition(test), value(byte)),
    }
}

fn assembly(row: &AssemblyRow) -> String {
    let expression = |index: usize| match row.operands[index].source {
        Source::Changed(variable) | Source::Read(variable) => format!("v{variable}"),
        Source::Constant(constant) => format!("(u8){constant}"),
    };
    let is_changed = |&index: &usize| matches!(row.operands[index].source, Source::Changed(_));
    let operand = |index: usize| {
        let plus = if is_changed(&index) { "+" } else { "" };
        format!("[o{index}] \"{plus}{}\"({})", row.operands[index].constraint, expression(index))
    };
    let (changed, read): (Vec<usize>, Vec<usize>) = (0..row.operands.len()).partition(is_changed);
    let counter = if row.rounds > 1 { ", [rounds] \"+r\"(rounds)" } else { "" };
    let list = format!("{}{counter} : {}", join(changed, ", ", operand), join(read, ", ", operand));

    let name = |(index, part): OperandByte| format!("%{}[o{index}]", ["A", "B", "C", "D"][part]);
    let shared = |text: &str| format!("    __asm__ volatile(\"{text}\" : OPERANDS);\n");
    let store = |byte| format!("sts {:#x}, {}", row.address, name(byte));
    let mut steps = join(&row.steps, "", |&step| match step {
        Step::Store(byte) => shared(&store(byte)),
        Step::Add(to, from) => shared(&format!("add {}, {}\\n{}", name(to), name(from), store(to))),
        Step::InvertAlone(byte) => format!("    __asm__ volatile(\"com {}\" : {});\n", name(byte), operand(byte.0)),
        Step::StoreInC(index) => format!("    REG({:#x}) = {};\n", row.address, expression(index)),
        Step::Nop => "    __asm__ volatile(\"nop\");\n".to_owned(),
    });
    if row.rounds > 1 {
        steps =
            format!("    u8 rounds = {};\n{}{steps}", row.rounds, shared("1:")) + &shared("dec %[rounds]\\nbrne 1b");
    }
    format!("{{\n#define OPERANDS {list}\n{steps}#undef OPERANDS\n}}")
}
