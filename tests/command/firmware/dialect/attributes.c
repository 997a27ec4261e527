// avr-gcc's other attributes and pragmas. This is C++ too.
#include <avr/interrupt.h>
#include <avr/io.h>
#include "check.h"

#ifdef __cplusplus
volatile uint8_t direction __attribute__((io(0x24)));
#else
volatile uint8_t direction __attribute__((io(_SFR_MEM_ADDR(DDRB))));
#endif
volatile uint8_t output __attribute__((io_low(0x20 + 5)));
volatile uint8_t compare[2] __attribute__((address(0x47)));
volatile uint8_t *const second = &compare[1];
uint8_t kept __attribute__((noinit));
// Ordinary words stay ordinary.
static int externally_visible = 1, progmem = 2;

__attribute__((naked, used, section(".init3"))) static void early(void) {
    kept = 3;
    if (GPIOR1 == 0) GPIOR0 = 7;
}

__attribute__((naked)) void by_hand(void);
void by_hand(void) {
    GPIOR1 = 8;
    __asm__ volatile("ret");
}

__attribute__((naked, noinline)) int twice(int value) { __asm__ volatile("lsl r24\n rol r25\n ret"); }

ISR(TIMER0_OVF_vect, ISR_NAKED) {
    GPIOR0 |= 0x80;
    reti();
}

__attribute__((aligned(256), OS_task, noclone, noipa, externally_visible)) int task(int value) { return value + 1; }

static uint8_t done;
ISR(TIMER2_OVF_vect) { done = 1; }

__attribute__((optimize("O0"))) static void wait_until_done(void) {
    while (!done) {}
}

#pragma GCC push_options
#pragma GCC optimize("O0")
static void count(void) {
    for (uint8_t n = 0; n < 100; n++) {}
}
#pragma GCC pop_options

__attribute__((optimize("-fno-strict-aliasing"), noinline)) int punned(int *a, float *b) {
    *a = 1;
    *b = 0;
    return *a;
}

__attribute__((OS_main)) int main(void) {
    direction = 5;
    output |= 4;
    *HIDDEN(second) = 9;
    CHECK(DDRB == 5 && PORTB == 4 && OCR0B == 9);
    CHECK(GPIOR0 == 7 && kept == 3);
    by_hand();
    CHECK(GPIOR1 == 8 && twice(HIDDEN(300)) == 600 && task(externally_visible) == progmem);
    CHECK((HIDDEN((unsigned)task) & 127) == 0);

    TCCR1B = 1;
    count();
    CHECK(TCNT1 > 300);
    TCCR0B = TCCR2B = 1;
    TIMSK0 = TIMSK2 = 1;
    sei();
    wait_until_done();
    CHECK(GPIOR0 == 0x87);
    float both;
    CHECK(punned(HIDDEN((int *)&both), HIDDEN(&both)) == 0);
    return 0;
}
