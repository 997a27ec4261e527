//! The debugger, from outside.

use std::time::Duration;

use crate::support::Folder;

const SPIN: &str = ".global main\nmain: inc r2\nrjmp main\n";

/// A tmux server of its own, which ends with the test.
struct Tmux(Folder);

impl Tmux {
    fn run(&self, line: &str, arguments: &[&str]) -> String {
        self.0.output(0, &format!("tmux -u -f /dev/null -S socket {line}"), arguments)
    }

    #[track_caller]
    fn waits_for(&self, text: &str) -> String {
        for _ in 0..1200 {
            let screen = self.run("capture-pane -p", &[]);
            if screen.contains(text) {
                return screen;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("no `{text}` in:\n{}", self.run("capture-pane -p", &[]));
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        _ = self.0.command("tmux -S socket kill-server", &[]).status();
    }
}

#[test]
#[ignore = "needs tmux"]
fn it_runs_in_a_terminal_and_leaves_it_as_it_was() {
    let tmux = Tmux(Folder::new());
    let script =
        "stty -g > before; NO_COLOR=1 \"$1\" debug spin.s; status=$?; stty -g > after; echo ended $status; read _";
    tmux.0.write("spin.s", SPIN).write("script", script);
    tmux.run("new-session -d -x 80 -y 24 sh script", &[env!("CARGO_BIN_EXE_avrtakt")]);
    tmux.waits_for("At reset");
    tmux.run("send-keys c", &[]);
    tmux.waits_for("Running");
    tmux.run("send-keys x", &[]);
    tmux.waits_for("Interrupted in main");
    tmux.run("send-keys I", &[]);
    assert!(!tmux.waits_for("In main").contains("No lines"));
    assert!(!tmux.run("capture-pane -p -e", &[]).contains("\x1b[38;"), "there is colour");
    tmux.run("resize-window -x 160 -y 50", &[]);
    tmux.waits_for("Nothing has been sent");
    tmux.run("send-keys q", &[]);
    tmux.waits_for("ended 0");
    assert_eq!(tmux.0.read("before"), tmux.0.read("after"));
    assert_eq!(tmux.run("display -p #{alternate_on}#{mouse_any_flag}#{cursor_flag}", &[]), "001\n");
}

#[test]
fn without_a_terminal_it_refuses_or_takes_a_screenshot() {
    let folder = Folder::new();
    folder.write("spin.s", SPIN).refuses("avrtakt debug spin.s", &["needs a terminal"]);
    folder.run("avrtakt build spin.s -o spin.hex");
    folder.output(0, "avrtakt debug spin.hex --freq 1MHz --screenshot screen.txt --keys", &[":cycle 3000;sS"]);
    let screen = String::from_utf8(folder.read("screen.txt")).unwrap();
    assert!(screen.contains("3.00") && screen.contains("ms at 1 MHz") && screen.contains("inc r2"), "{screen}");
}
