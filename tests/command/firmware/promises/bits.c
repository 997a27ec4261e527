// Each arm is one sbi or cbi, so the handler's bit 5 survives. Merged arms become in, andi, or, out.
#include <avr/io.h>
#include <avr/interrupt.h>
static volatile uint8_t expected, lost;
ISR(TIMER0_COMPA_vect) {
    if ((PORTB & 0x20) != expected) lost = 1;
    expected ^= 0x20;
    if (expected) PORTB |= 0x20; else PORTB &= ~0x20;
}
__attribute__((noinline)) void shift_out(uint8_t byte) {
    for (uint8_t i = 0; i < 8; i++, byte <<= 1) {
        if (byte & 0x80) PORTB |= 1; else PORTB &= ~1;
        PORTB |= 2;
        PORTB &= ~2;
    }
}
int main(void) {
    DDRB = 0xff; OCR0A = 100; TCCR0A = 2; TCCR0B = 1; TIMSK0 = 1 << OCIE0A; sei();
    for (uint16_t n = 0; n < 256; n++) shift_out(n);
    return lost;
}
