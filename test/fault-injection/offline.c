/* Preloaded into Millwright, this refuses every look-up and connection, and notes it in OFFLINE_LOG. */
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

static void note(const char *what, const char *detail) {
  FILE *log = fopen(getenv("OFFLINE_LOG"), "a");
  fprintf(log, "%s %s\n", what, detail);
  fclose(log);
}

int getaddrinfo(const char *host, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
  note("look-up", host ? host : "");
  return EAI_FAIL;
}

int connect(int descriptor, const struct sockaddr *address, socklen_t length) {
  if (address->sa_family != AF_UNIX) note("connection", "");
  errno = ENETUNREACH;
  return -1;
}
