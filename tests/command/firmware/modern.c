/* Firmware in the style of Microchip's examples, for parts that avr-libc 2.0 has no header for. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <stddef.h>
#include <stdio.h>
#include <util/delay.h>

/* From the datasheets. */
_Static_assert(offsetof(TCA_t, SINGLE.PER) == 0x26 && offsetof(TCA_t, SINGLE.PERH) == 0x27, "");
_Static_assert(offsetof(PORT_t, PIN3CTRL) == 0x13 && offsetof(USART_t, BAUDH) == 9, "");
_Static_assert(TCA_SINGLE_CLKSEL_DIV64_gc == 5 << 1 && CCP_IOREG_gc == 0xd8 && USART_CHSIZE_8BIT_gc == 3, "");

ISR(TCA0_OVF_vect) { TCA0.SINGLE.INTFLAGS = TCA_SINGLE_OVF_bm; }

__attribute__((used)) static void rest(void) {
    _PROTECTED_WRITE(CLKCTRL.MCLKCTRLB, CLKCTRL_PDIV_2X_gc | CLKCTRL_PEN_bm);
    wdt_enable(WDT_PERIOD_8KCLK_gc);
    set_sleep_mode(SLEEP_MODE_PWR_DOWN);
    sleep_mode();
    wdt_disable();
}

static void send(USART_t *usart, const char *text) {
    while (*text) {
        while (!(usart->STATUS & USART_DREIF_bm)) {}
        usart->TXDATAL = *text++;
    }
}

int main(void) {
    PORTA.DIRSET = PIN0_bm;
    PORTB.DIRSET = PIN2_bm; /* TXD of the ATtiny3216 */
    USART0.BAUD = 64;
    USART0_CTRLB = USART_TXEN_bm | USART_RXMODE_NORMAL_gc;
    _delay_us(10);
    char text[20];
    snprintf_P(text, sizeof text, PSTR("%s %x"), "USART0", (unsigned)&USART0.TXDATAL);
    send(&USART0, text);
    return 0;
}
