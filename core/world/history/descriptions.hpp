// The state of things as bytes that hold no slot and no address, so that two futures of one world
// can be compared under ids. They all follow from the list of state, and leave out names.
#pragma once

#include "world/history/checkpoint.hpp"
#include "world/history/step_log.hpp"

namespace reprise {

/// Whether two bodies have the same state, apart from their shapes and from what only sensors and
/// users read.
bool same_state(const Body& a, const Body& b);
/// Whether a pair that touches has the state of one of a checkpoint's contacts.
bool is_as_saved(const WorldState& world, Index pair, std::span<const Patch> saved_patches,
                 const SavedContact& saved, ByteList& scratch);

// Each of these appends to `out`.

ByteRange describe(const Settings& settings, ByteList& out);
/// Its geometry counts by its id alone.
ByteRange describe(const Shape& shape, ByteList& out);
ByteRange describe(const JointSlot& joint, ByteList& out);
ByteRange describe(const Character& character, ByteList& out);
ByteRange describe(const Vehicle& vehicle, ByteList& out);
/// What no step changes of a body: its shapes with their geometry, and while it rests, all of it.
ByteRange describe_lasting(const WorldState& world, const Body& body, ByteList& out);

}  // namespace reprise
