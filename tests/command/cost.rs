use avrtakt_codegen::Source;
use avrtakt_codegen::inspect::cast_price;
use serde_json::json;

use crate::support::{Folder, repository, target};

const COUNTDOWN: &str = ".global main\nmain:\n ldi r24, 3\nagain:\n dec r24\n brne again\n ret\n";

#[test]
fn a_linked_program_has_the_manuals_cycles_for_each_way_out() {
    let folder = Folder::new();
    folder.write("a.s", COUNTDOWN).run("avrtakt build a.s -o a.elf");
    let report = folder.json(0, "avrtakt cost a.elf --json", &[]);
    let mut blocks = report["functions"].as_array().unwrap().iter().flat_map(|it| it["blocks"].as_array().unwrap());
    let again = blocks.find(|block| block["instructions"][0]["mnemonic"] == "dec").unwrap();
    assert_eq!(again["instructions"][1]["mnemonic"], "brne");
    assert_eq!([&again["exits"][0]["cycles"], &again["exits"][1]["cycles"]], [&json!([2, 2]), &json!([3, 3])]);
    let node = format!("b{}", again["start"]);
    assert!(folder.run("avrtakt cost a.elf --dot").contains(&format!("{node} -> {node} [label=\"3\"")));
}

#[test]
fn the_query_for_casts_agrees_with_the_command() {
    let path = repository("tests/command/choices/casts.ll");
    let (source, target) = (Source::new("casts.ll", std::fs::read_to_string(&path).unwrap()), target("atmega328p"));
    let report = Folder::new().json(0, "avrtakt cost --json", &[&path]);
    for row in report["functions"].as_array().unwrap().iter().flat_map(|it| it["instructions"].as_array().unwrap()) {
        let is_cast = ["zext", "sext", "trunc"].iter().any(|cast| row["text"].as_str().unwrap().contains(cast));
        let price = cast_price(&source, row["line"].as_u64().unwrap() as u32, &target).ok();
        assert_eq!(price.map(|price| price.cycles), row["cycles"].as_u64().filter(|_| is_cast), "{row}");
    }
}
