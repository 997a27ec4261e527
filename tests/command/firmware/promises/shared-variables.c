// Variables that a handler uses and that are not volatile, guarded as firmware guards them.
#include <avr/interrupt.h>
#include <stdint.h>

static uint8_t request, answer, ticks;
static volatile uint8_t answered;

ISR(TIMER0_OVF_vect) {
    answer = request + 1;
    answered = 1;
    ticks++;
}

static uint8_t ask(uint8_t question) {
    request = question;
    answered = 0;
    while (!answered) {}
    request = 0;
    return answer;
}

int main(void) {
    TCCR0B = 1;
    TIMSK0 = 1 << TOIE0;
    sei();
    answer = 0;
    if (ask(4) != 5 || ask(9) != 10) return 1;
    for (uint8_t start = ticks; ticks == start;) {}
    return 0;
}
