// The loop is written bit by bit to save memory: a table of 512 bytes would not fit an ATtiny85.
#include <stdint.h>
uint8_t message[9] = "123456789";
volatile uint8_t length = 9;
int main(void) {
    uint16_t crc = 0xffff;
    for (uint8_t i = 0, n = length; i < n; i++) {
        crc ^= message[i];
        for (uint8_t bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xa001 : crc >> 1;
    }
    return crc != 0x4b37;
}
