#include <avr/io.h>
#include <stdio.h>

static int put(char c, FILE *stream) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = c;
    return 0;
}

static FILE serial = FDEV_SETUP_STREAM(put, NULL, _FDEV_SETUP_WRITE);

__attribute__((constructor)) static void open_serial(void) {
    UCSR0B = _BV(TXEN0);
    stdout = &serial;
}
