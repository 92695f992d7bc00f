/* This header declares the calls of the C interface that serve a game's frame: tracking the bodies
 * that move, debug drawing, and stepping on the game's own job system. reprise.h includes it. */
#ifndef REPRISE_FRAME_H
#define REPRISE_FRAME_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Trackers. Each call wraps a method of reprise::BodyTracker, which reprise/body_tracker.hpp
 * describes in full. */

/* A handle to a tracker, which reports how a world's bodies differ from what it reported last. */
typedef struct reprise_tracker reprise_tracker;

/* A body that a renderer must draw in another place, or for the first time. */
typedef struct reprise_moved_body {
  uint64_t id;
  reprise_vec3 position;
  reprise_quat rotation;
  /* The pose from which the last step took the body, to interpolate from. It equals the present
   * one if the body is not awake, or has been created or teleported since that step. */
  reprise_vec3 previous_position;
  reprise_quat previous_rotation;
  /* This is 1 if the body is new to the tracker, and otherwise 0. */
  uint32_t added;
} reprise_moved_body;

/* Creates a tracker that has reported nothing. */
reprise_status reprise_tracker_create(reprise_tracker** tracker);
/* Destroys a tracker, before or after its world. It does nothing for NULL. */
void reprise_tracker_destroy(reprise_tracker* tracker);
/* Compares a world with what the tracker has reported. Rules may not call it. */
reprise_status reprise_tracker_update(reprise_tracker* tracker, reprise_world* world);
/* Reads the bodies that the last update found to be new or moving, in ascending id order. */
reprise_status reprise_tracker_moved(reprise_tracker* tracker, reprise_moved_body* items,
                                     size_t item_size, size_t capacity, size_t* count);
/* Returns the ids of the bodies that the last update found to be gone, in ascending order. They are
 * valid until the next update. */
reprise_status reprise_tracker_removed(reprise_tracker* tracker, const uint64_t** ids,
                                       size_t* count);

/* Debug drawing, which reprise/debug_draw.hpp describes in full. Colours, lines and triangles will
 * not grow in a later release. */

/* A colour in sRGB. An alpha of 255 is opaque. */
typedef struct reprise_debug_colour {
  uint8_t red, green, blue, alpha;
} reprise_debug_colour;

/* A line between two points of the world. */
typedef struct reprise_debug_line {
  reprise_vec3 from, to;
  reprise_debug_colour colour;
} reprise_debug_line;

/* A triangle whose corners are counter-clockwise seen from outside. */
typedef struct reprise_debug_triangle {
  reprise_vec3 a, b, c;
  reprise_debug_colour colour;
} reprise_debug_triangle;

/* A box along the world's axes, given by its lowest and highest corners. They may be infinite. */
typedef struct reprise_debug_region {
  reprise_vec3 low, high;
} reprise_debug_region;

/* These are the things that can be drawn. Combine them with `|`. */
enum {
  REPRISE_DRAW_WIRE_SHAPES = 1,
  REPRISE_DRAW_SOLID_SHAPES = 2,
  REPRISE_DRAW_BOUNDS = 4,
  REPRISE_DRAW_CONTACTS = 8,
  REPRISE_DRAW_JOINTS = 16,
  REPRISE_DRAW_CENTRES_OF_MASS = 32,
  REPRISE_DRAW_VELOCITIES = 64,
  REPRISE_DRAW_CHARACTERS = 128,
  REPRISE_DRAW_WHEELS = 256
};

/* The options of a drawing, and the caller's arrays that it fills. Initialise it with
 * REPRISE_DEBUG_DRAWING_INIT. */
typedef struct reprise_debug_drawing {
  size_t size;
  /* The REPRISE_DRAW_ flags of what to draw. */
  uint32_t flags;
  /* The number of sides of a circle. It is a multiple of 4, from 4 to 64. */
  uint32_t round_sides;
  /* The length in metres of a drawn normal or axis. */
  double marker_size;
  /* The part of the world to draw, or NULL for all of it. */
  const reprise_debug_region* region;
  /* The arrays to fill, and how many items each can hold. One that holds none may be NULL. */
  reprise_debug_line* lines;
  size_t max_lines;
  reprise_debug_triangle* triangles;
  size_t max_triangles;
  /* The call sets these two to the numbers of items that it wrote. */
  size_t line_count, triangle_count;
  /* The call sets this to 1 if something did not fit, and otherwise to 0. */
  uint32_t truncated;
} reprise_debug_drawing;

/* The initialiser that gives a reprise_debug_drawing its size and its default values. */
#define REPRISE_DEBUG_DRAWING_INIT \
  {sizeof(reprise_debug_drawing),  \
   REPRISE_DRAW_WIRE_SHAPES,       \
   16,                             \
   0.25,                           \
   NULL,                           \
   NULL,                           \
   0,                              \
   NULL,                           \
   0,                              \
   0,                              \
   0,                              \
   0}

/* Fills the drawing's arrays with a picture of the world. */
reprise_status reprise_debug_draw(reprise_world* world, reprise_debug_drawing* drawing);

/* Job systems, which reprise/thread_pool.hpp describes in full. */

/* The host's function that queues a job. It must have `job(argument)` called exactly once, at any
 * time and on any thread, even at once or after the world has been destroyed. */
typedef void (*reprise_submit_job)(void* user, void (*job)(void* argument), void* argument);

/* Has a world step on the host's job system, in place of any threads of its own. `threads` is the
 * most that should work at once, including the caller's. Only a thread that is inside a call on the
 * world calls `submit`. */
reprise_status reprise_world_set_job_system(reprise_world* world, uint32_t threads,
                                            reprise_submit_job submit, void* user);
/* Does the same for a session's world. Call it only before the session first joins. */
reprise_status reprise_session_set_job_system(reprise_session* session, uint32_t threads,
                                              reprise_submit_job submit, void* user);

#ifdef __cplusplus
}
#endif

#endif
