// A deliberate hang stays a hang, though C++ lets a compiler take every loop to end.
volatile char fault = 1, motor;
static void idle() {}
static void wait_while(char condition) { while (condition) idle(); }
int main() {
    wait_while(fault);
    motor = 1;
    return 1;
}
