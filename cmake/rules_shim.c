/* reprise_add_rules adds this file to rules that are built as WebAssembly. Such a module has its
 * own memory, so its table of calls holds imports, which copy their arguments to the engine's
 * memory and their results back. It is C and C++, since a project may have enabled only one of
 * them. */
#include <reprise.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
#define EACH_CALL(X) \
  X(last_error) X(use_memory) X(apply) X(create_body) X(destroy_body) X(apply_impulse) \
  X(apply_force) X(set_velocity) X(set_pose) X(move_character) X(raise_event) X(read_tick) \
  X(read_body) X(read_bodies) X(read_events) X(read_players) X(cast_ray) X(query) X(give) \
  X(ask)
/* clang-format on */

#define IMPORT(name)                       \
  __attribute__((import_module("reprise"), \
                 import_name(#name))) extern __typeof__(reprise_##name) reprise_host_##name;
EACH_CALL(IMPORT)

#define DEFINE_COMMAND(name, type, number)                                       \
  static reprise_status give_##name(reprise_world* world, const type* command) { \
    return reprise_host_give(world, number, command);                            \
  }
#define DEFINE_QUERY(name, type, number)                                    \
  static reprise_status ask_##name(reprise_world* world, const type* query, \
                                   const reprise_query_result_t** result) { \
    return reprise_host_ask(world, number, query, result);                  \
  }
REPRISE_EACH_COMMAND(DEFINE_COMMAND)
REPRISE_EACH_QUERY(DEFINE_QUERY)

#define LIST_CALL(name) reprise_host_##name,
#define LIST_COMMAND(name, type, number) give_##name,
#define LIST_QUERY(name, type, number) ask_##name,
static const reprise_commands_api commands = {sizeof commands, REPRISE_EACH_COMMAND(LIST_COMMAND)};
static const reprise_queries_api queries = {sizeof queries, REPRISE_EACH_QUERY(LIST_QUERY)};
/* A member that the table gains must not be left NULL. */
#pragma clang diagnostic error "-Wmissing-field-initializers"
static const reprise_rules_api api = {sizeof api, EACH_CALL(LIST_CALL)(&commands), &queries};

/* The start of a block that holds results. All blocks are freed when the rules next run. */
typedef union Block {
  union Block* next;
  long double aligned_for_any_type;
} Block;
static Block* blocks;

__attribute__((export_name("reprise_allocate_v1"))) void* reprise_allocate_v1(size_t size) {
  Block* block = size <= SIZE_MAX - sizeof(Block) ? (Block*)malloc(sizeof(Block) + size) : NULL;
  if (block == NULL) return NULL;
  block->next = blocks;
  blocks = block;
  return block + 1;
}

__attribute__((export_name("reprise_run_v1"))) int reprise_run_v1(reprise_world* world) {
  while (blocks != NULL) {
    Block* next = blocks->next;
    free(blocks);
    blocks = next;
  }
  return reprise_rules_v1(&api, world, NULL);
}

/* The rules' own definition replaces this one. */
__attribute__((weak)) const reprise_rules_info* reprise_rules_info_v1(void) { return NULL; }

__attribute__((export_name("reprise_info_v1"))) const reprise_rules_info* reprise_info_v1(void) {
  return reprise_rules_info_v1();
}

/* The module's C library would give other results than the server's. Each of these replaces one of
 * its functions with a call of a symbol that nothing defines, and whose name is the explanation. So
 * the link fails if, and only if, the rules use that function. */
#define REFUSE(result, name, parameters)                                                    \
  void reprise_refuse_##name(void) __asm__(                                                 \
      "rules must not call " #name ", which differs between machines; use reprise/math.h"); \
  __attribute__((weak)) result name parameters {                                            \
    reprise_refuse_##name();                                                                \
    __builtin_trap();                                                                       \
  }
#define REFUSE_UNARY(name)         \
  REFUSE(double, name, (double x)) \
  REFUSE(float, name##f, (float x)) REFUSE(long double, name##l, (long double x))
#define REFUSE_BINARY(name)                  \
  REFUSE(double, name, (double x, double y)) \
  REFUSE(float, name##f, (float x, float y)) \
  REFUSE(long double, name##l, (long double x, long double y))
/* clang-format off */
#define EACH_UNARY(X) \
  X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) \
  X(atanh) X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(cbrt) X(erf) \
  X(erfc) X(lgamma) X(tgamma)
#define EACH_BINARY(X) X(atan2) X(pow) X(hypot)
#define EACH_OTHER(X) \
  X(void, sincos, (double x, double* sine, double* cosine)) \
  X(void, sincosf, (float x, float* sine, float* cosine)) X(int, rand, (void)) \
  X(int, rand_r, (unsigned* seed)) X(long, random, (void)) X(double, drand48, (void)) \
  X(long, lrand48, (void)) X(long, mrand48, (void))
/* clang-format on */

#pragma clang diagnostic ignored "-Wunused-parameter"
EACH_UNARY(REFUSE_UNARY)
EACH_BINARY(REFUSE_BINARY)
EACH_OTHER(REFUSE)

#ifdef __cplusplus
}
#endif
