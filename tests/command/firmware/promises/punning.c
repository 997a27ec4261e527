// Memory read as another type than it was written, where avr-gcc gives the bytes.
#include <stdint.h>
#include <string.h>

volatile float one = 1;
static uint8_t pool[4];
void *volatile somewhere = pool;

static uint32_t bits_of(float *number) { return *(uint32_t *)number; }

__attribute__((noinline)) static uint16_t reused(void *first, void *second) {
    *(uint32_t *)first = 7;
    *(uint16_t *)second = 9;
    return *(uint16_t *)first;
}

__attribute__((noinline)) static void *through_void(char **first, void **second) {
    *first = 0;
    *second = pool;
    return *first;
}

int main(void) {
    float number = one;
    if (bits_of(&number) != 0x3f800000) return 1;
    if (reused(somewhere, somewhere) != 9) return 2;
    return through_void(somewhere, somewhere) != pool ? 3 : 0;
}
