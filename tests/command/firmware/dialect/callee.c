#include "shapes.h"

long weigh(struct three three, char after, struct mixed mixed) {
    return three.a + 2 * three.b + 4 * three.c + 8 * after + 16 * mixed.a + mixed.b;
}

long spill(char before, struct nested nested, struct large large, struct three last) {
    return before + 2 * nested.three.c + 4 * nested.tail[1] + large.a + 8 * large.b[12] + large.c + 16 * last.b;
}

int separate(struct one first, struct one second, char a, char b, char c) {
    return first.a + 2 * second.a + 4 * a + 8 * b + 16 * c;
}

int complex_parts(_Complex char small, _Complex float large, char after) {
    return __real__ small + 2 * __imag__ small + (int)(4 * __real__ large + 8 * __imag__ large) + 16 * after;
}

long variadic(struct three fixed, ...) {
    va_list rest;
    va_start(rest, fixed);
    struct mixed mixed = va_arg(rest, struct mixed);
    _Complex char small = va_arg(rest, _Complex char);
    int last = va_arg(rest, int);
    va_end(rest);
    return fixed.c + 2 * mixed.a + mixed.b + 4 * __imag__ small + last;
}

struct mixed swapped(struct mixed mixed) {
    struct mixed result = {(char)mixed.b, mixed.a};
    return result;
}

#ifdef __cplusplus
int Owner::alive;
int First::first() { return 0; }
int Both::take(Owner owner, three three) { return owner.is_whole() ? owner.value + three.c : -1; }

// The caller destroys the very objects that this changes.
int owned(char before, Owner owner, Tiny tiny, Owner, char after) {
    int sum = before + 2 * (owner.value - 100) + 4 * tiny.value + 8 * after;
    owner.value = tiny.value = 0;
    return owner.is_whole() ? sum : -1;
}

int unwrapped(Wrapper wrapper, Heir heir) {
    return wrapper.owner.is_whole() && heir.is_whole() ? wrapper.owner.value + 2 * heir.value : -1;
}

int owned_first(Owner owner, ...) {
    va_list rest;
    va_start(rest, owner);
    return owner.is_whole() ? owner.value + va_arg(rest, int) : -1;
}
#endif
