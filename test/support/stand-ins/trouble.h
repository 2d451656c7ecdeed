/* A stand-in's trouble is the word in the file that STAND_IN_TROUBLE named when it was built, so
   that a test can cause one from any process. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int trouble_is(const char *word) {
  char text[32] = "";
  FILE *file = fopen(STAND_IN_TROUBLE, "r");
  if (!file) return 0;
  fread(text, 1, sizeof text - 1, file);
  fclose(file);
  return strcmp(text, word) == 0;
}

/* Once only, so that the next process finds the device well. */
static void crash_if_asked(void) {
  if (!trouble_is("crash")) return;
  unlink(STAND_IN_TROUBLE);
  signal(SIGSEGV, SIG_DFL);
  raise(SIGSEGV);
}
