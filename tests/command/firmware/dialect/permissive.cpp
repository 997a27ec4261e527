// What avr-g++ -fpermissive lets pass.
#include <string.h>
#include "check.h"

enum Mode { OFF, SLOW, FAST };
typedef enum { A = 1, B = 2 } Flags;
struct Base { int number; };
struct Derived : Base {};

struct Device {
    enum Speed { LOW, HIGH };
    typedef Base *Handle;
    static const float GAIN = 1.5;
    int calls;
    Device(char *name) : calls(*name) {}
    int Device::get() { return ++calls; }
    begin();
    int scaled(int by = 2);
    int set(Speed speed, Handle handle) { return speed + handle->number; }
    int through() const { return get(); }
};
Device::begin() { return 4; }
int Device::scaled(int by = 2) { return by * GAIN; }

int late();
static int late() { return 5; }
char *writable(const char *text) { return text; }
int pick(char *) { return 1; }
int pick(long, long) { return 2; }
int both(uint8_t *bytes, Mode mode) { return *bytes + mode; }
template <int X, int Y> int add() { return X + Y; }
int second(int number, char *text) { return number + *text; }
int call(int (*function)(void *), void *argument) { return function(argument); }
int number_of(Base *base) { return base->number; }
template <class T> T *typed(void *memory) { return memory; }

template <class T> int before(T value) { return after(value); }
int after(int value) { return value; }

char unended[2] = "ab";
const char greeting[] = "hi";
extern char *early;
int seen_early = *early;
char *early = greeting;

int main() {
    CHECK(seen_early == 'h');
    Derived derived;
    derived.number = 7;
    void *anything = &derived;
    Base *base = anything;
    Derived *down = base;
    volatile uint8_t *port = 0x3e;
    unsigned address = port;
    Mode mode = 2;
    Flags flags = A;
    flags |= B;
    CHECK(down->number == 7 && address == 0x3e && (uint8_t)port == 0x3e && port == 0x3e && mode == FAST && flags == 3);

    char letters[] = "ab", *text;
    uint8_t *bytes;
    text = greeting;
    bytes = letters;
    mode = HIDDEN(1);
    CHECK(*text == 'h' && bytes == letters && mode == SLOW && *writable("x") == 'x' && strlen(bytes) == 2);
    CHECK(pick(greeting) == 1 && both(letters, 2) == 'c' && second(add<1, 2>(), greeting) == 'k');
    CHECK(call(number_of, base) == 7 && typed<Base>(anything)->number == 7 && *typed<char>(letters) == 'a');

    const Device device(greeting);
    Device other(letters), *pointer = &other;
    CHECK(device.get() == 'i' && (&device)->get() == 'j' && device.through() == 'k');
    CHECK(other.begin() == 4 && other.scaled() == 3 && pointer->set(1, anything) == 8 && late() == 5);

    Device converted = greeting;
    CHECK(converted.calls == 'h' && before(unended[1]) == 'b');

    anything = letters;
    anything += 1;
    CHECK(*(char *)anything == 'b' && *(char *)(anything - 1) == 'a');
    CHECK((3 < HIDDEN(2) < 1) == 1);
    uint8_t narrowed[] = {-1, HIDDEN(258)};
    CHECK(narrowed[0] == 255 && narrowed[1] == 2);
    return 0;
}
