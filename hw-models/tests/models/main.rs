//! Tests of the instruction set, the cores and the devices.

mod cores;
