//! Turns Microchip's XML description of a part (ATDF) into a device file.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::corrections;
use crate::error::ModelError;
use crate::source::VERSION;

type Element<'a> = Node<'a, 'a>;
type Result<T> = std::result::Result<T, ModelError>;

const MAX_VECTORS: u32 = 1024;
const MAX_NESTING: usize = 4;

fn error(at: Element<'_>, message: impl Into<String>) -> ModelError {
    ModelError::at(at.document().input_text(), at.range(), message)
}

fn all<'a>(within: Element<'a>, tag: &'static str) -> impl Iterator<Item = Element<'a>> {
    within.descendants().filter(move |node| node.has_tag_name(tag))
}

fn named<'a>(parent: Element<'a>, tag: &str, name: &str) -> Option<Element<'a>> {
    parent.children().find(|node| node.has_tag_name(tag) && node.attribute("name") == Some(name))
}

fn text<'a>(element: Element<'a>, attribute: &str) -> Result<&'a str> {
    element.attribute(attribute).ok_or_else(|| error(element, format!("the attribute `{attribute}` is missing")))
}

/// Numbers stay under 2^31, so that two can be added.
fn number(element: Element<'_>, attribute: &str) -> Result<u32> {
    let digits = text(element, attribute)?.to_ascii_lowercase();
    let parsed = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16));
    parsed
        .ok()
        .filter(|&number| number < 1 << 31)
        .ok_or_else(|| error(element, format!("`{attribute}` is out of range")))
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn key(name: &str) -> String {
    let bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if bare { name.to_owned() } else { string(name) }
}

/// A `NAME=VALUE` word of a string of bits or pins.
fn word(name: &str, value: &str) -> String {
    [name, value].map(|part| part.replace(|c: char| c == '=' || c.is_whitespace(), "_")).join("=")
}

/// An array of strings, wrapped into lines.
fn strings(items: &[impl AsRef<str>]) -> String {
    let quoted: Vec<String> = items.iter().map(|item| string(item.as_ref())).collect();
    let lines: Vec<String> = quoted.chunks(7).map(|line| format!("    {},\n", line.join(", "))).collect();
    format!("[\n{}]", lines.concat())
}

pub(super) fn to_toml(xml: &str) -> Result<String> {
    let document = Document::parse(xml).map_err(|error| ModelError::new(format!("not well-formed XML: {error}")))?;
    let root = document.root_element();
    let part = |tag| all(root, tag).next().ok_or_else(|| error(root, format!("not ATDF: it has no <{tag}>")));
    let (device, modules) = (part("device")?, part("modules")?);
    let name = text(device, "name")?.to_ascii_lowercase();
    let (flash_size, memories) = memories(device)?;
    let isa = instruction_set(device, modules, flash_size)?;
    let mut lines = vec![
        "# Generated from Microchip's ATDF file (Apache-2.0) by `cargo run -p avrtakt-hw-models --example from_atdf`."
            .into(),
        format!("version = {VERSION}\nname = {0}\ncpu = {0}", string(&name)),
        format!("core = \"{}\"\narch = {}\nreduced = {}", isa.core, isa.arch, isa.core == "avrrc"),
        format!("without = {}", strings(&isa.without)),
    ];
    lines.extend(memories);
    lines.push(format!("vector_size = {}", if isa.without.contains(&"jmp") { 2 } else { 4 }));
    lines.extend(vectors(device, modules)?);
    lines.extend(peripherals(&name, device, modules)?);
    // The headers of the older families do not name these.
    if isa.arch > 100 {
        lines.extend(settings(modules)?);
    }
    Ok(lines.join("\n") + "\n")
}

