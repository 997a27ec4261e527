//! Tests of the instruction set, the cores and the devices.

mod cores;
mod devices;
mod isa;
mod objdump;
