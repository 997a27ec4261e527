// Types, built-ins and literals. This is C++ too, and saved as Latin-1: 25 °C.
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include "check.h"

struct straddling { uint8_t a : 5, b : 5, c : 5; };
struct parted { char a : 1; int : 0; char b : 1; long c : 30, d : 4; };
struct odd { char a; long b; };
__asm__(".section .data\nby_assembler: .ascii \"é\" ; é\n.text");
#ifdef __cplusplus
extern "C"
#else
extern
#endif
    unsigned char by_assembler[];

__attribute__((noinline)) static long sum(int count, ...) {
    va_list rest;
    va_start(rest, count);
    long total = 0;
    while (count--) {
        struct odd next = va_arg(rest, struct odd);
        total += next.a + next.b + va_arg(rest, __int24);
    }
    va_end(rest);
    return total;
}

int main(void) {
    __int24 small = HIDDEN(-4000000);
    __uint24 big = HIDDEN(0xfffffe);
    CHECK(sizeof small == 3 && sizeof(__uint24[2]) == 6 && small / 7 == -571428 && small >> 16 == -62);
    CHECK((__uint24)(big + 3) == 1 && big * big == 4 && big + 3L == 0x1000001 && big - 1 == __UINT24_MAX__ - 2);

    struct straddling fields = {1, 31, 2};
    uint16_t packed = 0;
    memcpy(&packed, &fields, 2);
    CHECK(sizeof fields == 2 && (packed & 0x7fff) == (1 | 31 << 5 | 2 << 10) && sizeof(struct parted) == 6);

    struct odd one = {1, 100000}, two = {2, 200000};
    CHECK(sum(2, one, small, two, (__int24)4000000) == 300003);

    const char *text = HIDDEN(&"°C"[0]);
    CHECK(strlen(text) == 2 && (uint8_t)text[0] == 0xb0 && text[0] == '°' && by_assembler[0] == 0xe9);
    CHECK(UINT16_MAX == UINT32_C(65535) && SIZE_MAX == 65535);
#if __SIZEOF_LONG_DOUBLE__ == 8
    CHECK(sqrtl(HIDDEN(1e100L)) > 9e49L);
#endif
    __builtin_exit(0);
}
