// Each program here exits with 0, or with the line of its first check that fails.
#include <stdint.h>
#include <stdlib.h>
#define CHECK(condition) do { if (!(condition)) exit(__LINE__); } while (0)
// Keeps the compiler from knowing a value.
#define HIDDEN(value) ({ __typeof__(value) volatile hidden = (value); hidden; })
