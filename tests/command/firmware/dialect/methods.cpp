// Pointers to member functions, whose word addresses are odd as often as even.
#include "check.h"

struct Counter {
    char count;
    template <int N> void add() {
        __asm__ volatile(".rept %0\n nop\n .endr" ::"n"(N / 2));
        count += N;
    }
    virtual void first() { count += 40; }
    virtual void second() { count += 50; }
};
struct Padding { virtual void other() {} char byte; };
struct Both : Padding, Counter { void second() override { count += 60; } };

void (Counter::*table[])() = {&Counter::add<1>, &Counter::add<2>, &Counter::add<3>, &Counter::add<4>, &Counter::second};

__attribute__((noinline)) void call(char times, void (Both::*method)(), Both &both) {
    while (times--) (both.*method)();
}

int main() {
    Both both;
    both.count = 0;
    for (int n = 0; n < HIDDEN(5); n++) call(1, table[n], both);
    call(2, &Counter::add<5>, both);
    call(2, &Counter::add<6>, both);
    CHECK(both.count == 92 && table[HIDDEN(1)] == &Counter::add<2> && table[HIDDEN(4)] != &Counter::first);
    return 0;
}
