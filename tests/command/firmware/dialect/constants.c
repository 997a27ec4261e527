// Calls of the library where a constant is needed, and a struct of variable size. This is C++ too.
#include <avr/pgmspace.h>
#include <math.h>
#include <string.h>
#include "check.h"

enum { STEPS = 80 };
static const float table[] PROGMEM = { 1, sqrt(2.0 * STEPS / 40), pow(2, sqrt(9)), -log(exp(1.5)), atan2(1, -1) };
static const struct { unsigned long delay; float scale[2]; } axis = { (unsigned long)(16e6 / sqrt(1e4)), { sin(0), cos(0) } };

#ifdef __cplusplus
constexpr int log2(int x, int) { return x; }
constexpr float own(float x) { return x; }
constexpr int count = pow(2, 4) + log2(8, 0);
constexpr float root = own(sqrt(6.25));
static_assert(count == 24 && root == 2.5 && strlen("abc") == 3, "");

template <int N> struct Fixed {
    int raw;
    constexpr Fixed(int raw) : raw(raw) {}
    static constexpr Fixed One = Fixed(1 << N);
};
#else
static __attribute__((noinline)) unsigned sum(const void *bytes, unsigned size) {
    return size ? *(const unsigned char *)bytes + sum((const char *)bytes + 1, size - 1) : 0;
}

static unsigned message(unsigned length) {
    struct {
        unsigned char kind;
        unsigned short data[length + 1];
    } packet;
    packet.kind = 100;
    for (unsigned i = 0; i <= length; i++) packet.data[i] = 0x100 + i;
    return sizeof(packet) == 3 + 2 * length ? sum(&packet, sizeof packet) : 0;
}
#endif

volatile unsigned three = 3;

int main(void) {
    CHECK(pgm_read_float(&table[1]) == 2 && pgm_read_float(&table[2]) == 8);
    CHECK(fabs(pgm_read_float(&table[3]) + 1.5) < 1e-6 && pgm_read_float(&table[4]) == 2.35619449f);
    CHECK(axis.delay == 160000 && axis.scale[0] == 0 && axis.scale[1] == 1);
#ifdef __cplusplus
    CHECK(Fixed<3>::One.raw == 8);
#else
    CHECK(message(three) == 100 + 4 + 6);
#endif
    return 0;
}
