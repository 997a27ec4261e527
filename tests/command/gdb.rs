//! `run --gdb`, driven by avr-gdb and by bare packets.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Stdio};

use crate::support::{Folder, sample};

pub struct Server {
    process: Child,
    pub address: String,
    /// Kept open, since the server writes to it to the end.
    _log: BufReader<ChildStderr>,
}

impl Server {
    pub fn start(folder: &Folder, input: &str) -> Self {
        let mut command = folder.command(&format!("avrtakt run {input} --gdb 0"), &[]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut log, mut line) = (BufReader::new(process.stderr.take().unwrap()), String::new());
        log.read_line(&mut line).unwrap();
        let address = line.split_whitespace().last().unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Self { process, address, _log: log }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

struct Client(BufReader<TcpStream>);

impl Client {
    fn send(&mut self, packet: &str) {
        let sum = packet.bytes().fold(0, u8::wrapping_add);
        self.0.get_mut().write_all(format!("${packet}#{sum:02x}").as_bytes()).unwrap();
    }

    /// The next packet, with its runs of one character spelt out.
    fn receive(&mut self) -> String {
        let mut packet = Vec::new();
        self.0.skip_until(b'$').unwrap();
        self.0.read_until(b'#', &mut packet).unwrap();
        self.0.read_exact(&mut [0; 2]).unwrap();
        let (mut text, mut bytes) = (String::new(), packet[..packet.len() - 1].iter());
        while let Some(&byte) = bytes.next() {
            match byte {
                b'*' => text += &text[text.len() - 1..].repeat(usize::from(bytes.next().unwrap() - 29)),
                _ => text.push(byte.into()),
            }
        }
        text
    }

    fn ask(&mut self, packet: &str) -> String {
        self.send(packet);
        self.receive()
    }
}

#[test]
fn packets_reach_every_memory_and_ctrl_c_stops_a_run() {
    let folder = Folder::new();
    folder.write("a.s", "ldi r24, 7\n1: inc r25\nsts 0x100, r24\nrjmp 1b\n.section .eeprom,\"aw\"\n.byte 0x5a\n");
    let mut server = Server::start(&folder, "a.s --no-startup");
    let mut gdb = Client(BufReader::new(TcpStream::connect(&server.address).unwrap()));
    assert_eq!([gdb.ask("m0,2"), gdb.ask("m810000,2"), gdb.ask("p21")], ["87e0", "5aff", "ff08"]);
    assert_eq!([gdb.ask("M810001,1:11"), gdb.ask("m810000,2")], ["OK", "5a11"]);
    for outside in ["m8000,1", "m800900,1", "m810400,1", "M8000,1:00", "M8103ff,2:0000", "P22=01000000", "Z0,8000,2"] {
        assert!(gdb.ask(outside).starts_with('E'), "{outside}");
    }

    assert_eq!(gdb.ask("Z2,800100,1"), "OK");
    assert!(gdb.ask("c").contains("watch:800100"));
    assert_eq!([gdb.ask("m800100,1"), gdb.ask("p22"), gdb.ask("z2,800100,1")], ["07", "08000000", "OK"]);
    gdb.ask("bs");
    assert_eq!([gdb.ask("m800100,1"), gdb.ask("p22")], ["00", "04000000"]);
    assert!(gdb.ask("bc").contains("replaylog:begin"));

    gdb.send("c");
    gdb.0.get_mut().write_all(b"\x03").unwrap();
    assert_eq!(gdb.receive(), "S02");

    // `ldi r24, 9; rjmp .-2`
    assert_eq!([gdb.ask("M0,4:89e0ffcf"), gdb.ask("p22"), gdb.ask("c")], ["OK", "00000000", "W09"]);
    assert_eq!(server.process.wait().unwrap().code(), Some(9));
}

#[test]
fn the_run_that_gdb_leaves_is_reported_as_any_other() {
    let folder = Folder::new();
    // It takes a byte from the serial port, and puts that many pulses on PB0.
    let source = ".global main\nmain: ldi r24, 0x18\nsts 0xc1, r24\nsbi 4, 0\n1: lds r24, 0xc0\nsbrs r24, 7\nrjmp 1b\n\
        lds r24, 0xc6\nbreak\n2: rcall pulse\ndec r24\nbrne 2b\nret\npulse: sbi 5, 0\ncbi 5, 0\nret\n";
    let mut server =
        Server::start(folder.write("a.s", source), "a.s --json --measure pulse --vcd a.vcd --realtime --serial-in -");
    let mut gdb = Client(BufReader::new(TcpStream::connect(&server.address).unwrap()));
    assert_eq!(gdb.ask("M820000,3:62d9ff"), "OK");
    server.process.stdin.take().unwrap().write_all(&[9]).unwrap();
    assert_eq!([gdb.ask("c"), gdb.ask("p18"), gdb.ask("P18=03")], ["S05", "09", "OK"]);
    assert!(gdb.ask("bc").contains("replaylog:begin"));
    assert_eq!([gdb.ask("c"), gdb.ask("c")], ["S05", "W00"]);
    let report: serde_json::Value = serde_json::from_reader(server.process.stdout.take().unwrap()).unwrap();
    assert_eq!((&report["stop"], &report["measured"][0]["cycles"]), (&"exit".into(), &serde_json::json!([8, 8, 8])));
    let waveform = String::from_utf8(folder.read("a.vcd")).unwrap();
    assert_eq!(waveform.lines().filter(|&line| line == "1!").count(), 3, "{waveform}");
}

#[test]
fn constants_in_mapped_flash_are_read_where_they_are_linked() {
    let folder = Folder::new();
    folder.write("a.s", "ldi r24, lo8(word)\nldi r25, hi8(word)\nbreak\n.section .rodata\nword: .ascii \"hi\"\n");
    let server = Server::start(&folder, "a.s --no-startup --mcu atmega4809");
    let mut gdb = Client(BufReader::new(TcpStream::connect(&server.address).unwrap()));
    let [_, low, high] = ["c", "p18", "p19"].map(|packet| gdb.ask(packet));
    assert_eq!([gdb.ask(&format!("m{high}{low},2")), gdb.ask(&format!("m80{high}{low},2"))], ["6869", "6869"]);
}

#[test]
fn a_port_in_use_is_refused() {
    let folder = Folder::new();
    folder.write("a.s", ".global main\nmain: ret\n");
    let server = Server::start(&folder, "a.s");
    let port = server.address.rsplit(':').next().unwrap();
    folder.refuses(&format!("avrtakt run a.s --gdb {port}"), &["cannot listen on port", port]);
}

/// Runs each command in avr-gdb on `a.elf`, and holds that it says what stands beside it.
fn converse(folder: &Folder, served: &str, script: &[(&str, &str)]) {
    let server = Server::start(folder, served);
    let commands: String = script.iter().map(|(command, _)| format!("echo @@\n{command}\n")).collect();
    folder.write("script", format!("target remote {}\n{commands}", server.address));
    let said = folder.output(0, "sh -c", &["avr-gdb -nx -batch -x script a.elf 2>&1"]);
    let answers: Vec<&str> = said.split("@@").skip(1).collect();
    assert_eq!(answers.len(), script.len(), "{said}");
    for ((command, expected), answer) in script.iter().zip(answers) {
        assert!(answer.contains(expected), "`{command}` did not say {expected:?} in:\n{said}");
    }
}

#[test]
#[ignore = "needs gcc-avr, avr-libc and gdb-avr"]
fn gdb_breaks_watches_and_steps_backwards_on_an_avr_gcc_build() {
    let folder = Folder::with_libc();
    folder.output(0, "avr-gcc -mmcu=atmega328p -Og -gdwarf-2 -o a.elf", &[&sample("tally.c")]);
    let script = [
        ("break tally.c:22", "line 22"),
        ("continue", "Breakpoint 1, add_twice (amount=1"),
        ("print total", "= 1\n"),
        ("print state.history", "= {-1, 2, 3}"),
        ("backtrace", "in main ()"),
        ("delete", ""),
        ("watch total", "Hardware watchpoint 2"),
        ("continue", "Old value = 1\nNew value = 2\n"),
        ("continue", "Old value = 2\nNew value = 4\n"),
        ("reverse-continue", "Old value = 4\nNew value = 2\n"),
        ("delete", ""),
        ("reverse-finish", "21\t    add(amount);"),
        ("next", "22\t    add(amount);"),
        ("print total", "= 4\n"),
        ("reverse-next", "21\t    add(amount);"),
        ("print total", "= 2\n"),
        ("reverse-continue", "No more reverse-execution history"),
        ("stepi", ""),
        ("monitor cycles", "3\n"),
        ("break 30", ""),
        ("continue", "30\t    if (total != 20)"),
        ("set var total = 5", ""),
        ("continue", "exited with code 01"),
    ];
    converse(&folder, "a.elf", &script);

    folder.write("other.s", ".global main\nmain: rjmp main\n");
    let script = [("load", "Transfer rate"), ("tbreak 30", ""), ("continue", ""), ("print total", "= 20\n")];
    converse(&folder, "other.s", &[&script[..], &[("continue", "exited normally")]].concat());
}

#[test]
#[ignore = "needs clang and gdb-avr"]
fn gdb_breaks_and_steps_on_our_build() {
    let folder = Folder::new();
    folder.write("tally.c", std::fs::read(sample("tally.c")).unwrap()).run("avrtakt build -g tally.c -o a.elf");
    let script = [
        ("break tally.c:21", "line 21"),
        ("continue", "Breakpoint 1, add_twice (amount=1"),
        ("step", "17\t    total += amount;"),
        ("backtrace", "in main ()"),
        ("finish", "22\t    add(amount);"),
        ("next", "23\t    state.history"),
        ("print total", "= 2\n"),
        ("reverse-next", "22\t    add(amount);"),
        ("print total", "= 1\n"),
        ("delete", ""),
        ("continue", "exited normally"),
    ];
    converse(&folder, "tally.c", &script);
}

#[test]
#[ignore = "needs clang and gdb-avr"]
fn gdb_shows_a_result_only_if_it_is_where_gdb_looks() {
    let source = "volatile char text[4], *volatile end;
        __attribute__((noinline)) static volatile char *past(volatile char *at) { *at = 1; return at + 1; }
        __attribute__((noinline, used)) int twice(int x) { return 2 * x; }
        int main(void) { end = text; end = past(past(end)); return twice(text[0] + 20) - 42; }";
    let folder = Folder::new();
    folder.write("a.c", source).run("avrtakt build -g -Os a.c -o a.elf");
    let script = [
        ("tbreak past", ""),
        ("continue", "past (at="),
        ("finish", "Cannot determine contents"),
        ("tbreak twice", ""),
        ("continue", "twice (x=21)"),
        ("finish", "Value returned is $1 = 42"),
    ];
    converse(&folder, "a.elf", &script);
}

#[test]
fn a_board_s_parts_go_back_and_forth_with_the_program() {
    let folder = Folder::new();
    folder.write("b.toml", "version = 1\nparts.chip = { kind = 'spi-registers', cs = 'PB2', registers = [0x5a] }\n");
    let exchange = "out 0x2e, r24\n1: in r24, 0x2d\nsbrs r24, 7\nrjmp 1b\nin r24, 0x2e\n";
    let start = "ldi r24, 0x2c\nout 4, r24\nldi r24, 0x50\nout 0x2c, r24\nldi r24, 0x80\n";
    folder.write("a.s", format!("{start}{exchange}break\n{exchange}break\n"));
    let server = Server::start(&folder, "a.s --no-startup --board b.toml");
    let mut gdb = Client(BufReader::new(TcpStream::connect(&server.address).unwrap()));
    // The part has moved on to its next register by the second `break`, and must come back.
    for _ in 0..2 {
        assert_eq!(["c", "c", "p18"].map(|packet| gdb.ask(packet)), ["S05", "S05", "5a"]);
        while !gdb.ask("bc").contains("replaylog:begin") {}
    }
}
