/* The ABI of MCC's library for Linux. */
#include "mcc-board.h"

typedef struct { DESCRIPTOR_START char reserved[512]; } Descriptor;
typedef struct { uint64_t scans, total; int64_t index; char reserved[64]; } Status;
typedef struct { int input, mode, range; char reserved[64]; } Element;
_Static_assert(sizeof(Descriptor) == 712 && sizeof(Status) == 88 && sizeof(Element) == 76, "ABI");

static const int RANGES[] = {5, 6, 9, 11};
static const int64_t HANDLE = 0x100000001;
static int connected;

int ulGetDaqDeviceInventory(int interfaces, Descriptor *out, uint32_t *count) {
  if (*count < 1) return 9;
  *count = (interfaces & 1) && !trouble_is("unplugged");
  *out = trouble_is("permission") ? (Descriptor)DESCRIPTOR("NO PERMISSION") : (Descriptor)DESCRIPTOR(SERIAL);
  return 0;
}
int64_t ulCreateDaqDevice(Descriptor given) { return strcmp(given.serial, SERIAL) ? 0 : HANDLE; }
int ulConnectDaqDevice(int64_t handle) {
  if (handle != HANDLE) return 2;
  if (trouble_is("busy")) return 5;
  connected = 1;
  return stop();
}
int ulAIGetInfo(int64_t handle, int item, uint32_t index, int64_t *out) {
  *out = item == 2 ? 8 : item == 9 ? 4 : item == 11 ? RANGES[index] : 0;
  return handle == HANDLE ? 0 : 2;
}
int ulAIGetInfoDbl(int64_t handle, int item, uint32_t index, double *out) {
  *out = item == 1001 ? 1e5 : item == 1002 ? 4e5 : 0;
  return handle == HANDLE ? 0 : 2;
}
int ulAInLoadQueue(int64_t handle, Element *queue, uint32_t count) {
  if (count > 8) return 30;
  for (int at = 0; at < count; at++) {
    if (queue[at].mode != 2) return 15;
    if (queue[at].input > 7) return 14;
    if (at > 0 && queue[at].input <= queue[at - 1].input) return 39;
    if (!enqueue(at, queue[at].input, queue[at].range, RANGES)) return 13;
  }
  return 0;
}
int ulAInScan(int64_t handle, int low, int high, int mode, int range, int scans, double *rate,
              int options, int flags, double *data) {
  if (board.running) return 16;
  if (!data) return 10;
  if (options != 8) return 21;
  if (flags) return 33;
  if (!rate_fits(*rate)) return 22;
  if (scans < 1) return 34;
  if (!connected) return 73;
  *rate = start(*rate, data, (uint64_t)scans * board.count);
  return 0;
}
int ulAInScanStatus(int64_t handle, int *running, Status *status) {
  crash_if_asked();
  uint64_t total = board.total, scans = total / board.count;
  *running = board.running && !board.fault;
  *status = (Status){scans, total, scans ? (scans - 1) * board.count % board.length : -1};
  return board.fault == DEAD ? 8 : board.fault == OVERRUN ? 18 : 0;
}
int ulAInScanStop(int64_t handle) { return stop(); }
int ulDisconnectDaqDevice(int64_t handle) { return connected = stop(); }
int ulReleaseDaqDevice(int64_t handle) { return 0; }
int ulGetErrMsg(int code, char *text) { return !strcpy(text, "from the stand-in"); }
