/* Shortest routes through a sparse graph held as linked lists, with a binary heap of pointers. */
#include <stddef.h>
#include <stdint.h>

#define TOWNS 40
#define ROADS 140
#define EXPECTED 0x858Du

static volatile uint16_t seed = 0x1D2B;
static uint16_t random_state;

typedef struct town town_t;
typedef struct road {
    struct road *next;
    town_t *to;
    uint8_t length;
} road_t;
struct town {
    road_t *roads;
    uint16_t distance;
    uint8_t place; /* in the heap, from 1; 0 while outside it */
};

static town_t towns[TOWNS], *heap[TOWNS + 1];
static road_t roads[ROADS];
static uint8_t heap_size;

static uint8_t random_below(uint8_t end) {
    random_state = random_state * 25173u + 13849u;
    return (random_state >> 8) * end >> 8;
}

static void put(town_t *town, uint8_t place) {
    heap[place] = town;
    town->place = place;
}

static void rise(town_t *town) {
    uint8_t place = town->place ? town->place : ++heap_size;
    for (; place > 1 && heap[place / 2]->distance > town->distance; place /= 2)
        put(heap[place / 2], place);
    put(town, place);
}

static town_t *take_nearest(void) {
    town_t *nearest = heap[1], *last = heap[heap_size--];
    uint8_t place = 1;
    for (uint8_t child; (child = 2 * place) <= heap_size; place = child) {
        if (child < heap_size && heap[child + 1]->distance < heap[child]->distance)
            child++;
        if (heap[child]->distance >= last->distance)
            break;
        put(heap[child], place);
    }
    put(last, place);
    nearest->place = 0;
    return nearest;
}

static void explore(town_t *start) {
    for (town_t *town = towns; town < towns + TOWNS; town++)
        town->distance = UINT16_MAX;
    start->distance = 0;
    rise(start);
    while (heap_size) {
        town_t *from = take_nearest();
        for (const road_t *road = from->roads; road; road = road->next) {
            if (from->distance + road->length < road->to->distance) {
                road->to->distance = from->distance + road->length;
                rise(road->to);
            }
        }
    }
}

int main(void) {
    uint16_t checksum = 0;
    random_state = seed;
    for (road_t *road = roads; road < roads + ROADS; road++) {
        town_t *from = &towns[random_below(TOWNS)];
        road->to = &towns[random_below(TOWNS)];
        road->length = 1 + random_below(200);
        road->next = from->roads;
        from->roads = road;
    }
    for (int start = 0; start < TOWNS; start += 3) {
        explore(&towns[start]);
        for (int i = 0; i < TOWNS; i++)
            checksum = checksum * 3u + towns[i].distance;
    }
    return checksum == EXPECTED ? 0 : 1;
}
