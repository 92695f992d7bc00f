// This header is all that a C++ program needs to build, step and read a world. It has a plain
// struct and a call for each command and query, and includes no header of FlatBuffers.
#pragma once

#include "reprise/body_tracker.hpp"
#include "reprise/debug_draw.hpp"
#include "reprise/plain/batch.hpp"
#include "reprise/plain/call_definitions.hpp"
#include "reprise/plain/inputs.hpp"
#include "reprise/plain/shapes.hpp"
#include "reprise/world_declaration.hpp"

namespace reprise {

// Only this header and kit.hpp give the structs their short names, since a program that includes
// neither may have a Vec3 or a Box of its own beside `using namespace reprise`.
using namespace plain;

}  // namespace reprise
