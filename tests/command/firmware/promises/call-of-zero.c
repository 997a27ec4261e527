// A call of address 0 is the usual restart, and how a boot loader starts the application.
#include <avr/io.h>
int main(void) {
    if (GPIOR0++ == 0) ((void (*)(void))0)();
    return GPIOR0 != 2;
}
