// Asks how much RAM is free by allocating it, so the calls must stay.
#include <stdlib.h>
int main(void) {
    size_t size = 4000;
    void *p;
    while (!(p = malloc(size))) size--;
    free(p);
    return size >= 2048;
}
