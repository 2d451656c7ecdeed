/* As much of Media Foundation as a capture needs, with a webcam and a P2 Pro that sees 25 °C. Any
   slot that it does not fill is null, so a wrong call crashes. */
#include <stdatomic.h>
#include <uchar.h>
#include "trouble.h"

typedef struct { uint32_t first; uint16_t second, third; uint8_t rest[8]; } Guid;
typedef struct { void **table; int value; } Object;

#define BAD_ARGUMENT 0x80070057
#define UNLESS_KEY(a, b, last) \
  if (key->first != a || key->second != b || key->rest[7] != last) return BAD_ARGUMENT

static _Atomic int alive, shut;
static int started, apartment, frames;
static uint16_t pixels[256 * 384];

int standInObjects(void) { return alive; }

static Object *make(void **table, int value) {
  Object *object = calloc(1, sizeof *object);
  *object = (Object){table, value};
  alive++;
  return object;
}
static int release(Object *self) {
  free(self);
  alive--;
  return 0;
}

static int lock(Object *self, void **data, uint32_t *capacity, uint32_t *length) {
  for (int at = 0; at < 256 * 192; at++) pixels[256 * 192 + at] = 19082 + (at == 1) * self->value;
  *data = pixels;
  *length = sizeof pixels;
  return 0;
}
static int unlock(Object *self) { return 0; }
static void *BUFFER[] = {[2] = release, [3] = lock, [4] = unlock};

static int to_buffer(Object *self, Object **out) { return !(*out = make(BUFFER, self->value)); }
static void *SAMPLE[] = {[2] = release, [41] = to_buffer};

static int get_size(Object *self, Guid *key, uint64_t *out) {
  UNLESS_KEY(0x1652c33d, 0xd6b2, 0x7d);
  return !(*out = 256ull << 32 | (self->value ? 384 : 192));
}
static int get_subtype(Object *self, Guid *key, Guid *out) {
  UNLESS_KEY(0xf7e34c9a, 0x42e8, 0xe5);
  *out = (Guid){0x32595559, 0, 0x10, {0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71}};
  return 0;
}
static void *TYPE[] = {[2] = release, [8] = get_size, [10] = get_subtype};

static int native_type(Object *self, uint32_t stream, uint32_t index, Object **out) {
  if (stream != 0xfffffffc) return BAD_ARGUMENT;
  return index > 1 ? 0xc00d36b9 : !(*out = make(TYPE, index));
}
static int set_type(Object *self, uint32_t stream, void *reserved, Object *type) {
  return type->value ? 0 : BAD_ARGUMENT;
}
static int read_sample(Object *self, uint32_t stream, uint32_t control, uint32_t *actual,
                       uint32_t *flags, int64_t *time, Object **out) {
  do usleep(20000);
  while (trouble_is("stalled") && !shut);
  crash_if_asked();
  *actual = *time = 0;
  *out = NULL;
  *flags = ++frames % 10 == 1 ? 0x100 : 0;
  if (shut) return 0xc00d3e85;
  if (trouble_is("unplugged")) return 0xc00d3ea2;
  if (!*flags) *out = make(SAMPLE, 1 + frames % 100);
  return 0;
}
static void *READER[] = {[2] = release, [5] = native_type, [7] = set_type, [9] = read_sample};

static int shut_down(Object *self) { return !(shut = 1); }
static void *SOURCE[] = {[2] = release, [12] = shut_down};

static int get_link(Object *self, Guid *key, char16_t *out, uint32_t capacity, uint32_t *length) {
  static const char16_t links[2][48] = {u"\\\\?\\usb#vid_046d&pid_0825#1", u"\\\\?\\USB#VID_0BDA&PID_5830&MI_00#2"};
  UNLESS_KEY(0x58f0aad8, 0x22bf, 0x2f);
  return !memcpy(out, links[self->value], sizeof links[0]);
}
static int activate(Object *self, Guid *key, Object **out) {
  UNLESS_KEY(0x279a808d, 0xaec7, 0x66);
  shut = 0;
  return trouble_is("permission") ? 0x80070005 : !(*out = make(SOURCE, 0));
}
static void *DEVICE[] = {[2] = release, [12] = get_link, [33] = activate};

static int set_number(Object *self, Guid *key, uint32_t value) {
  UNLESS_KEY(0x98d5b065, 0x1374, 0x56);
  self->value = value;
  return 0;
}
static int set_guid(Object *self, Guid *key, Guid *value) {
  UNLESS_KEY(0xc60ac5fe, 0x252a, 0xd3);
  self->value = value->first == 0x8ac3587a;
  return 0;
}
static void *ATTRIBUTES[] = {[2] = release, [21] = set_number, [24] = set_guid};

int CoIncrementMTAUsage(void **cookie) { return !(apartment = 1); }
void CoTaskMemFree(void *memory) { free(memory); }
int MFStartup(uint32_t version, uint32_t flags) { return !(started = version == 0x20070); }
int MFCreateAttributes(Object **out, uint32_t size) { return !(*out = make(ATTRIBUTES, 0)); }
int MFEnumDeviceSources(Object *filter, Object ***out, uint32_t *count) {
  if (!started || !apartment || !filter->value) return BAD_ARGUMENT;
  *count = trouble_is("unplugged") ? 1 : 2;
  *out = calloc(*count, sizeof **out);
  for (int at = 0; at < *count; at++) (*out)[at] = make(DEVICE, at);
  return 0;
}
int MFCreateSourceReaderFromMediaSource(Object *source, Object *options, Object **out) {
  return options->value ? !(*out = make(READER, 0)) : BAD_ARGUMENT;
}
