/* LZSS compression of a sensor log into a bit stream, and its expansion through a callback. */
#include <stdint.h>

#define SIZE 320
#define WINDOW_BITS 6
#define LENGTH_BITS 3
#define SHORTEST 2
#define EXPECTED 0x5A13u

static volatile uint16_t seed = 0x6A01;
static uint16_t random_state;

typedef struct {
    uint8_t *next;
    uint8_t mask;
} bits_t;

static uint8_t text[SIZE], packed[SIZE + SIZE / 8 + 1], unpacked[SIZE];
static uint16_t unpacked_size;

static uint8_t random_byte(void) {
    random_state = random_state * 25173u + 13849u;
    return random_state >> 8;
}

static void advance(bits_t *bits) {
    if (!(bits->mask >>= 1))
        bits->mask = 0x80, bits->next++;
}

static void put_bits(bits_t *bits, uint8_t value, uint8_t count) {
    for (; count--; advance(bits))
        *bits->next = value >> count & 1 ? *bits->next | bits->mask : *bits->next & ~bits->mask;
}

static uint8_t get_bits(bits_t *bits, uint8_t count) {
    uint8_t value = 0;
    for (; count--; advance(bits))
        value = (uint8_t)(value << 1 | ((*bits->next & bits->mask) != 0));
    return value;
}

static uint16_t compress(const uint8_t *in, uint16_t size, uint8_t *out) {
    bits_t bits = {out, 0x80};
    for (uint16_t at = 0; at < size;) {
        uint8_t best = 1, best_back = 0;
        for (uint8_t back = 1; back <= 1 << WINDOW_BITS && back <= at; back++) {
            uint8_t length = 0;
            while (length < SHORTEST + (1 << LENGTH_BITS) - 1 && at + length < size &&
                   in[at + length] == in[at + length - back])
                length++;
            if (length > best)
                best = length, best_back = back;
        }
        put_bits(&bits, best >= SHORTEST, 1);
        if (best >= SHORTEST) {
            put_bits(&bits, best_back - 1, WINDOW_BITS);
            put_bits(&bits, best - SHORTEST, LENGTH_BITS);
        } else {
            put_bits(&bits, in[at], 8);
        }
        at += best;
    }
    return (uint16_t)(bits.next - out) + 1;
}

static void append(uint8_t byte) {
    unpacked[unpacked_size++] = byte;
}

static void (*volatile sink)(uint8_t) = append;

static void expand(uint8_t *in) {
    bits_t bits = {in, 0x80};
    while (unpacked_size < SIZE) {
        if (get_bits(&bits, 1)) {
            uint8_t back = get_bits(&bits, WINDOW_BITS) + 1;
            for (uint8_t length = get_bits(&bits, LENGTH_BITS) + SHORTEST; length; length--)
                sink(unpacked[unpacked_size - back]);
        } else {
            sink(get_bits(&bits, 8));
        }
    }
}

int main(void) {
    static const char fields[] = "temp=21.5;hum=48;volt=3.30;";
    uint16_t checksum = 0;
    random_state = seed;
    for (uint16_t i = 0; i < SIZE; i++)
        text[i] = random_byte() < 24 ? '0' + (random_byte() & 7) : fields[i % (sizeof fields - 1)];
    uint16_t size = compress(text, SIZE, packed);
    expand(packed);
    for (uint16_t i = 0; i < SIZE; i++)
        if (unpacked[i] != text[i])
            return 2;
    for (uint16_t i = 0; i < size; i++)
        checksum = checksum * 3u + packed[i];
    return checksum == EXPECTED ? 0 : 1;
}
