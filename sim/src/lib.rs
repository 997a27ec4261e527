//! A cycle-exact AVR simulator.
