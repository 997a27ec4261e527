//! Tests of the `avrtakt` command, from outside.

mod bad_input;
mod benchmarks;
mod calibrate;
mod check;
mod choices;
mod cost;
mod formats;
mod gnu;
mod linking;
mod lookup;
mod passes;
mod peers;
mod random_programs;
mod run;
mod runtime;
mod support;
mod tune;
