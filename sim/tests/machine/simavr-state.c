/* Runs raw machine code from standard input on libsimavr up to a cycle limit,
 * and prints in decimal: cycles, PC, SP, SREG, r0 to r31 and the bytes
 * of RAM. */
#include <simavr/sim_avr.h>
#include <stdio.h>
#include <stdlib.h>

static void no_log(avr_t *avr, const int level, const char *format, va_list args) {}

int main(int argc, char **argv) {
    if (argc != 5) {
        fputs("usage: simavr-state MCU CYCLES RAM_START RAM_END < CODE\n", stderr);
        return 2;
    }
    static uint8_t code[0x8000];
    size_t size = fread(code, 1, sizeof code, stdin);
    avr_global_logger_set(no_log);
    avr_t *avr = avr_make_mcu_by_name(argv[1]);
    if (!avr) return 2;
    avr_init(avr);
    avr_loadcode(avr, code, size, 0);
    avr->codeend = size;
    while (avr->cycle < strtoull(argv[2], NULL, 10))
        if (avr_run(avr) != cpu_Running) return 1;

    int sreg = 0;
    for (int bit = 0; bit < 8; bit++) sreg |= !!avr->sreg[bit] << bit;
    printf("%llu %u %u %d", (unsigned long long)avr->cycle, avr->pc, avr->data[R_SPL] | avr->data[R_SPH] << 8, sreg);
    for (int number = 0; number < 32; number++) printf(" %u", avr->data[number]);
    for (int address = atoi(argv[3]); address < atoi(argv[4]); address++) printf(" %u", avr->data[address]);
    return 0;
}
