/* This header declares what a game's rules say about themselves. reprise.h includes it. */
#ifndef REPRISE_RULES_INFO_H
#define REPRISE_RULES_INFO_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These are the types of a field in the rules' memory. A BOOL is one byte, a VEC3 is three doubles,
 * and a QUAT is four doubles in the order x, y, z, w. */
enum {
  REPRISE_FIELD_BOOL = 0,
  REPRISE_FIELD_U8 = 1,
  REPRISE_FIELD_I8 = 2,
  REPRISE_FIELD_U16 = 3,
  REPRISE_FIELD_I16 = 4,
  REPRISE_FIELD_U32 = 5,
  REPRISE_FIELD_I32 = 6,
  REPRISE_FIELD_U64 = 7,
  REPRISE_FIELD_I64 = 8,
  REPRISE_FIELD_F32 = 9,
  REPRISE_FIELD_F64 = 10,
  REPRISE_FIELD_VEC3 = 11,
  REPRISE_FIELD_QUAT = 12
};

/* A named value, or an array of them, in the rules' memory. */
typedef struct reprise_memory_field {
  /* The name that reports show. An array's index goes in place of "[]", or else at the end, so
   * "players[].health" is shown as players[2].health, and "score" as score[1]. */
  const char* name;
  /* `type` is one of REPRISE_FIELD_BOOL to REPRISE_FIELD_QUAT, and `offset` is the place of the
   * first item in bytes. `count` is the number of items, or 0 if the field is not an array.
   * `stride` is the number of bytes from one item to the next, or 0 for the size of the type. */
  uint32_t type, offset, count, stride;
} reprise_memory_field;

/* Initialises a field for a member of the struct `memory`, such as
 * REPRISE_MEMORY_FIELD(Game, round, REPRISE_FIELD_U32). */
#define REPRISE_MEMORY_FIELD(memory, member, kind) {#member, kind, offsetof(memory, member), 0, 0}

/* Initialises a field for a member that is an array, such as
 * REPRISE_MEMORY_ARRAY(Game, score, REPRISE_FIELD_U32). */
#define REPRISE_MEMORY_ARRAY(memory, array, kind) \
  {#array, kind, offsetof(memory, array),         \
   sizeof(((memory*)0)->array) / sizeof(((memory*)0)->array[0]), sizeof(((memory*)0)->array[0])}

/* Initialises a field for one member of each struct in an array, such as
 * REPRISE_MEMORY_ARRAY_MEMBER(Game, players, health, REPRISE_FIELD_F32). */
/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes none around a member. */
#define REPRISE_MEMORY_ARRAY_MEMBER(memory, array, member, kind)  \
  {#array "[]." #member, kind, offsetof(memory, array[0].member), \
   sizeof(((memory*)0)->array) / sizeof(((memory*)0)->array[0]), sizeof(((memory*)0)->array[0])}
/* NOLINTEND(bugprone-macro-parentheses) */

/* The declaration of a game's rules. */
typedef struct reprise_rules_info {
  /* This is sizeof(reprise_rules_info). */
  size_t size;
  /* The game's name and its version, in UTF-8. The version may be NULL. */
  const char *name, *version;
  /* The most bytes that the rules accept in each part of an input, or 0 for the engine's limit. */
  uint32_t max_input_bytes;
  /* The fields of the rules' memory, which must not overlap. There may be none. */
  const reprise_memory_field* fields;
  size_t field_count;
} reprise_rules_info;

/* Returns the declaration of a library of rules. The library may define this beside
 * reprise_rules_v1, and libreprise does not. It is called once, when the library is loaded. */
REPRISE_EXPORT const reprise_rules_info* reprise_rules_info_v1(void);

#ifdef __cplusplus
}
#endif

#endif
