/* This header gives a game's rules maths that has the same bits on every platform: real numbers,
 * trigonometry, vectors, rotations and random numbers. It is C99, and needs no library. Compile it
 * with the flags of the CMake target reprise::rules. C++ has reprise/plain/math.hpp. */
#ifndef REPRISE_MATH_H
#define REPRISE_MATH_H

#include "reprise/math/exponentials.h"
#include "reprise/math/random.h"
#include "reprise/math/reals.h"
#include "reprise/math/rotations.h"
#include "reprise/math/trigonometry.h"
#include "reprise/math/vectors.h"

#endif
