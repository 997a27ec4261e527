// `progmem` wherever avr-gcc takes it. This is C++ too.
#define __PROG_TYPES_COMPAT__
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <avr/pgmspace.h>
#include "check.h"

#define P __attribute__((progmem))
#define IN_FLASH(object, byte) CHECK(pgm_read_byte(HIDDEN((const char *)&(object))) == (byte))
#define IN_RAM(object, byte) CHECK(*HIDDEN((const char *)&(object)) == (byte))

P const char first[] = {101};
const P char second[] = {102};
const char P third[] = {103}, third_too[] = {104};
const char last[] __attribute((unused, __progmem__, aligned(2))) = {105}, not_this[] = {106};
const char *const PROGMEM pointers[] = {(const char *)107};
void (*const PROGMEM handlers[])(void) = {(void (*)(void))108};
extern const char declared[] PROGMEM;
const char declared[] = {109};
const struct { char a; } P unnamed[] = {{110}};
const struct P tagged { char a; } with_tag = {111};
struct later { char a; } P;
const struct later of_tag = {112};
typedef char P flash_char;
typedef flash_char flash_char_too;
typedef struct { char a; } PROGMEM flash_struct;
const flash_char of_type[] = {113}, *const pointer_to_it = (const char *)114, of_type_too = 115;
const flash_char_too of_second_type = 116;
const flash_struct of_struct_type = {117};
const prog_uint8_t of_libc_type[2][1] = {{118}};
const enum { VALUE = 119 } P of_enum = VALUE;
const char defined[] = {123};
extern const char defined[] PROGMEM;
struct holder { const char *PROGMEM text; };

static char read(const char *PROGMEM text) { return pgm_read_byte(text); }
static char read_typed(const flash_char *text) { return pgm_read_byte(text); }

#ifdef __cplusplus
[[gnu::progmem]] const char standard[] = {120};
const char standard_too [[gnu::unused, gnu::progmem]] [] = {121};
template <char N> struct Table { static const char bytes[]; };
template <char N> const char Table<N>::bytes[] PROGMEM = {N};
inline const char *shared() { return PSTR("z"); }
#endif

int main(void) {
    static const char local[] PROGMEM = {100};
    IN_FLASH(local, 100);
    IN_FLASH(first, 101);
    IN_FLASH(second, 102);
    IN_FLASH(third, 103);
    IN_FLASH(third_too, 104);
    IN_FLASH(last, 105);
    IN_RAM(not_this, 106);
    IN_FLASH(pointers, 107);
    IN_FLASH(handlers, 108);
    IN_FLASH(declared, 109);
    IN_FLASH(unnamed, 110);
    IN_FLASH(with_tag, 111);
    IN_FLASH(of_tag, 112);
    IN_FLASH(of_type, 113);
    IN_RAM(pointer_to_it, 114);
    IN_FLASH(of_type_too, 115);
    IN_FLASH(of_second_type, 116);
    IN_FLASH(of_struct_type, 117);
    IN_FLASH(of_libc_type, 118);
    IN_FLASH(of_enum, 119);
    IN_FLASH(defined, 123);
    struct holder holder = {PSTR("a")};
    const char automatic[] PROGMEM = {99};
    IN_RAM(automatic, 99);
    CHECK(read(holder.text) == 'a' && read_typed(of_type) == 113);
#ifdef __cplusplus
    IN_FLASH(standard, 120);
    IN_FLASH(standard_too, 121);
    IN_FLASH(Table<122>::bytes, 122);
    CHECK(read(shared()) == 'z');
#elif defined __FLASH
    static const __flash char named[] = "bc";
    const __flash char *pointer = (const __flash char *)PSTR("d");
    CHECK(strlen_P(HIDDEN(&named[0])) == 2 && read(pointer) == 'd');
#else
#error
#endif
    return 0;
}
