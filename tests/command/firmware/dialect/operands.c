// Operands, clobbers and register variables as avr-gcc takes them. This is C++ too.
#include "check.h"

typedef union { uint16_t word; uint8_t bytes[2]; } Pair;
typedef __uint24 Three;
register Pair pair __asm__("r2");
register struct { uint8_t low : 4, high : 4; } nibbles __asm__("4");
register uint8_t counter __asm__("r5");

__attribute__((used)) uint8_t called;
__asm__(".text\ncallee: lds r24, called\n inc r24\n sts called, r24\n ret");

static void step(void) { __asm__ volatile("inc r3\n swap r4\n inc r5"); }

int main(void) {
    pair.word = HIDDEN(0x1234);
    nibbles.low = 1;
    nibbles.high = 2;
    counter = 6;
    HIDDEN(&step)();
    __asm__ volatile("inc %0" : "+r"(counter));
#ifdef __cplusplus
    Pair copy = {pair.word};
#else
    Pair copy = pair;
#endif
    CHECK(copy.word == 0x1334 && pair.bytes[1] == 0x13 && nibbles.low == 2 && counter == 8);

    register uint8_t local __asm__("22") = 1;
    __asm__ volatile("inc r22\n ldi r30, 1" : "+r"(local) : : "30", "31", "0");
    CHECK(local == 2);

    register Pair in_z __asm__("r30");
    in_z.word = 0xff;
    __asm__ volatile("adiw r30, 1" : "+z"(in_z));
    CHECK(in_z.word == 0x100);

    uint16_t word;
    uint8_t byte;
    uint32_t bits;
    __asm__("adiw %0, 1" : "=w"(word) : "0"(copy));
    __asm__("inc %0" : "=r"(byte) : "0"(word));
    __asm__("" : "=r"(bits) : "0"(HIDDEN(1.0f)));
    CHECK(word == 0x1335 && byte == 0x36 && bits == 0x3f800000);
#ifndef __cplusplus
    char *pointer;
    __asm__("ldi %A0, 1\n ldi %B0, 2" : "=d"((uint16_t)pointer));
    __asm__("inc %0" : "+r"(((int8_t)(byte))));
    CHECK(pointer == (char *)0x201 && byte == 0x37);
#endif

    __uint24 named = HIDDEN(0x010203);
    Three typed[2] = {0x102030, 7}, sum;
    __asm__("add %A0, %A2\n adc %B0, %B2\n adc %C0, %C2\n inc %C1" : "+&r"(named), "+&r"(typed[0]) : "r"(typed[0]));
    if (named) __asm__("com %C0" : "=r"(sum) : "0"(typed[0]));
    else exit(1);
    CHECK(named == 0x112233 && typed[0] == 0x112030 && typed[1] == 7 && sum == 0xee2030);

    union { uint8_t bytes[3]; } odd = {{1, 2, 3}}, odd_too;
    __asm__("inc %C0" : "+r"(odd));
    __asm__("inc %B0" : "=r"(odd_too) : "0"(odd));
    CHECK(odd.bytes[2] == 4 && odd_too.bytes[0] == 1 && odd_too.bytes[1] == 3 && odd_too.bytes[2] == 4);

    uint16_t far = HIDDEN(0x0102);
    uint8_t near = HIDDEN(4);
    __asm__("ldd %A0, %B1\n ldd %B0, %2" : "=&r"(word) : "Q"(far), "Q"(near), "x"(0), "z"(0));
    CHECK(word == 0x0401);

    __asm__("adiw %0, 1\n ldi %1, 9" : "+w"(word), "&=d"(byte) : "0"(word));
    CHECK(word == 0x0402 && byte == 9);

    // avr-gcc's own choice of registers is a matter of luck.
#ifdef __clang__
    __asm__("andi %2, 0x0c\n mulsu %1, %3\n mov %1, r0\n clr r1\n adiw %0, 2"
            : "+r"(word), "=r"(byte) : "1"(byte), "r"(HIDDEN((uint8_t)3)) : "r16", "r17", "r18", "r19", "r24", "r25");
    CHECK(word == 0x0404 && byte == 24);
#endif

    __asm__("ldi %0, (1 << 1) | %1" : "=d"(byte) : "IM"(4));
    __asm__("add %0, %1" : "+r,d"(byte) : "dI,r"(HIDDEN((uint8_t)1)));
    __asm__ volatile("%~call callee" ::: "r24", "memory");
    __asm__ volatile("ldi r30, pm_lo8(callee)\n ldi r31, pm_hi8(callee)\n %!icall" ::: "r24", "r30", "r31", "memory");
    CHECK(byte == 7 && called == 2);
    return 0;
}
