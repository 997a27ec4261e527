/* Pointers to code, and a jump table, above 128 KB, where 16 bits do not reach. */
#include <stdint.h>

static volatile uint8_t input = 3;

__attribute__((noinline)) static int triple(int x) { return 3 * x; }
__attribute__((noinline)) static int next(int x) { return x + 1; }
static int (*volatile table[])(int) = {triple, next};

__attribute__((noinline)) static void choose(uint8_t which) {
    switch (which) {
#define CASE(n) case n: __asm__ volatile("; " #n); input += n * n; input ^= n; break;
        CASE(0) CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10) CASE(11) CASE(12)
    }
}

int main(void) {
    static void *const volatile labels[] = {&&wrong, &&right};
    int (*volatile local)(int) = next;
    choose(input);
    if (local(table[1](table[0](input))) != 47) return 1;
    goto *labels[input & 1];
wrong:
    return 2;
right:
    return 0;
}
