//! How `avrtakt build` finds a sketch's files, libraries and board.

use crate::support::Folder;

#[test]
#[ignore = "needs clang, avr-libc and arduino-core-avr"]
fn libraries_are_found_as_the_ide_finds_them() {
    let folder = Folder::with_libc();
    let main = "#include <Pick.h>\n#if 0\n#include <Broken.h>\n#endif\nvoid setup() { exit(pick() + tab() + deep() + F_CPU / 1000000); }";
    folder
        .put("Demo/Demo.ino", format!("int deep();\n{main}"))
        .put("Demo/more.ino", "int tab() { return 10; }\nvoid loop() {}");
    folder.put("Demo/src/in/deep.cpp", "int deep() { return 20; }");
    folder.put("book/libraries/Broken/Broken.h", "").put("book/libraries/Broken/Broken.cpp", "#error");
    // Of three with the header, one has another name, and one is for another architecture.
    folder.put("book/libraries/Another/Pick.h", "#error").put("given/Pick/src/Pick.h", "#error");
    folder.put("given/Pick/library.properties", "\u{feff}architectures=esp32\r\nname=Pick\r\n");
    folder
        .put("book/libraries/Pick-master/Pick.h", "int pick();")
        .put("book/libraries/Pick-master/utility/part.h", "#include <Base.h>");
    folder.put("book/libraries/Pick-master/Pick.cpp", "#include \"part.h\"\nint pick() { return base(); }");
    folder.put("book/libraries/Pick-master/src/included.c", "#error");
    for (place, value) in [("book/libraries", 1), ("given", 2)] {
        folder.put(&format!("{place}/Base/src/Base.h"), "int base();");
        folder.put(&format!("{place}/Base/src/a/Base.cpp"), format!("int base() {{ return {value}; }}"));
    }
    let status =
        |line: &str| folder.command(line, &[]).env("ARDUINO_DIRECTORIES_USER", folder.path("book")).output().unwrap();
    let run = status("avrtakt run -Os Demo --libraries given --fqbn arduino:avr:pro:cpu=8MHzatmega328");
    assert_eq!(run.status.code(), Some(2 + 10 + 20 + 8), "{run:?}");
}

#[test]
fn a_board_that_is_not_listed_is_refused() {
    let folder = Folder::new();
    folder.put("avr/boards.txt", "nano.name=Nano\nnano.menu.cpu.old=Old\nnano.menu.cpu.new=New\n").write("a.ino", "");
    for (board, message) in
        [("nanno", "did you mean `nano`?"), ("nano:cpu=big", "no `big`, but old, new"), ("a:b", "not a board's name")]
    {
        let mut command = folder.command(&format!("avrtakt build a.ino -o a.elf --fqbn {board}"), &[]);
        let said = command.env("AVRTAKT_ARDUINO", folder.path("avr")).output().unwrap().stderr;
        assert!(String::from_utf8_lossy(&said).contains(message), "{}", String::from_utf8_lossy(&said));
    }
}
