//! The AVR instruction set, core timings and device descriptions.
