/*
 * Preloaded into Millwright, this counts the writes of all its processes under FAULT_FOLDER, and
 * from write number FAULT_AT on brings about FAULT: "kill", "full" or "read-only".
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int *writes, first;
static const char *folder, *fault;

__attribute__((constructor)) static void start(void) {
  folder = getenv("FAULT_FOLDER");
  fault = getenv("FAULT");
  first = atoi(getenv("FAULT_AT"));
  int counter = REAL(open64)(getenv("FAULT_COUNTER"), O_RDWR);
  writes = mmap(NULL, sizeof *writes, PROT_READ | PROT_WRITE, MAP_SHARED, counter, 0);
  close(counter);
}

static int is_inside(const char *path) { return strncmp(path, folder, strlen(folder)) == 0; }

static int is_open_inside(int descriptor) {
  char link[32], path[4096] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) > 0 && is_inside(path);
}

/* Counts one write. It returns only if the process lives, and then says whether the write fails. */
static int fails(void) {
  if (__atomic_add_fetch(writes, 1, __ATOMIC_SEQ_CST) < first) return 0;
  if (strcmp(fault, "kill") == 0) kill(0, SIGKILL);
  errno = strcmp(fault, "full") == 0 ? ENOSPC : EROFS;
  return 1;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  return is_open_inside(descriptor) && fails() ? -1 : REAL(write)(descriptor, bytes, count);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t at) {
  return is_open_inside(descriptor) && fails() ? -1 : REAL(pwrite64)(descriptor, bytes, count, at);
}

int fsync(int descriptor) {
  return is_open_inside(descriptor) && strcmp(fault, "full") && fails() ? -1 : REAL(fsync)(descriptor);
}

int rename(const char *from, const char *to) {
  return is_inside(to) && fails() ? -1 : REAL(rename)(from, to);
}

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  int is_refused = folder && strcmp(fault, "read-only") == 0 && (flags & O_ACCMODE) != O_RDONLY;
  return is_refused && is_inside(path) && fails() ? -1 : REAL(open64)(path, flags, mode);
}
