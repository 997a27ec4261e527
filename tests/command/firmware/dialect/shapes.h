// Arguments that clang alone would pass otherwise than avr-gcc.
#include <stdarg.h>
#include "check.h"

struct three { char a, b, c; };
struct mixed { char a; long b; };
struct nested { struct three three; char tail[2]; };
struct large { long a; char b[13]; int c; };
struct one { char a; };
struct ones { struct one first, second; };

long weigh(struct three three, char after, struct mixed mixed);
long spill(char before, struct nested nested, struct large large, struct three last);
int separate(struct one first, struct one second, char a, char b, char c);
int complex_parts(_Complex char small, _Complex float large, char after);
long variadic(struct three fixed, ...);
struct mixed swapped(struct mixed mixed);

#ifdef __cplusplus
// It points into itself, so a copy of its bytes would point into the original.
class Owner {
    char *self;

public:
    char value;
    static int alive;
    Owner(char value) : self(&this->value), value(value) { alive++; }
    Owner(const Owner &other) : Owner(other.value) {}
    ~Owner() { alive -= is_whole() && value < 100 ? 1 : 100; }
    bool is_whole() const { return self == &value; }
};
struct Tiny {
    char value;
    ~Tiny() { Owner::alive += value; }
};
struct Wrapper { Owner owner; };
struct Heir : Owner { using Owner::Owner; };
struct First { virtual int first(); };
struct Second { virtual int take(Owner owner, three three) = 0; };
struct Both : First, Second { int take(Owner owner, three three) override; };

int owned(char before, Owner owner, Tiny tiny, Owner, char after);
int owned_first(Owner owner, ...);
int unwrapped(Wrapper wrapper, Heir heir);
#endif
