//! Sets what the simulator measures against what the compiler believes.

pub mod check;
