#include <stdint.h>

enum mode { IDLE, BUSY = 7 };

struct state {
    enum mode mode;
    uint8_t low : 3, high : 5;
    int16_t history[3];
    char name[4];
    struct state *next;
};

__attribute__((used)) struct state state = {BUSY, 5, 17, {-1, 2, 3}, "ab", 0};
volatile uint16_t total;

__attribute__((noinline)) void add(uint8_t amount) {
    total += amount;
}

__attribute__((noinline)) void add_twice(uint8_t amount) {
    add(amount);
    add(amount);
    state.history[total & 1] = total;
}

int main(void) {
    for (volatile uint8_t i = 1; i <= 4; i++) {
        add_twice(i);
    }
    if (total != 20) {
        total = 0;
        return 1;
    }
    return state.high - 17;
}
