// Serial, String, F(), floats, virtual calls, a bundled library, and functions that are used before they are defined.
#include <EEPROM.h>

struct Sensor : Printable {
    float value;
    explicit Sensor(float value) : value(value) {}
    size_t printTo(Print &out) const override { return out.print(F("sensor ")) + out.print(value, 3); }
};

Sensor sensor(-12.3456);
String *greeting = new String("Hello");
volatile uint8_t ticks;

// The core's `tone` has a handler for this vector too.
ISR(TIMER2_COMPA_vect) { ticks++; }

void setup() {
    Serial.begin(1000000);
    report(*greeting + ", " + String(1234567L) + ' ' + String(255, HEX) + ' ' + String(2.5f, 2));
    Serial.println(F("from flash"));
    Serial.println(sensor);
    Serial.println(sqrt(2.0) * pow(10, 3), 2);
    Serial.println(map(512, 0, 1023, -100, 100));
    Serial.println(EEPROM.length());
    pinMode(LED_BUILTIN, OUTPUT);
}

void loop() {
    static uint8_t round;
    digitalWrite(LED_BUILTIN, round & 1);
    unsigned long start = millis();
    delay(3);
    Serial.print(digitalRead(LED_BUILTIN));
    Serial.println(millis() - start >= 2 ? F(" waited") : F(" hurried"));
    if (++round == 3) {
        Serial.flush();
        exit(0);
    }
}

void report(String text) {
    text.replace("l", "LL");
    text.toUpperCase();
    Serial.println(text);
    Serial.println(text.substring(text.indexOf(' ') + 1).toInt() + 1);
}