/// The size of flash, and the lines that describe the memories.
fn memories(device: Element<'_>) -> Result<(u32, Vec<String>)> {
    let space = |id: &str| all(device, "address-space").find(|space| space.attribute("id") == Some(id));
    let required = |id: &str| space(id).ok_or_else(|| error(device, format!("there is no address space `{id}`")));
    let (program, data) = (required("prog")?, required("data")?);
    let segment = |wanted: &dyn Fn(Element<'_>) -> bool| -> Result<Option<(u32, u32)>> {
        let found = all(data, "memory-segment").find(|&it| it.attribute("external") != Some("true") && wanted(it));
        found.map(|segment| Ok((number(segment, "start")?, number(segment, "size")?))).transpose()
    };
    let of_type = |kind: &str| segment(&|segment| segment.attribute("type") == Some(kind));

    let flash = number(program, "size")?;
    let page = all(program, "memory-segment").find_map(|segment| number(segment, "pagesize").ok()).unwrap_or(2);
    let mut lines = vec![format!("flash = {{ size = {flash:#x}, page = {page:#x} }}")];
    for kind in ["io", "ram"] {
        let (start, size) =
            of_type(kind)?.ok_or_else(|| error(data, format!("there is no segment of type `{kind}`")))?;
        lines.push(format!("{kind} = {{ start = {start:#x}, size = {size:#x} }}"));
    }
    if let Some((start, size)) = of_type("eeprom")? {
        lines.push(format!("eeprom = {{ size = {size:#x}, mapped_at = {start:#x} }}"));
    } else if let Some(eeprom) = space("eeprom") {
        lines.push(format!("eeprom = {{ size = {:#x} }}", number(eeprom, "size")?));
    }
    let is_window = |it: Element<'_>| matches!(it.attribute("name"), Some("MAPPED_PROGMEM" | "MAPPED_FLASH"));
    if let Some((start, size)) = segment(&is_window)? {
        // A window smaller than flash shows the last section after reset.
        let (size, offset) = (size.min(flash), flash.saturating_sub(size));
        lines.push(format!("mapped_flash = {{ start = {start:#x}, size = {size:#x}, offset = {offset:#x} }}"));
    }
    Ok((flash, lines))
}

struct InstructionSet {
    core: &'static str,
    arch: u8,
    without: Vec<&'static str>,
}

/// ATDF does not list instructions. They follow from the family and the size of flash.
fn instruction_set(device: Element<'_>, modules: Element<'_>, flash: u32) -> Result<InstructionSet> {
    // The small USB parts and the ATmega103 are the only megaAVRs without a multiplier.
    let name = text(device, "name")?.to_ascii_lowercase();
    let is_exception = name.ends_with("u2") || ["at90usb82", "at90usb162", "atmega103"].contains(&name.as_str());
    let multiplies = device.attribute("family") == Some("megaAVR") && !is_exception;
    let has_module = |name| named(modules, "module", name).is_some();
    let kib = flash / 1024;
    let (core, arch) = match (text(device, "architecture")?, kib) {
        ("AVR8L", _) => ("avrrc", 100),
        ("AVR8X", ..64) => ("avrxt", 103),
        ("AVR8X", 64) => ("avrxt", 102),
        ("AVR8X", _) => ("avrxt", 104),
        ("AVR8_XMEGA", ..=64) => ("avrxm", 102),
        ("AVR8_XMEGA", ..=128) => ("avrxm", 104 + u8::from(has_module("EBI"))),
        ("AVR8_XMEGA", _) => ("avrxm", 106 + u8::from(has_module("EBI"))),
        ("AVR8", _) => match (multiplies, kib) {
            (true, ..=8) => ("avre", 4),
            (true, ..=64) => ("avre", 5),
            (true, ..=128) => ("avre", 51),
            (true, _) => ("avre", 6),
            (false, ..=8) => ("avre", 25),
            (false, _) => ("avre", 35),
        },
        (other, _) => return Err(error(device, format!("the architecture `{other}` is not an 8-bit AVR"))),
    };
    let groups: [(bool, &[&str]); 8] = [
        (matches!(arch, 25 | 35 | 100), &["mul", "muls", "mulsu", "fmul", "fmuls", "fmulsu"]),
        (kib <= 8, &["jmp", "call"]),
        (kib <= 64, &["elpm"]),
        (kib <= 128, &["eijmp", "eicall"]),
        (core == "avre", &["spm Z+"]),
        (core == "avrrc", &["movw", "adiw", "sbiw", "lpm", "spm"]),
        (core != "avrxm", &["des"]),
        // Of the XMEGAs, those with USB have the atomic instructions.
        (core != "avrxm" || !has_module("USB"), &["xch", "las", "lac", "lat"]),
    ];
    let without = groups.iter().filter(|(lacks, _)| *lacks).flat_map(|(_, names)| names.iter().copied()).collect();
    Ok(InstructionSet { core, arch, without })
}

