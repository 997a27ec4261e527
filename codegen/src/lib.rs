//! Compiles LLVM IR and assembly to AVR executables, by cycle costs.
