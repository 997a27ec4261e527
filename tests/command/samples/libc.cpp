// Uses what only a real linker provides: archives, constructors, COMDAT groups, flash strings, the heap and floats.
#include <avr/eeprom.h>
#include <avr/pgmspace.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

template <typename T> __attribute__((noinline)) T twice(T value) { return value + value; }

volatile int three = 3;
uint8_t stored EEMEM = 7;

struct Start {
    int value;
    Start() : value(twice(three)) {}
} start;

int main() {
    char *text = static_cast<char *>(malloc(32));
    snprintf_P(text, 32, PSTR("%d %ld"), start.value, lround(sqrt(three) * 1000));
    return strcmp(text, "6 1732") != 0;
}
