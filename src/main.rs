//! The `avrtakt` command.

fn main() {}
