/* Compiled twice, once by each compiler. Each half calls the other with every kind of argument and result. */
#include <stdarg.h>
#include <stdint.h>

#define JOIN(a, b) a##b
#define NAME(half, name) JOIN(half, name)
#define OWN(name) NAME(THIS, name)
#define FAR(name) NAME(OTHER, name)

typedef struct { uint8_t bytes[3]; } Small;
typedef struct { uint8_t bytes[11]; } Large;

#define DECLARE(N)                                                                     \
    int64_t N(mix)(int8_t, int32_t, uint8_t, int64_t, int16_t, int64_t, int8_t, int32_t); \
    int32_t N(sum)(int, ...);                                                          \
    Small N(small)(Small);                                                             \
    Large N(large)(uint8_t, Large);                                                    \
    float N(apply)(float (*)(float), float);                                           \
    int8_t N(negate)(int8_t);                                                          \
    int N(check)(void);                                                                \
    extern volatile uint16_t N(seed);
DECLARE(OWN)
DECLARE(FAR)

volatile uint16_t OWN(seed) = 3;

int64_t OWN(mix)(int8_t a, int32_t b, uint8_t c, int64_t d, int16_t e, int64_t f, int8_t g, int32_t h) {
    return a + 3 * b + 5 * c + 7 * d + 11 * e + 13 * f + 17 * g + 19 * h;
}

int32_t OWN(sum)(int pairs, ...) {
    va_list arguments;
    va_start(arguments, pairs);
    int32_t total = 0;
    while (pairs--) {
        total += va_arg(arguments, int);
        total -= va_arg(arguments, int32_t);
    }
    va_end(arguments);
    return total;
}

Small OWN(small)(Small s) { return (Small){{s.bytes[2], s.bytes[0], s.bytes[1]}}; }

Large OWN(large)(uint8_t step, Large l) {
    for (uint8_t i = 0; i < sizeof l; i++) l.bytes[i] += step * i;
    return l;
}

float OWN(apply)(float (*f)(float), float x) { return f(f(x)) + x; }
int8_t OWN(negate)(int8_t x) { return -x; }
static float halve(float x) { return x / 2; }

int OWN(check)(void) {
    /* These live in call-saved registers throughout. */
    uint32_t p = FAR(seed) * 100001ul, q = FAR(seed) * 7654321ul, r = FAR(seed) * 33ul;
    if (FAR(mix)(-1, 100000, 200, 1ll << 40, -300, -(1ll << 35), -7, 70000) != 7249906423228) return 1;
    if (FAR(sum)(2, -5, 100000l, 7, -3l) != -99995) return 2;
    Small s = FAR(small)((Small){{1, 2, 3}});
    if (s.bytes[0] != 3 || s.bytes[1] != 1 || s.bytes[2] != 2) return 3;
    Large l = FAR(large)(2, (Large){{9, [10] = 5}});
    if (l.bytes[0] != 9 || l.bytes[4] != 8 || l.bytes[10] != 25) return 4;
    if (FAR(apply)(halve, 10) != 12.5f) return 5;
    if (FAR(negate)(5) + 1000 != 995) return 6;
    return p == 300003 && q == 22962963 && r == 99 ? 0 : 7;
}

#ifdef MAIN
int main(void) { return OWN(check)() | FAR(check)() << 4; }
#endif
