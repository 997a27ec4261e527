// Uses each function of <avr/eeprom.h>, and returns the number of the first check that fails.
#include <avr/eeprom.h>
#include <string.h>

static struct {
    uint8_t byte;
    uint16_t word;
    uint32_t dword;
    float real;
    char text[40];
} kept EEMEM = {1, 0x0302, 0x07060504, 1.5f, "first"};

#define CHECK(condition) if (count++, !(condition)) return count

int main(void) {
    static const char line[40] = "a line that is longer than a whole page";
    char copy[40];
    int count = 0;
    CHECK(eeprom_read_byte(&kept.byte) == 1 && eeprom_read_word(&kept.word) == 0x0302);
    CHECK(eeprom_read_dword(&kept.dword) == 0x07060504 && eeprom_read_float(&kept.real) == 1.5f);

    eeprom_write_byte(&kept.byte, 1);
    CHECK(!eeprom_is_ready());
    eeprom_busy_wait();
    eeprom_update_word(&kept.word, 0x0302);
    eeprom_update_block("first", kept.text, 6);
    eeprom_write_block(line, kept.text, 0);
    CHECK(eeprom_is_ready());

    eeprom_write_block(line, kept.text, sizeof line);
    eeprom_write_float(&kept.real, -2.25f);
    eeprom_write_dword(&kept.dword, 0xf8f9fafb);
    eeprom_write_word(&kept.word, 0xfcfd);
    eeprom_update_byte(&kept.byte, 0xfe);
    eeprom_read_block(copy, &kept, 11);
    CHECK(!memcmp(copy, "\xfe\xfd\xfc\xfb\xfa\xf9\xf8\0\0\x10\xc0", 11));

    eeprom_update_block("A", kept.text, 1);
    eeprom_update_float(&kept.real, 2.0f);
    eeprom_update_dword(&kept.dword, 0x11f922fb);
    eeprom_update_word(&kept.word, 0x33fd);
    eeprom_read_block(copy, &kept.word, 11);
    CHECK(!memcmp(copy, "\xfd\x33\xfb\x22\xf9\x11\0\0\0\x40" "A", 11));
    eeprom_read_block(copy, kept.text, sizeof copy);
    CHECK(!strcmp(copy + 1, line + 1));
    return 0;
}
