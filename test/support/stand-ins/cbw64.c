/* The ABI of MCC's Universal Library for Windows, where a long has 32 bits. */
#include "mcc-board.h"

typedef struct { DESCRIPTOR_START uint64_t nuid; char reserved[512]; } Descriptor;
_Static_assert(sizeof(Descriptor) == 720, "ABI");

static const int RANGES[] = {1, 0, 14, 4};
static int ignoring, created;

int cbIgnoreInstaCal(void) { return !(ignoring = 1); }
int cbErrHandling(int reporting, int handling) { return 0; }
int cbGetDaqDeviceInventory(uint32_t interfaces, Descriptor *out, int *count) {
  if (!ignoring) return 126;
  *count = (interfaces & 1) && !trouble_is("unplugged");
  *out = (Descriptor)DESCRIPTOR(SERIAL);
  out->reserved[511] = 42;
  return 0;
}
int cbCreateDaqDevice(int number, Descriptor given) {
  if (strcmp(given.serial, SERIAL) || given.reserved[511] != 42) return 343;
  if (created || trouble_is("busy")) return 1027;
  return !(created = 1);
}
int cbGetConfig(int type, int number, int device, int item, int *out) {
  *out = type == 2 && item == 7 ? 8 : 0;
  return created ? 0 : 1;
}
void *cbScaledWinBufAlloc(int32_t count) { return calloc(count, sizeof(double)); }
int cbALoadQueue(int number, int16_t *inputs, int16_t *ranges, int count) {
  if (count > 8) return 36;
  for (int at = 0; at < count; at++) {
    if (inputs[at] > 7 || (at > 0 && inputs[at] <= inputs[at - 1])) return 16;
    if (!enqueue(at, inputs[at], ranges[at], RANGES)) return 30;
  }
  return 0;
}
int cbAInScan(int number, int low, int high, int32_t total, int32_t *rate, int range, void *memory,
              int options) {
  if (!created) return 1;
  if (board.running) return 22;
  if (!memory) return 203;
  if (options != 0x13) return 52;
  if (!rate_fits(*rate)) return 24;
  if (total % board.count) return 77;
  *rate = start(*rate, memory, total);
  return 0;
}
int cbGetIOStatus(int number, int16_t *running, int32_t *count, int32_t *index, int function) {
  crash_if_asked();
  uint64_t total = board.total, scans = total / board.count;
  *running = board.running && !board.fault;
  *count = (int32_t)total;
  *index = scans ? (scans - 1) * board.count % board.length : -1;
  return function != 1 ? 52 : board.fault == DEAD ? 161 : board.fault == OVERRUN ? 29 : 0;
}
int cbScaledWinBufToArray(double *memory, double *out, int32_t first, int32_t count) {
  if (first < 0 || first + count > board.length) return 154;
  return !memcpy(out, memory + first, count * sizeof(double));
}
int cbStopIOBackground(int number, int function) { return stop(); }
int cbWinBufFree(void *memory) {
  free(memory);
  return 0;
}
int cbReleaseDaqDevice(int number) { return created = 0; }
int cbGetErrMsg(int code, char *text) { return !strcpy(text, "from the stand-in"); }
