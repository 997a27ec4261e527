/* printf, malloc, PROGMEM, libm and the other parts of avr-libc that are called, or call back. */
#include "serial.h"
#include <avr/pgmspace.h>
#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

static const char first[] PROGMEM = "first", second[] PROGMEM = "second";
static PGM_P const names[] PROGMEM = {first, second};
static volatile float x = 2.75f;
static jmp_buf escape;

static int descending(const void *a, const void *b) { return *(const int *)b - *(const int *)a; }

__attribute__((noinline)) static void leave(int depth) {
    if (depth == 0) longjmp(escape, 7);
    leave(depth - 1);
    puts("not reached");
}

int main(void) {
    printf("%d %5u %-4x| %ld %s %c\n", -42, 65535u, 0xbe, -1234567890L, "text", '!');
    for (uint8_t i = 0; i < 2; i++) printf_P(PSTR("%S has %u\n"), pgm_read_ptr(&names[i]), strlen_P(pgm_read_ptr(&names[i])));

    int *numbers = malloc(4 * sizeof *numbers), *other = calloc(3, sizeof *other);
    for (int i = 0; i < 4; i++) numbers[i] = rand() % 1000;
    numbers = realloc(numbers, 8 * sizeof *numbers);
    for (int i = 4; i < 8; i++) numbers[i] = other[i % 3] + i;
    qsort(numbers, 8, sizeof *numbers, descending);
    for (int i = 0; i < 8; i++) printf("%d ", numbers[i]);
    free(other);
    free(numbers);

    printf("\n%.4f %.4f %.4f %.4f %e\n", sin(x), sqrt(x), exp(x), log(x), pow(x, 9.5));
    printf("%.1f %.1f %.2f %.3f %ld %.2f\n", floor(-x), ceil(x), fmod(x, 0.5), atan2(x, -1), lround(x), fmin(x, 1));
    printf("%.3f %.3f %.1f %d\n", cosf(x), strtod("1.5e2", NULL) / x, ldexp(x, 3), isnan(sqrt(-x)) != 0);
    char text[12];
    int parsed = 0;
    sscanf(dtostrf(x * 100, 6, 1, text), "%d", &parsed);
    ldiv_t parts = ldiv(100000L * parsed, 7);
    printf("%s %d %ld %ld\n", text, parsed, parts.quot, parts.rem);
    if (setjmp(escape) != 7) leave(3);
    puts("done");
    return 0;
}
