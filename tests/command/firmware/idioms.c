/* The parts of avr-libc that are inline assembly or attributes, and avr-gcc's built-in functions. */
#include "serial.h"
#include <avr/boot.h>
#include <avr/builtins.h>
#include <avr/cpufunc.h>
#include <avr/eeprom.h>
#include <avr/interrupt.h>
#include <avr/pgmspace.h>
#include <avr/power.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <util/atomic.h>
#include <util/crc16.h>
#include <util/delay_basic.h>
#include <util/parity.h>

FUSES = {.low = 0xff, .high = 0xde, .extended = 0xfd};
static const uint32_t longs[] PROGMEM = {0x11223344, 0xdeadbeef};
static const float floats[] PROGMEM = {0.5, 1234.5};
static const __flash uint16_t words[] = {100, 2000, 30000};
static uint16_t stored[2] EEMEM = {0x1234, 0xabcd};
static volatile uint8_t one = 1, overflows, early __attribute__((section(".noinit")));
register uint8_t kept __asm__("r3");

__attribute__((naked, used, section(".init3"))) static void before_main(void) {
    __asm__ volatile("ldi r24, 77\n sts %0, r24" ::"i"(&early));
}

__attribute__((naked, noinline)) static uint8_t doubled(uint8_t value) { __asm__ volatile("lsl r24\n ret"); }

ISR(TIMER0_OVF_vect) { overflows++; }
ISR(TIMER1_OVF_vect, ISR_ALIASOF(TIMER0_OVF_vect));
ISR(TIMER2_OVF_vect, ISR_NOBLOCK) { overflows += 16; }
ISR(INT0_vect, ISR_NAKED) { reti(); }
EMPTY_INTERRUPT(INT1_vect);

/* Built but not run. */
__attribute__((used)) static void program_page(uint32_t page, const uint16_t *data) {
    boot_page_erase_safe(page);
    for (uint16_t i = 0; i < SPM_PAGESIZE; i += 2) boot_page_fill(page + i, *data++);
    boot_page_write(page);
    boot_rww_enable();
    clock_prescale_set(clock_div_2);
    one = boot_lock_fuse_bits_get(GET_LOW_FUSE_BITS) + boot_signature_byte_get(0);
}

static void sleep_until_overflow(volatile uint8_t *mask, volatile uint8_t *control) {
    *mask = 1;
    *control = 2;
    set_sleep_mode(SLEEP_MODE_IDLE);
    sleep_enable();
    sei();
    sleep_cpu();
    _NOP();
    ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { *mask = *control = 0; }
    cli();
}

int main(void) {
    kept = 40 + one;
    uint8_t seen = ++kept;
    printf("%u %u %u\n", seen, early, doubled(20 + one));
    printf("%lx %ld %u\n", pgm_read_dword(&longs[one]), (long)(2 * pgm_read_float(&floats[one])), words[one + 1]);
#if FLASHEND > 0xffff
    printf("%lx\n", pgm_read_dword_far(pgm_get_far_address(longs) + 4 * one));
#endif

    uint16_t crc16 = 0xffff, xmodem = 0, ccitt = 0xffff;
    uint8_t ibutton = 0, crc8 = 0;
    for (uint8_t c = '0' + one; c <= '9'; c++) {
        crc16 = _crc16_update(crc16, c);
        xmodem = _crc_xmodem_update(xmodem, c);
        ccitt = _crc_ccitt_update(ccitt, c);
        ibutton = _crc_ibutton_update(ibutton, c);
        crc8 = _crc8_ccitt_update(crc8, c);
    }
    printf("%x %x %x %x %x %u\n", crc16, xmodem, ccitt, ibutton, crc8, parity_even_bit(6 + one));

    eeprom_update_word(&stored[0], eeprom_read_word(&stored[one]) + 1);
    printf("%x\n", eeprom_read_word(&stored[0]));

    wdt_enable(WDTO_2S);
    wdt_reset();
    printf("%x ", WDTCSR & 0x2f);
    wdt_disable();
    _delay_loop_1(one);
    _delay_loop_2(one);
    sleep_until_overflow(&TIMSK0, &TCCR0B);
    sleep_until_overflow(&TIMSK1, &TCCR1B);
    sleep_until_overflow(&TIMSK2, &TCCR2B);
    printf("%u\n", overflows);

    uint8_t a = 0xc4 + one, b = 0x92 + one;
    __builtin_avr_nop();
    __builtin_avr_wdr();
    __builtin_avr_delay_cycles(10);
    printf("%x %x %x %x %x\n", __builtin_avr_swap(a), __builtin_avr_fmul(a, b), __builtin_avr_fmuls(a, b),
           __builtin_avr_fmulsu(a, b), __builtin_avr_insert_bits(0x01f3ff67, a, b));
    puts("done");
    return 0;
}
