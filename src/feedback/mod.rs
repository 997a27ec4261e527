//! Sets what the simulator measures against what the compiler believes.

pub mod calibrate;
pub mod check;
pub mod profile;
pub mod tune;
