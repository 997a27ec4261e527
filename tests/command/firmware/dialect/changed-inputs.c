// Assembly that changes what it calls inputs, as libraries that were written for avr-gcc do. This is C++ too.
#include <stdint.h>
#include "check.h"

// avr-gcc keeps these out of line, where an input that dies may be changed.
#ifdef __clang__
#define HELPER static inline __attribute__((always_inline))
#else
#define HELPER __attribute__((noipa))
#endif

HELPER void fill(uint8_t *to, uint8_t count) {
    __asm__ volatile("1: st X+, %1\n dec %1\n brne 1b" : : "x"(to), "r"(count) : "memory");
}

HELPER uint8_t last(const uint8_t *end) {
    uint8_t byte;
    __asm__ volatile("ld %0, -%a1" : "=&r"(byte) : "e"(end) : "memory");
    return byte;
}

// Here the input must share the output's registers.
static uint8_t *past_zero(uint8_t *start) {
    uint8_t *end;
    __asm__ volatile("1: ld r22, Z+\n tst r22\n brne 1b" : "=z"(end) : "z"(start) : "r22", "memory");
    return end;
}

static uint16_t doubled(uint8_t times) {
    uint8_t parts[2] = { 3, 5 };
    while (times--) {
        __asm__ volatile("ldd r24, %0\n lsl r24\n std %0, r24" : : "Q"(parts[1]), "Q"(parts[0]) : "r24", "memory");
    }
    return parts[0] << 8 | parts[1];
}

uint8_t bytes[8];
uint8_t *volatile place = bytes;
volatile uint8_t two = 2;

int main(void) {
    uint8_t *to = place, count = two;
    fill(to, count);
    fill(to + count, count + 1);
    CHECK(to == bytes && count == 2 && bytes[1] == 1 && bytes[2] == 3 && bytes[5] == 0);
    to += 3;
    CHECK(last(to) + last(to) == 6 && to == bytes + 3);
    CHECK(past_zero(to) == bytes + 6 && to == bytes + 3);
    CHECK(doubled(two) == 0x314);
    return 0;
}
