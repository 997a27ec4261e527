// Functions that exist only to be inlined, and operands that are constants only then.
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <string.h>

inline uint8_t doubled(uint8_t x) { return 2 * x; }
inline void count_up(volatile uint8_t *counter) {
    for (uint8_t step = 0; step < *counter; step++) GPIOR1 += step * 7 / 3;
}
static void set(uint8_t bit) { __asm__ volatile("sbi %0, %1" ::"I"(_SFR_IO_ADDR(GPIOR0)), "I"(bit)); }
static inline uint8_t is_known(uint8_t x) { return __builtin_constant_p(x); }

static inline void leave(void) { __asm__ volatile("ret"); }
static void mark(void) { GPIOR0 |= 0x80; }
__attribute__((naked, noinline)) static void bare(void) {
    mark();
    leave();
}

static const uint16_t squares[] PROGMEM = {0, 1, 4, 9};
volatile uint8_t three = 3;

int main(void) {
    set(1);
    set(doubled(2));
    bare();
    count_up(&three);
    count_up(&GPIOR2);
    if (GPIOR1 != 6) return 5;
    if (GPIOR0 != 0x92) return 1;
    if (!is_known(4) || is_known(three)) return 2;
    if (pgm_read_word(&squares[2]) != 4 || pgm_read_word(&squares[three]) != 9) return 3;
    // avr-gcc reads a constant element itself, so programs forget `pgm_read_word`.
    return squares[3] != 9 ? 4 : 0;
}
