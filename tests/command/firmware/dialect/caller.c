#include "shapes.h"

struct three global = {1, 2, 3};
struct nested holder = {{4, 5, 6}, {7, 8}};
struct ones ones = {{1}, {2}};
struct mixed table[2] = {{0, 0}, {5, 100000}};

int main(void) {
    struct three local = global;
    struct large large = {200000, {0}, 1000};
    large.b[12] = 9;
    CHECK(weigh(global, 4, table[1]) == 100129 && weigh(local, 4, table[HIDDEN(1)]) == 100129);
    CHECK(HIDDEN(&weigh)(holder.three, global.c, swapped(swapped(table[1]))) == 142 + (signed char)100000);
    CHECK(spill(1, holder, large, local) == 201149);
    CHECK(separate(ones.first, ones.second, global.a, global.b, global.c) == 73);
    CHECK(separate(ones.first, ones.second, local.a, local.b, local.c) == 73);

    _Complex char small;
    _Complex float wide;
    __real__ small = 1, __imag__ small = 2, __real__ wide = 3, __imag__ wide = 4;
    CHECK(complex_parts(small, wide, 5) == 129);
    CHECK(separate(ones.first, ones.second, __real__ small, __imag__ small, 3) == 73);
    CHECK(variadic(global, table[1], small, 20) == 100041);

#ifdef __cplusplus
    {
        Owner owner(6);
        Both both;
        struct { Owner owner; char three::*member; three whole; } parts = {Owner(0), &three::b, global};
        auto pick = [](char three::*member, three whole) { return whole.*member; };
        CHECK(pick(parts.member, parts.whole) == 2);
        CHECK(owned(1, Owner(102), Tiny{3}, owner, 4) == 49);
        CHECK(owned_first(owner, 7) == 13 && unwrapped(Wrapper{owner}, Heir(2)) == 10);
        CHECK(HIDDEN((Second *)&both)->take(owner, global) == 9);
        int (*lambda)(Owner) = [](Owner copy) { return copy.is_whole() ? (int)copy.value : -1; };
        CHECK(HIDDEN(lambda)(owner) == 6);
    }
    CHECK(Owner::alive == 0);
#endif
    return 0;
}
