// Each delay gets its constant, however it reaches it, and takes just that long.
#define F_CPU 16000000UL
#include <avr/io.h>
#include <util/delay.h>

volatile char slow;

static void pause(double microseconds) { _delay_us(microseconds); }
static void half_bit(long baud) { pause(500000.0 / baud); }

#define TAKES(cycles, statement) \
    do { \
        TCNT1 = 0; \
        statement; \
        unsigned took = TCNT1; \
        if (took < (cycles) || took > (cycles) + 12) return __LINE__; \
    } while (0)

int main(void) {
    TCCR1B = 1;
    TAKES(160, if (slow) _delay_us(100); else _delay_us(10));
    TAKES(800, half_bit(10000));
    TAKES(80, half_bit(100000));
    TAKES(96, for (int step = 1; step <= 3; step++) _delay_us(step));
    return 0;
}
