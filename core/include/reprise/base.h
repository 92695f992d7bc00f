/* This header declares what every part of the C interface uses. Include it as <reprise.h>. */
#ifndef REPRISE_BASE_H
#define REPRISE_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32)
#define REPRISE_EXPORT __declspec(dllexport)
#else
#define REPRISE_EXPORT __attribute__((visibility("default")))
#endif

/* The result of a call. It is REPRISE_OK, or one more than the ErrorCode of the schemas. */
typedef int32_t reprise_status;
enum {
  REPRISE_OK = 0,
  REPRISE_INTERNAL = 1,
  REPRISE_MALFORMED = 2,
  REPRISE_INVALID_VALUE = 3,
  REPRISE_NOT_FOUND = 4,
  REPRISE_ALREADY_EXISTS = 5,
  REPRISE_IN_USE = 6,
  REPRISE_LIMIT_EXCEEDED = 7,
  REPRISE_VERSION_MISMATCH = 8,
  REPRISE_IO = 9,
  REPRISE_DAMAGED = 10
};

/* A handle to a simulated world. */
typedef struct reprise_world reprise_world;
/* A handle to the authoritative side of a match. */
typedef struct reprise_match reprise_match;
/* A handle to a predicting client's side of a match. */
typedef struct reprise_session reprise_session;

/* A view of bytes that something else owns. */
typedef struct reprise_bytes {
  const void* data;
  size_t size;
} reprise_bytes;

typedef struct reprise_vec3 {
  double x, y, z;
} reprise_vec3;

typedef struct reprise_quat {
  double x, y, z, w;
} reprise_quat;

#endif
