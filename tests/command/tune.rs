//! Profiles and `tune`.

use serde_json::{Value, json};

use crate::support::{Folder, repository, sample};

fn rare() -> String {
    std::fs::read_to_string(sample("rare.ll")).unwrap()
}

fn cycles(folder: &Folder, options: &str) -> u64 {
    folder.json(0, &format!("avrtakt run --json {options}"), &[])["cycles"].as_u64().unwrap()
}

#[test]
fn a_profile_counts_the_blocks_and_edges_of_the_ir_through_inlining() {
    let folder = Folder::new();
    folder.write("rare.ll", rare()).run("avrtakt build rare.ll -o rare.elf");
    let run = folder.json(0, "avrtakt run rare.elf --blocks --json --profile-out p.json", &[]);
    let profile: Value = serde_json::from_slice(&folder.read("p.json")).unwrap();
    let functions = &profile["functions"];
    assert_eq!(functions["main"]["calls"], 1);
    assert_eq!(functions["main"]["blocks"]["loop"]["count"], 256);
    assert_eq!(functions["step"]["blocks"]["entry"]["count"], 250);
    assert_eq!(
        [&functions["main"]["blocks"]["rare"]["count"], &functions["step"]["blocks"]["other"]["count"]],
        [6, 249]
    );
    let edges = functions["main"]["blocks"]["loop"]["edges"].as_array().unwrap();
    assert!(edges.contains(&json!({"function": "step", "to": "entry", "count": 250})), "{edges:?}");

    let blocks = ["main", "step"].into_iter().flat_map(|name| functions[name]["blocks"].as_object().unwrap().values());
    let in_main = run["blocks"].as_array().unwrap().iter().filter(|block| block["function"] == "main");
    let cycles = |block: &Value| block["cycles"].as_u64().unwrap();
    assert_eq!(blocks.map(cycles).sum::<u64>(), in_main.map(cycles).sum::<u64>());
}

#[test]
fn each_input_runs_faster_with_its_own_profile() {
    let folder = Folder::new();
    folder.write("high.ll", rare()).write("low.ll", rare().replace("global i8 -6", "global i8 6"));
    for name in ["high", "low"] {
        folder.run(&format!("avrtakt run {name}.ll --profile-out {name}.json"));
    }
    for (own, other) in [("high", "low"), ("low", "high")] {
        let with = |profile| cycles(&folder, &format!("{own}.ll --profile {profile}.json"));
        assert!(with(own) < with(other), "{own}");
    }
}

#[test]
fn a_profile_of_version_1_still_steers_the_build() {
    let folder = Folder::new();
    let frozen = std::fs::read_to_string(sample("rare-v1.profile.json")).unwrap();
    folder.write("rare.ll", rare()).write("low.ll", rare().replace("global i8 -6", "global i8 6"));
    folder.write("frozen.json", format!("\u{feff}{}", frozen.replace('\n', "\r\n")));
    folder.run("avrtakt run low.ll --profile-out low.json");
    assert!(cycles(&folder, "rare.ll --profile frozen.json") < cycles(&folder, "rare.ll --profile low.json"));

    let profile =
        avrtakt_codegen::profile::Profile::from_json(&avrtakt_codegen::Source::new("frozen", &frozen)).unwrap();
    assert_eq!(profile.to_json(), frozen);
    assert_eq!(profile.stale_functions(&[avrtakt_codegen::Source::new("rare.ll", rare())]).unwrap(), [""; 0]);
}

#[test]
fn a_stale_profile_warns_and_a_bad_one_is_refused() {
    let folder = Folder::new();
    folder.write("rare.ll", rare()).run("avrtakt run rare.ll --profile-out p.json");
    folder.write("rare.ll", rare().replace("  store volatile i8 8, ptr @sink\n", ""));
    let output = folder.command("avrtakt check rare.ll --profile p.json", &[]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("warning: the profile is stale for `step`;"), "{said}");

    let line = "avrtakt build rare.ll --profile p.json -o a.elf";
    folder.write("p.json", "{\"version\": 2}").refuses(line, &["p.json", "version 2"]);
    folder.write("p.json", "{\"version\": 1,\n").refuses(line, &["p.json", "line 2"]);
    folder
        .write("a.s", ".global main\nmain: ret\n")
        .refuses("avrtakt run a.s --profile-out q.json", &["compiled from IR"]);
}

#[test]
fn tune_corrects_a_wrong_belief_and_build_repeats_it() {
    let folder = Folder::new();
    folder.write("fir.ll", std::fs::read(repository("programs/fir.ll")).unwrap());
    let report = folder.json(0, "avrtakt tune fir.ll --costs avre --core banked -o fir.elf --builds 8 --json", &[]);
    let (before, after) =
        (cycles(&folder, "fir.ll --costs avre --core banked"), cycles(&folder, "fir.elf --core banked"));
    assert_eq!([&report["before"], &report["after"]], [before, after]);
    assert!(after < before);
    folder.run("avrtakt check fir.elf --core banked");
    folder.run("avrtakt build fir.ll --profile fir.profile.json --costs fir.costs.toml -o again.elf");
    assert!(folder.read("again.elf") == folder.read("fir.elf"));
}

#[test]
fn firmware_that_never_ends_is_tuned_by_one_function() {
    let folder = Folder::new();
    folder.write(
        "endless.ll",
        rare().replace("ret i16 0", "br label %loop").replace("[ 0, %entry ],", "[ 0, %entry ], [ 0, %exit ],"),
    );
    let line = "avrtakt tune endless.ll -o a.hex --max-cycles 20000 --builds 6";
    folder.refuses(line, &["has not ended", "--measure"]);
    folder.refuses(&format!("{line} --measure stop"), &["no function is named `stop`"]);
    let report = folder.json(0, &format!("{line} --measure step --json"), &[]);
    let [calls, before, after] = ["calls", "before", "after"].map(|key| report[key].as_u64().unwrap());
    // A call has at least a comparison, a branch, a store, a load and a return.
    assert!(calls > 500 && 10 * calls <= after && after <= before && before < 14 * calls, "{report}");
    assert_eq!(report["costs"], Value::Null);
}