fn vectors(device: Element<'_>, modules: Element<'_>) -> Result<Vec<String>> {
    let mut vectors = vec!["RESET".to_owned()];
    let mut aliases = Vec::new();
    let mut add = |first: u32, instance: Option<&str>, interrupt: Element<'_>| -> Result<()> {
        let (index, name) = (first + number(interrupt, "index")?, text(interrupt, "name")?);
        if index >= MAX_VECTORS {
            return Err(error(interrupt, format!("a device has at most {MAX_VECTORS} vectors")));
        }
        vectors.resize(vectors.len().max(index as usize + 1), String::new());
        let name = instance.map_or(name.to_owned(), |instance| format!("{instance}_{name}"));
        if vectors[index as usize].is_empty() {
            vectors[index as usize] = name;
        } else if vectors[index as usize] != name {
            aliases.push(word(&name, &format!("{index:#x}")));
        }
        Ok(())
    };
    for interrupt in all(device, "interrupt") {
        add(0, interrupt.attribute("module-instance"), interrupt)?;
    }
    for used in all(device, "interrupt-group") {
        let wanted = text(used, "name-in-module")?;
        let group = all(modules, "interrupt-group").find(|group| group.attribute("name") == Some(wanted));
        for interrupt in group.into_iter().flat_map(|group| all(group, "interrupt")) {
            add(number(used, "index")?, used.attribute("module-instance"), interrupt)?;
        }
    }
    let aliases = (!aliases.is_empty()).then(|| format!("vector_aliases = {}", string(&aliases.join(" "))));
    Ok([format!("vectors = {}", strings(&vectors))].into_iter().chain(aliases).collect())
}

/// The named values of each field, shifted to where the field lies.
fn settings(modules: Element<'_>) -> Result<Vec<String>> {
    let mut groups: BTreeMap<&str, BTreeMap<&str, u32>> = BTreeMap::new();
    for module in modules.children() {
        for field in all(module, "bitfield") {
            let (Some(name), Ok(mask @ 1..)) = (field.attribute("values"), number(field, "mask")) else { continue };
            for value in named(module, "value-group", name).into_iter().flat_map(|group| all(group, "value")) {
                let Ok(number) = number(value, "value") else { continue };
                groups.entry(name).or_default().entry(text(value, "name")?).or_insert(number << mask.trailing_zeros());
            }
        }
    }
    let entries = groups.into_iter().map(|(group, values)| {
        let words: Vec<String> = values.iter().map(|(name, value)| word(name, &format!("{value:#x}"))).collect();
        format!("{} = {}", key(group), string(&words.join(" ")))
    });
    Ok(["\n[settings]".to_owned()].into_iter().chain(entries).collect())
}

fn peripherals(part: &str, device: Element<'_>, modules: Element<'_>) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut layouts = BTreeMap::new();
    for instance in all(device, "instance") {
        let placed = all(instance, "register-group").find(|group| group.attribute("address-space") == Some("data"));
        let (Some(placed), Some(kind)) = (placed, instance.parent()) else { continue };
        let (kind, layout) = (text(kind, "name")?, text(placed, "name-in-module")?);
        let Some(module) = named(modules, "module", kind) else { continue };
        let mut registers = BTreeMap::new();
        add_registers(part, module, layout, "", 0, &mut registers)?;
        layouts.insert(layout, registers);
        let name = text(instance, "name")?;
        lines.push(format!("\n[peripherals.{}]\nmodule = {}", key(name), string(kind)));
        if layout != name {
            lines.push(format!("layout = {}", string(layout)));
        }
        if let at @ 1.. = number(placed, "offset")? {
            lines.push(format!("at = {at:#x}"));
        }
        // Only the families whose headers have structs give one.
        let size = named(module, "register-group", layout).and_then(|group| number(group, "size").ok());
        lines.extend(corrections::size(part, layout).or(size).map(|size| format!("size = {size:#x}")));
        let mut pins = pins(instance);
        corrections::mend_pins(part, name, &mut pins);
        if !pins.is_empty() {
            lines.push(format!("pins = {}", string(&pins.join(" "))));
        }
        let routes: Vec<String> = routes(instance).iter().map(|route| format!("    {},\n", string(route))).collect();
        if !routes.is_empty() {
            lines.push(format!("routes = [\n{}]", routes.concat()));
        }
    }
    for (name, registers) in layouts {
        lines.push(format!("\n[layouts.{}]", key(name)));
        let mut registers: Vec<_> = registers.into_iter().collect();
        registers.sort_by_key(|&(_, (offset, _))| offset);
        lines.extend(registers.into_iter().map(|(name, (_, entry))| format!("{} = {{ {entry} }}", key(&name))));
    }
    Ok(lines)
}

