/* Dead reckoning: CORDIC for the heading, a 64-bit odometer, an integer square root and a calendar. */
#include <stdint.h>

#define FIXES 24
#define STEPS 14
#define EXPECTED 0x1FE5u

static volatile uint16_t seed = 0x90C7;
static uint16_t random_state, checksum;

typedef struct {
    int32_t x, y;
} vector_t;

/* atan(2^-n), with 65536 to a turn. */
static const int16_t angles[STEPS] = {8192, 4836, 2555, 1297, 651, 326, 163, 81, 41, 20, 10, 5, 3, 1};
static const uint8_t month_days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

static uint16_t random_word(void) {
    return random_state = random_state * 25173u + 13849u;
}

static void fold(uint16_t value) {
    checksum = checksum * 3u + value;
}

static void rotate(vector_t *v, int16_t angle) {
    for (uint8_t step = 0; step < STEPS; step++) {
        int32_t dx = v->y >> step, dy = v->x >> step;
        if (angle >= 0)
            v->x -= dx, v->y += dy, angle -= angles[step];
        else
            v->x += dx, v->y -= dy, angle += angles[step];
    }
}

static uint32_t square_root(uint64_t square) {
    uint64_t root = 0;
    for (uint64_t bit = 1ull << 46; bit; bit >>= 2) {
        uint64_t trial = root + bit;
        root >>= 1;
        if (square >= trial)
            square -= trial, root += bit;
    }
    return (uint32_t)root;
}

static void fold_date(uint32_t seconds) {
    uint16_t days = seconds / 86400, year = 2000;
    uint8_t month = 0;
    for (; days >= 365u + (year % 4 == 0); year++)
        days -= 365 + (year % 4 == 0);
    for (uint8_t length; days >= (length = month_days[month] + (month == 1 && year % 4 == 0)); month++)
        days -= length;
    fold(year), fold(month), fold(days), fold(seconds % 86400 / 3600);
}

int main(void) {
    vector_t position = {0, 0};
    uint64_t odometer = 0;
    uint32_t clock = 0;
    random_state = seed;
    for (int fix = 0; fix < FIXES; fix++) {
        vector_t leg = {random_word(), 0};
        rotate(&leg, (int16_t)(random_word() >> 1) - 16384);
        position.x += leg.x, position.y += leg.y;
        uint32_t range = square_root((int64_t)position.x * position.x + (int64_t)position.y * position.y);
        uint16_t pace = random_word() | 1;
        odometer += (uint64_t)range * pace;
        clock += (uint32_t)pace * 331;
        fold((uint16_t)(odometer / (clock | 1)));
        fold_date(clock);
    }
    return checksum == EXPECTED ? 0 : 1;
}
