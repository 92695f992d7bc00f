/* This header declares the calls of the C interface that take and give JSON. reprise.h includes it.
 *
 * They are in libreprise and in the target reprise::json, unless only the core was built. A text is
 * UTF-8 that ends with a zero byte, and may have a byte order mark, any line ends, comments and
 * trailing commas. An error names the field, the line and the column. */
#ifndef REPRISE_JSON_H
#define REPRISE_JSON_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Creates a world at tick 0 from scene JSON. It reads no file and plays no script, so it refuses a
 * scene that has a `mesh.file` or entries in its `script`. It ignores `ticks`. */
reprise_status reprise_world_create_from_json(const char* scene, uint32_t threads,
                                              reprise_world** world);
/* Applies commands as reprise_apply does. The text is one command, an array of commands, or a batch
 * with the key "commands". An error's field starts with `commands[i]` in each case. */
reprise_status reprise_apply_json(reprise_world* world, const char* commands);
/* Answers a Query with a QueryResult on one line, which is valid until the next call on the
 * handle. */
reprise_status reprise_query_json(reprise_world* world, const char* query, const char** result);

#ifdef __cplusplus
}
#endif

#endif
