/* avr-gcc's built-in functions and types, which clang lacks. Every C and C++ file includes this first, after macros.h. */
#pragma clang system_header

/* clang refuses the keyword `_BitInt` on AVR, but not the constants of that type. */
#ifdef __INT24_MAX__
#ifdef __cplusplus
typedef __typeof__(0x7fffff__wb) __int24;
typedef __typeof__(0xffffff__uwb) __uint24;
#else
typedef __typeof__(0x7fffffwb) __int24;
typedef __typeof__(0xffffffuwb) __uint24;
#endif
#endif

/* avr-g++ declares this itself, and there is no <new> that would. */
#ifdef __cpp_aligned_new
namespace std { enum class align_val_t : __SIZE_TYPE__; }
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* The back end knows this one by name. */
void __builtin_avr_delay_cycles(unsigned long);
void __builtin_exit(int) __asm__("exit") __attribute__((__noreturn__));
void __builtin__exit(int) __asm__("_exit") __attribute__((__noreturn__));
int __builtin_puts(const char *) __asm__("puts");
int __builtin_putchar(int) __asm__("putchar");
#ifdef __cplusplus
}
#endif

#define __AVRTAKT_BUILTIN static __inline__ __attribute__((__always_inline__, __nodebug__))

__AVRTAKT_BUILTIN void __builtin_avr_cli(void) { __asm__ __volatile__("cli" ::: "memory"); }
__AVRTAKT_BUILTIN void __builtin_avr_sei(void) { __asm__ __volatile__("sei" ::: "memory"); }
__AVRTAKT_BUILTIN void __builtin_avr_nop(void) { __asm__ __volatile__("nop" ::: "memory"); }
__AVRTAKT_BUILTIN void __builtin_avr_sleep(void) { __asm__ __volatile__("sleep" ::: "memory"); }
__AVRTAKT_BUILTIN void __builtin_avr_wdr(void) { __asm__ __volatile__("wdr" ::: "memory"); }
#define __builtin_avr_nops(count) \
    (__extension__({ __asm__ __volatile__(".rept %0\nnop\n.endr" ::"n"(count) : "memory"); }))

__AVRTAKT_BUILTIN unsigned char __builtin_avr_swap(unsigned char __a) { return (unsigned char)(__a << 4 | __a >> 4); }

__AVRTAKT_BUILTIN unsigned __builtin_avr_fmul(unsigned char __a, unsigned char __b) { return (unsigned)__a * __b << 1; }
__AVRTAKT_BUILTIN int __builtin_avr_fmuls(char __a, char __b) {
    return (int)((unsigned)((signed char)__a * (signed char)__b) << 1);
}
__AVRTAKT_BUILTIN int __builtin_avr_fmulsu(char __a, unsigned char __b) {
    return (int)((unsigned)((signed char)__a * __b) << 1);
}

/* Nibble N of the map says which of `bits` becomes bit N of the result; 0xf keeps that bit of `value`. */
__AVRTAKT_BUILTIN unsigned char __builtin_avr_insert_bits(unsigned long __map, unsigned char __bits,
                                                          unsigned char __value) {
    unsigned char __n;
#pragma unroll
    for (__n = 0; __n < 8; __n++) {
        unsigned char __from = __map >> 4 * __n & 0xf;
        if (__from < 8) __value = (unsigned char)((__value & ~(1 << __n)) | (__bits >> __from & 1) << __n);
    }
    return __value;
}

/* Every argument lies on the stack whole and unpadded. For a struct, clang's own `va_arg` would read a pointer. */
__AVRTAKT_BUILTIN void *__avrtakt_next_argument(__builtin_va_list *__list, unsigned __size) {
    char *__next = (char *)*__list;
    *__list = __next + __size;
    return __next;
}
#define __builtin_va_arg(list, ...) (*(__typeof__(__VA_ARGS__) *)__avrtakt_next_argument(&(list), sizeof(__VA_ARGS__)))

#undef __AVRTAKT_BUILTIN
