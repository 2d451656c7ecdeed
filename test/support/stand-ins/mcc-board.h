/* A USB-1608FS-Plus. Input n carries a 0.5 V sine of 100 (n + 1) Hz, and 0.25 V at 19 kHz that
   would alias if it were not filtered. Input 7 has 2.5 V, too much for ±2 V. */
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>
#include "trouble.h"

enum { WELL, DEAD, OVERRUN };

static struct {
  int running, count, inputs[8];
  double volts[8], rate, *ring;
  uint64_t length;
  _Atomic uint64_t total;
  _Atomic int stopping, fault;
  pthread_t thread;
} board;

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

static double sample_at(uint64_t index) {
  int place = index % board.count, input = board.inputs[place];
  double turn = 2 * M_PI * (index / board.count) / board.rate, range = board.volts[place];
  double volts = (input == 7 ? 2.5 : 0.5) * sin(100 * (input + 1) * turn) + 0.25 * sin(19000 * turn);
  double count = fmin(65535, fmax(0, round(32768 * (volts / range + 1))));
  return (count * 0.9995 + 9) * range / 32768 - range;
}

static void *fill(void *unused) {
  double began = seconds_now();
  while (!board.stopping && !board.fault) {
    usleep(10000);
    if (trouble_is("unplugged")) board.fault = DEAD;
    else if (trouble_is("overrun")) board.fault = OVERRUN;
    else if (!trouble_is("stalled")) {
      /* A leap is what a reader sees that has been away. */
      uint64_t leap = trouble_is("leap") ? 1 << 30 : 0;
      if (leap) unlink(STAND_IN_TROUBLE);
      began -= leap / (board.rate * board.count);
      /* Whole packets of 32 samples, which need not end with a scan. */
      uint64_t due = (uint64_t)((seconds_now() - began) * board.rate * board.count) / 32 * 32;
      for (uint64_t at = board.total + leap; at < due; at++) board.ring[at % board.length] = sample_at(at);
      board.total = due;
    }
  }
  return unused;
}

static int rate_fits(double rate) { return rate > 0 && rate <= 1e5 && rate * board.count <= 4e5; }

static double start(double rate, double *ring, uint64_t length) {
  board.rate = 40e6 / floor(40e6 / rate);
  board.ring = ring;
  board.length = length;
  board.total = board.stopping = board.fault = 0;
  board.running = 1;
  pthread_create(&board.thread, NULL, fill, NULL);
  return board.rate;
}

static int stop(void) {
  board.stopping = 1;
  if (board.running) pthread_join(board.thread, NULL);
  return board.running = 0;
}

/* `codes` are the library's for 10, 5, 2 and 1 V. Returns 0 for any other. */
static int enqueue(int place, int input, int range, const int codes[4]) {
  static const double volts[] = {10, 5, 2, 1};
  board.inputs[place] = input;
  board.count = place + 1;
  for (int at = 0; at < 4; at++) {
    if (codes[at] == range) return board.volts[place] = volts[at];
  }
  return 0;
}

#define DESCRIPTOR_START \
  char name[64]; uint32_t product; int interface; char device[64], serial[64];
#define DESCRIPTOR(serial) {"USB-1608FS-Plus", 234, 1, "USB-1608FS-Plus", serial}
#define SERIAL "01F2A3B4"
