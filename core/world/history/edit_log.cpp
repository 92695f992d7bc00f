#include "world/history/edit_log.hpp"

#include "world/history/descriptions.hpp"

namespace reprise {
namespace {

using EditKind = LoggedEdit::Key::Kind;

template <class Thing>
bool are_described_alike(const Thing& a, const Thing& b, ByteList& scratch) {
  scratch.clear();
  const ByteRange first = describe(a, scratch);
  return scratch.equals(first, scratch, describe(b, scratch));
}

void note_body(Id id, StepLog& log) {
  if (id != 0) log.edits.push_back({{EditKind::Body, id}});
}

void note_body_image(const WorldState& world, const BodyImage& image, StepLog& log) {
  const Body& body = world.bodies[image.slot];
  const Id before = image.in_use ? image.body.id : 0;
  if (before != body.id) {
    note_body(before, log);
    if (body.id != 0) log.edits.push_back({{EditKind::NewBody, body.id}});
  } else if (!(body.awake && image.body.awake) && !same_state(body, image.body)) {
    note_body(body.id, log);
  }
}

void note_shape_image(const WorldState& world, const ShapeImage& image, StepLog& log,
                      ByteList& scratch) {
  const Shape& shape = world.shapes[image.slot];
  const bool in_use = world.shapes.in_use(image.slot);
  // The journal keeps the image's geometry alive, so an address still names one content.
  const auto geometry_of = [](const Collider& own) {
    return std::tuple(own.hull, own.mesh, own.compound);
  };
  if (in_use && image.in_use && shape.body == image.shape.body &&
      geometry_of(shape.collider) == geometry_of(image.shape.collider) &&
      are_described_alike(shape, image.shape, scratch)) {
    return;
  }
  if (image.in_use) note_body(world.bodies[image.shape.body].id, log);
  if (in_use) note_body(world.bodies[shape.body].id, log);
}

void note_joint_image(const WorldState& world, const JointImage& image, StepLog& log,
                      ByteList& scratch) {
  const JointSlot& joint = world.joints[image.slot];
  if (image.in_use && are_described_alike(joint, image.joint, scratch)) return;
  const auto note = [&](const JointSlot& own) {
    if (own.joint.id != 0)
      log.edits.push_back({{EditKind::Joint, own.joint.id, own.body_a, own.body_b}});
  };
  if (image.in_use) note(image.joint);
  note(joint);
}

ByteRange describe_edited(const WorldState& world, const LoggedEdit::Key& key, ByteList& out) {
  if (key.kind == EditKind::Joint) {
    const auto found = world.joint_slots.find(key.id);
    return found == world.joint_slots.end() ? ByteRange{}
                                            : describe(world.joints[found->second], out);
  }
  const Index slot = world.order.find(key.id);
  return slot == no_index ? ByteRange{} : describe_lasting(world, world.bodies[slot], out);
}

}  // namespace

void log_edits(const WorldState& world, const Journal& journal, StepLog& log, ByteList& scratch) {
  for (const BodyImage& image : journal.bodies.items()) note_body_image(world, image, log);
  for (const ShapeImage& image : journal.shapes.items())
    note_shape_image(world, image, log, scratch);
  for (const JointImage& image : journal.joints.items())
    note_joint_image(world, image, log, scratch);
  std::ranges::sort(log.edits, {}, &LoggedEdit::key);
  const auto repeats = std::ranges::unique(log.edits, {}, &LoggedEdit::key);
  log.edits.erase(repeats.begin(), repeats.end());
  for (LoggedEdit& edit : log.edits)
    edit.description = describe_edited(world, edit.key, log.descriptions);
}

}  // namespace reprise