fn pin(signal: Element<'_>) -> Option<String> {
    let name = format!("{}{}", signal.attribute("group")?, signal.attribute("index").unwrap_or_default());
    Some(word(&name, signal.attribute("pad")?))
}

/// The number of a signal's alternative position, which its function ends in: `ALT` is 1, and `ALT3` is 3.
fn alternative(signal: Element<'_>) -> u8 {
    let number = signal.attribute("function").and_then(|function| function.rsplit_once("ALT"));
    number.map_or(0, |(_, digits)| digits.parse().unwrap_or(1))
}

fn pins(instance: Element<'_>) -> Vec<String> {
    all(instance, "signal").filter(|&signal| alternative(signal) == 0).filter_map(pin).collect()
}

fn routes(instance: Element<'_>) -> Vec<String> {
    let mut routes: BTreeMap<(&str, u8), Vec<String>> = BTreeMap::new();
    for signal in all(instance, "signal") {
        let field = signal.attribute("field").and_then(|field| field.strip_prefix("PORTMUX."));
        if let Some(field) = field.filter(|field| field.contains('.')) {
            routes.entry((field, alternative(signal))).or_default().extend(pin(signal));
        }
    }
    let text = |((field, value), pins): ((&str, u8), Vec<String>)| {
        format!("{} {}", word(field, &value.to_string()), pins.join(" "))
    };
    routes.into_iter().map(text).collect()
}

/// Adds each register of a group, and of the groups inside it, as its offset and the text of its entry.
fn add_registers(
    part: &str,
    module: Element<'_>,
    group: &str,
    prefix: &str,
    base: u32,
    registers: &mut BTreeMap<String, (u32, String)>,
) -> Result<()> {
    for child in named(module, "register-group", group).iter().flat_map(Node::children) {
        if !child.has_tag_name("register") && !child.has_tag_name("register-group") {
            continue;
        }
        // Older descriptions have a group for each of TCA's modes, and newer ones mark each register.
        let mode = child.attribute("modes").filter(|_| group == "TCA").map_or(String::new(), |mode| format!("{mode}."));
        let (name, offset) =
            (format!("{prefix}{mode}{}", text(child, "name")?), base.saturating_add(number(child, "offset")?));
        if child.has_tag_name("register") {
            registers.entry(name).or_insert((offset, register_entry(part, child, offset)?));
        } else if prefix.matches('.').count() < MAX_NESTING {
            add_registers(part, module, text(child, "name-in-module")?, &format!("{name}."), offset, registers)?;
        }
    }
    Ok(())
}

fn register_entry(part: &str, register: Element<'_>, offset: u32) -> Result<String> {
    let mut entry = format!("at = {offset:#x}");
    if let size @ 2.. = number(register, "size")? {
        entry += &format!(", size = {size}");
    }
    if let Ok(reset @ 1..) = number(register, "initval") {
        entry += &format!(", reset = {reset:#x}");
    }
    let group = register.parent().and_then(|group| group.attribute("name")).unwrap_or_default();
    let mut fields: Vec<_> = corrections::fields(part, group, text(register, "name")?).collect();
    for field in all(register, "bitfield") {
        let (name, Ok(mask)) = (text(field, "name")?, number(field, "mask")) else { continue };
        if fields.iter().all(|&(known, _)| known != name) {
            fields.push((name, mask));
        }
    }
    if !fields.is_empty() {
        let fields: Vec<String> = fields.iter().map(|(name, mask)| word(name, &format!("{mask:#x}"))).collect();
        entry += &format!(", bits = {}", string(&fields.join(" ")));
    }
    Ok(entry)
}
