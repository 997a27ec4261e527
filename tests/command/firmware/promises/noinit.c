// A .noinit variable starts as rubbish, not as 0. The assembly stands in for a chip's RAM at power-on.
#include <stdint.h>
static uint16_t magic __attribute__((section(".noinit")));
__asm__(".section .init3,\"ax\",@progbits\n ldi r26,0\n ldi r27,1\n ldi r24,0x55\n1: st X+,r24\n cpi r27,8\n brne 1b\n.text");
int main(void) {
    if (magic == 0xbeef) return 1;
    magic = 0xbeef;
    return 0;
}
