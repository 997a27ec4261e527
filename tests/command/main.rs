//! Tests of the `avrtakt` command, from outside.

mod bad_input;
mod benchmarks;
mod c_library;
mod calibrate;
mod check;
mod choices;
mod cost;
mod csmith;
mod debug;
mod dwarf;
mod formats;
mod gdb;
mod gnu;
mod linking;
mod lookup;
mod passes;
mod peers;
mod profile;
mod random_programs;
mod run;
mod runtime;
mod small_cases;
mod support;
mod torture;
mod tune;
mod world;
