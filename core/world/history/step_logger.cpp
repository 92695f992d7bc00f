#include "world/history/step_logger.hpp"

#include "figure/rig.hpp"
#include "world/history/descriptions.hpp"
#include "world/history/edit_log.hpp"
#include "world/operations/joints.hpp"

namespace reprise {
namespace {

/// Null unless a figure drives the body.
const PoseDrive* pose_drive_of(const WorldState& world, const Body& body) {
  const auto& active = world.figures.active;
  const auto found = std::ranges::lower_bound(
      active, body.figure, {}, [](const ActiveFigure& own) { return own.figure->id; });
  if (found == active.end() || found->figure->id != body.figure || !found->driven) return nullptr;
  return &found->pose_drives[std::size_t(body.id - found->figure->first_body)];
}

Index log_control(const WorldState& world, const Body& body, StepLog& log) {
  if (!body.character && !body.vehicle && body.figure == 0) return no_index;
  ByteList& out = log.descriptions;
  const std::size_t begin = out.size();
  if (body.character) describe(world.characters.by_id.at(body.id), out);
  if (body.vehicle) describe(world.vehicles.by_body.at(body.id), out);
  if (const PoseDrive* drive = body.figure != 0 ? pose_drive_of(world, body) : nullptr)
    out.append(drive, sizeof *drive);
  log.controls.push_back(out.since(begin));
  return Index(log.controls.size() - 1);
}

void log_awake_bodies(const WorldState& world, const Checkpoint& start, StepLog& log) {
  const std::span<const Body> saved = start.bodies.items();
  LoggedBody* logged = log.bodies.refill(world.awake.size());
  for (Index place = 0; place < world.awake.size(); ++place, ++logged) {
    if (place + bodies_ahead < min(world.awake.size(), saved.size())) {
      prefetch_bytes<sizeof(Body)>(&world.bodies[world.awake[place + bodies_ahead]]);
      prefetch_bytes<sizeof(Body)>(&saved[place + bodies_ahead]);
    }
    const Body& body = world.bodies[world.awake[place]];
    logged->id = body.id;
    logged->slot = world.awake[place];
    logged->edited = no_index;
    logged->control = log_control(world, body, log);
    logged->reusable = logged->dynamic = body.type == BodyType::Dynamic;
    logged->woken = logged->deflected = false;
    logged->bullet = body.bullet;
    if (place < saved.size() && start.awake[place] == logged->slot &&
        same_state(body, saved[place]))
      continue;
    logged->edited = Index(log.edited_bodies.items().size());
    log.edited_bodies.append() = body;
  }
}

void forbid_reuse(const WorldState& world, Index slot, StepLog& log) {
  const Body& body = world.bodies[slot];
  if (body.awake && body.type == BodyType::Dynamic)
    log.bodies.items()[body.awake_place].reusable = false;
}

/// Where the checkpoint no longer says what a contact was as the step began.
void forbid_edited_contacts(const WorldState& world, const Checkpoint& start, StepLog& log,
                            LogScratch& scratch) {
  const std::span<const SavedContact> saved = start.contacts.items();
  bool indexed = false;
  const auto is_unchanged = [&](Index slot) {
    if (!std::exchange(indexed, true)) {
      scratch.contact_of_pair.resize(world.pairs.slot_count());
      for (Index i = 0; i < saved.size(); ++i) scratch.contact_of_pair[saved[i].slot] = i;
    }
    const Index place = scratch.contact_of_pair[slot];
    return place < saved.size() && saved[place].slot == slot &&
           is_as_saved(world, slot, start.patches, saved[place], scratch.bytes);
  };
  for (const PairImage& image : start.journal.pairs.items()) {
    const Pair& pair = world.pairs[image.slot];
    if (pair.touching && is_unchanged(image.slot)) continue;
    for (const int side : {0, 1}) {
      if (image.in_use && image.head.touching) forbid_reuse(world, image.head.edge.body[side], log);
      if (pair.touching) forbid_reuse(world, pair.edge.body[side], log);
    }
  }
}

void log_active_joints(WorldState& world, StepLog& log) {
  if (world.joints_removed) prune_joints(world);
  sort_active_joints(world);
  LoggedJoint* logged = log.joints.refill(world.active_joints.entries.size());
  for (const ActiveJoint& entry : world.active_joints.entries) {
    const Joint& joint = world.joints[entry.slot].joint;
    const Body& b = world.bodies[entry.body_b];
    logged->id = entry.id;
    logged->body =
        (b.type == BodyType::Dynamic && b.awake ? b : world.bodies[entry.body_a]).awake_place;
    logged->first_term = Index(log.terms_before.size());
    logged++->before = joint;
    if (entry.kind != ConstraintKind::GeneralJoint) continue;
    for (const JointTerm& term : joint.extras.get().terms) log.terms_before.push_back(term.impulse);
  }
}

void log_solved_bodies(const WorldState& world, std::span<const Index> islands,
                       std::span<const Index> solved, StepLog& log) {
  const std::size_t compared = log.bodies.items().size();
  LoggedBody* logged = log.bodies.refill(world.awake.size());
  for (std::size_t place = compared; place < world.awake.size(); ++place) {
    const Index slot = world.awake[place];
    logged[place] = {world.bodies[slot].id, slot, no_index, no_index, 0, false, true};
  }
  for (std::size_t place = 0; place < world.awake.size(); ++place)
    logged[place].island = islands[place];
  LoggedSolution* solutions = log.solutions.refill(world.awake.size());
  for (const Index slot : solved) {
    const Body& body = world.bodies[slot];
    LoggedSolution& own = solutions[body.awake_place];
    own.motion = world.motions[slot];
    own.linear_velocity = body.linear_velocity;
    own.angular_velocity = body.angular_velocity;
    own.still_ticks = body.still_ticks;
    own.needed_substeps = body.needed_substeps;
    own.deep_in_mesh = body.deep_in_mesh;
  }
}

/// Joints that woke meanwhile have joined the list.
void log_solved_joints(const WorldState& world, StepLog& log) {
  const ActiveJoint* entry = world.active_joints.entries.data();
  for (LoggedJoint& logged : log.joints.items()) {
    while (entry->id != logged.id) ++entry;
    const Joint& joint = world.joints[entry->slot].joint;
    logged.after = joint;
    logged.turned = joint.turned;
    logged.running = joint.running;
    if (entry->kind != ConstraintKind::GeneralJoint) continue;
    logged.overloaded = joint.extras.get().overloaded;
    for (const JointTerm& term : joint.extras.get().terms) log.terms_after.push_back(term.impulse);
  }
}

Id id_in(const WorldState& world, Index slot) {
  return slot == no_index ? 0 : world.bodies[slot].id;
}

void log_vehicle(const WorldState& world, const ActiveVehicle& active, StepLog& log) {
  const Vehicle& vehicle = *active.vehicle;
  const auto first_wheel = Index(log.wheels.size()), first_hit = Index(log.hits.size());
  for (const WheelMotion& wheel : vehicle.wheels) log.wheels.push_back(wheel);
  for (Index place = 0; place < 2 * vehicle.wheels.size(); ++place) {
    const WheelHit& hit = world.vehicles.hits[active.first_wheel + place];
    if (place >= vehicle.wheels.size() && hit.ground == no_index) continue;
    log.hits.push_back({place, id_in(world, hit.ground), hit,
                        world.vehicles.contacts[active.first_wheel + place]});
  }
  log.vehicles.push_back({world.bodies[active.slot].awake_place,
                          {active.searched},
                          vehicle,
                          first_wheel,
                          first_hit,
                          Index(log.hits.size())});
}

}  // namespace

void for_each_unlogged_push(const WorldState& world, const Figure& figure, bool woken,
                            FunctionRef<void(Index)> visit) {
  const auto push = [&](Id id) {
    const Index slot = world.order.find(id);
    if (slot != no_index && world.bodies[slot].awake) visit(slot);
  };
  if (figure.support != 0) push(figure.support);
  for (std::size_t i = 0; woken && i < figure.rig->bones(); ++i) push(figure.first_body + i);
}

void log_inputs(WorldState& world, const Checkpoint& start, StepLog& log, LogScratch& scratch) {
  log.clear();
  log.settings = describe(world.settings, log.descriptions);
  log_awake_bodies(world, start, log);
  log_active_joints(world, log);
  log_edits(world, start.journal, log, scratch.bytes);
  forbid_edited_contacts(world, start, log, scratch);
}

void log_solutions(const WorldState& world, std::span<const Index> islands,
                   std::span<const Index> solved, std::size_t first_event, StepLog& log) {
  log_solved_bodies(world, islands, solved, log);
  log_solved_joints(world, log);
  for (std::size_t i = 0; i < world.figures.active.size(); ++i) {
    for_each_unlogged_push(world, *world.figures.active[i].figure, i >= world.figures.driven,
                           [&](Index slot) { forbid_reuse(world, slot, log); });
  }
  for (const ActiveCharacter& active : world.characters.active) {
    log.characters.push_back({world.bodies[active.slot].awake_place,
                              active,
                              id_in(world, active.ground),
                              {active.searched_first}});
  }
  for (const ActiveVehicle& active : world.vehicles.active) log_vehicle(world, active, log);
  const auto log_event = [&](const Event& event) {
    if (event.kind != EventKind::Wake) log.events.push_back(event);
  };
  world.pending_events.for_each(log_event, first_event);
}

void log_move(const WorldState& world, const ActiveCharacter& active, LoggedCharacter& logged) {
  const Body& body = world.bodies[active.slot];
  logged.moved = *active.character;
  logged.linear_velocity = body.linear_velocity;
  logged.shift = world.motions[active.slot].shift;
  logged.still_ticks = body.still_ticks;
}

void log_deflections(const WorldState& world, std::span<const Index> swept, StepLog& log) {
  // A bullet may stop a body that was not swept.
  const auto is_bullet = [&](Index slot) { return world.bodies[slot].bullet; };
  if (swept.size() < world.awake.size() && std::ranges::any_of(swept, is_bullet))
    swept = world.awake;
  for (const Index slot : swept) {
    const Body& body = world.bodies[slot];
    if (body.deflected) log.bodies.items()[body.awake_place].deflected = true;
  }
}

void log_sleep(const WorldState& world, StepLog& log) {
  const std::span<LoggedBody> bodies = log.bodies.items();
  if (world.awake.size() == bodies.size()) return;
  for (Index place = 0; place < bodies.size(); ++place) {
    if (has_fallen_asleep(world, bodies[place], place)) bodies[place].reusable = false;
  }
}

}  // namespace reprise
