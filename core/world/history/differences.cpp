#include "world/history/differences.hpp"

#include "world/history/descriptions.hpp"
#include "world/history/neighbourhoods.hpp"

namespace reprise {
namespace {

/// Keeping islands costs a few passes over all that is awake, which a smaller share does not repay.
constexpr std::size_t most_bodies_per_kept = 32;

/// Walks two lists that are sorted by `key`, and calls visit(a, b) with null for the side that
/// lacks an item.
template <class A, class B, class Key, class Visit>
void for_each_in_either(std::span<A> as, std::span<B> bs, Key key, Visit visit) {
  A *a = as.data(), *const a_end = a + as.size();
  B *b = bs.data(), *const b_end = b + bs.size();
  while (a != a_end || b != b_end) {
    const bool take_a = a != a_end && (b == b_end || key(*a) <= key(*b));
    const bool take_b = b != b_end && (a == a_end || key(*b) <= key(*a));
    visit(take_a ? a : nullptr, take_b ? b : nullptr);
    a += take_a ? 1 : 0;
    b += take_b ? 1 : 0;
  }
}

/// Null unless the body is awake. Mostly it has the place that it had.
const LoggedBody* find_logged(const WorldState& world, std::span<const LoggedBody> bodies,
                              const LoggedBody& then, Index old_place) {
  if (old_place < bodies.size() && bodies[old_place].id == then.id) return &bodies[old_place];
  const Index slot = slot_now(world, then.id, then.slot);
  if (slot == no_index || !world.bodies[slot].awake) return nullptr;
  return &bodies[world.bodies[slot].awake_place];
}

bool have_same_controls(const StepLog& log, const LoggedBody& now, const StepLog& old,
                        const LoggedBody& then) {
  return now.control == no_index ||
         log.descriptions.equals(log.controls[now.control], old.descriptions,
                                 old.controls[then.control]);
}

/// The joints must be defined alike.
bool have_same_impulses(const StepLog& log, const LoggedJoint& now, const StepLog& old,
                        const LoggedJoint& then, std::size_t terms) {
  static_assert(sizeof(JointImpulses) == 2 * sizeof(Vec3) + sizeof(std::int64_t), "no padding");
  const auto same = [](const void* a, const void* b, std::size_t size) {
    return std::memcmp(a, b, size) == 0;
  };
  return same(&now.before, &then.before, sizeof now.before) &&
         (terms == 0 || same(&log.terms_before[now.first_term], &old.terms_before[then.first_term],
                             terms * sizeof(Vec3)));
}

}  // namespace

void Differences::mark_for_good(const WorldState& world, Index slot) {
  if (slot == no_index || (flags_[slot] & differs_for_good) != 0) return;
  flags_[slot] |= differs_for_good;
  lasting_.push_back(slot);
  ground_differs_ |= world.bodies[slot].type != BodyType::Dynamic;
}

void Differences::compare_edits(const WorldState& world, const StepLog& log, const StepLog& old) {
  const auto compare = [&](const LoggedEdit* now, const LoggedEdit* then) {
    if (now != nullptr && then != nullptr &&
        log.descriptions.equals(now->description, old.descriptions, then->description)) {
      return;
    }
    const LoggedEdit::Key& key = (now != nullptr ? now : then)->key;
    // Even a dynamic body may come to be the ground, by an edit that both futures have.
    ground_differs_ = true;
    if (key.kind != LoggedEdit::Key::Kind::Joint) {
      mark_for_good(world, world.order.find(key.id));
      return;
    }
    // Even a joint that does nothing makes its bodies limbs to the strain gauge. An end that is
    // gone has an edit of its own.
    for (const Id end : {key.body_a, key.body_b}) {
      const Index slot = world.order.find(end);
      if (slot == no_index) continue;
      if (world.bodies[slot].type == BodyType::Dynamic) {
        mark_for_good(world, slot);
      } else if ((flags_[slot] & differs_if_dynamic) == 0) {
        flags_[slot] |= differs_if_dynamic;
        lasting_.push_back(slot);
      }
    }
  };
  for_each_in_either(
      std::span(log.edits), std::span(old.edits),
      [](const LoggedEdit& edit) -> const LoggedEdit::Key& { return edit.key; }, compare);
}

void Differences::compare_bodies(const WorldState& world, const StepLog& log,
                                 const ReplacedStep& replaced) {
  const StepLog& old = *replaced.log;
  const std::span<const LoggedBody> bodies = log.bodies.items();
  const bool same_settings = log.descriptions.equals(log.settings, old.descriptions, old.settings);
  for (const Index slot : world.awake) flags_[slot] |= differs_now;
  for (Index place = 0; place < old_bodies_.size(); ++place) {
    prefetch_ahead(old_bodies_, place, 4 * bodies_ahead);
    const LoggedBody& then = old_bodies_[place];
    const LoggedBody* now = then.woken ? nullptr : find_logged(world, bodies, then, place);
    if (now == nullptr) {
      give_up_logged(place);
      if (!then.woken) mark_for_good(world, world.order.find(then.id));
      continue;
    }
    std::uint8_t& flags = flags_[now->slot];
    if (replaced.is_first) flags |= taken;
    if (now->dynamic && (flags & differs_if_dynamic) != 0) mark_for_good(world, now->slot);
    const Body& before = then.edited == no_index ? replaced.start->bodies.items()[place]
                                                 : old.edited_bodies.items()[then.edited];
    const bool untouched =
        (flags & taken) != 0 && now->edited == no_index && then.edited == no_index;
    const bool same = same_settings && (flags & differs_for_good) == 0 &&
                      (untouched || same_state(world.bodies[now->slot], before)) &&
                      have_same_controls(log, *now, old, then);
    if (same) flags &= ~differs_now;
    if (!same || !then.reusable || !now->reusable) {
      ground_differs_ |= !same && !(now->dynamic && then.dynamic);
      give_up_logged(place);
      continue;
    }
    flags |= kept;
    places_[now->slot] = place;
    new_places_[place] = Index(now - bodies.data());
    slots_[place] = slots_by_old_slot_[then.slot] = now->slot;
    ++kept_count_;
  }
}

void Differences::compare_joints(const WorldState& world, const StepLog& log, const StepLog& old) {
  const auto compare = [&](const LoggedJoint* now, const LoggedJoint* then) {
    if (now == nullptr) {
      give_up_logged(then->body);
      return;
    }
    const ActiveJoint& entry =
        world.active_joints.entries[std::size_t(now - log.joints.items().data())];
    const auto terms = [&] {
      if (entry.kind != ConstraintKind::GeneralJoint) return std::size_t{0};
      return std::as_const(world.joints[entry.slot].joint.extras).get().terms.size();
    };
    if (then != nullptr && !differs(entry.body_a) && !differs(entry.body_b) &&
        have_same_impulses(log, *now, old, *then, terms())) {
      return;
    }
    give_up(entry.body_a);
    give_up(entry.body_b);
    if (then != nullptr) give_up_logged(then->body);
  };
  for_each_in_either(
      log.joints.items(), old.joints.items(), [](const LoggedJoint& joint) { return joint.id; },
      compare);
}

void Differences::compare_contacts(const WorldState& world, const ReplacedStep& replaced) {
  const auto in_doubt = [&](Index slot) {
    return slot != no_index && (flags_[slot] & (kept | taken)) == kept;
  };
  if (std::ranges::none_of(slots_, in_doubt)) return;
  doubtful_pairs_.clear();
  for (const ActivePair& entry : world.active_pairs.entries) {
    if ((in_doubt(entry.body_a) || in_doubt(entry.body_b)) && world.pairs[entry.slot].touching)
      doubtful_pairs_.push_back({world.pairs[entry.slot].key, entry.slot});
  }
  doubtful_contacts_.clear();
  for (const SavedContact& contact : replaced.start->contacts.items()) {
    if (in_doubt(kept_slot_of(contact.body[0])) || in_doubt(kept_slot_of(contact.body[1])))
      doubtful_contacts_.push_back(contact);
  }
  const auto key = [](const auto& contact) -> const ContactKey& { return contact.key; };
  std::ranges::sort(doubtful_pairs_, {}, key);
  std::ranges::sort(doubtful_contacts_, {}, key);

  const auto compare = [&](const DoubtfulPair* now, const SavedContact* then) {
    if (now != nullptr && then != nullptr &&
        is_as_saved(world, now->slot, replaced.start_patches, *then, scratch_))
      return;
    for (const int side : {0, 1}) {
      const Index slot =
          now != nullptr ? world.pairs[now->slot].edge.body[side] : kept_slot_of(then->body[side]);
      if (slot != no_index) give_up(slot);
    }
  };
  for_each_in_either(std::span(doubtful_pairs_), std::span(doubtful_contacts_), key, compare);
}

/// What a body touches now, the narrow phase will find. This is about what it touched then.
void Differences::compare_grounds(const WorldState& world, const Checkpoint& end) {
  for (const SavedContact& contact : end.contacts.items()) {
    const Index body = kept_slot_of(contact.body[1]);
    if (body == no_index) continue;
    const Index place = places_[body];
    const ContactKey& key = contact.key;
    const Id other = key.body_a == old_bodies_[place].id ? key.body_b : key.body_a;
    const Index slot = slot_now(world, other, contact.body[0]);
    if (slot == no_index || differs(slot)) give_up_logged(place);
  }
}

void Differences::compare_surroundings(WorldState& world, const StepLog& old) {
  if (old.characters.empty() && old.vehicles.empty()) return;
  world.broad_phase.refresh();
  for (const LoggedCharacter& character : old.characters) {
    if (kept_slot(character.body) != no_index &&
        !is_as_it_was(world, character.before_solving, TickPhase::Start)) {
      give_up_logged(character.body);
    }
  }
  for (const LoggedVehicle& vehicle : old.vehicles) {
    if (kept_slot(vehicle.body) != no_index &&
        !is_as_it_was(world, vehicle.neighbourhood, TickPhase::Start)) {
      give_up_logged(vehicle.body);
    }
  }
}

void Differences::compare(WorldState& world, const StepLog& log, const ReplacedStep& replaced) {
  if (replaced.is_first) {
    for (const Index slot : lasting_) flags_[slot] = 0;
    lasting_.clear();
    ground_differs_ = false;
  }
  const std::size_t slot_count = world.bodies.slot_count();
  flags_.resize(slot_count);
  places_.resize(slot_count);
  slots_by_old_slot_.resize(slot_count, no_index);
  const StepLog& old = *replaced.log;
  old_bodies_ = old.bodies.items();
  slots_.assign(old_bodies_.size(), no_index);
  new_places_.resize(old_bodies_.size());
  kept_islands_.assign(old.islands, 1);
  kept_count_ = 0;

  compare_edits(world, log, old);
  compare_bodies(world, log, replaced);
  given_up_.clear();
  settle(given_up_);
  if (kept_count_ * most_bodies_per_kept < world.awake.size()) {
    std::ranges::fill(kept_islands_, 0);
    unsettled_ = true;
    settle(given_up_);
  }
  if (kept_count_ == 0) return;
  compare_joints(world, log, old);
  compare_contacts(world, replaced);
  if (ground_differs_) compare_grounds(world, *replaced.end);
  compare_surroundings(world, old);
  settle(given_up_);
}

void Differences::settle(std::vector<Index>& bodies) {
  if (!std::exchange(unsettled_, false)) return;
  for (Index place = 0; place < slots_.size(); ++place) {
    if (slots_[place] == no_index || kept_islands_[old_bodies_[place].island] != 0) continue;
    const Index slot = std::exchange(slots_[place], no_index);
    slots_by_old_slot_[old_bodies_[place].slot] = no_index;
    flags_[slot] &= ~kept;
    --kept_count_;
    bodies.push_back(slot);
  }
}

void Differences::compare_waking(const WorldState& world) {
  // The woken ones come last.
  for (auto then = old_bodies_.rbegin(); then != old_bodies_.rend() && then->woken; ++then) {
    const Index slot = slot_now(world, then->id, then->slot);
    if (slot != no_index && !world.bodies[slot].awake) mark_for_good(world, slot);
  }
}

bool Differences::is_as_it_was(const WorldState& world, const Neighbourhood& neighbourhood,
                               TickPhase phase) const {
  Index shapes = 0;
  bool same = true;
  for_each_neighbour(world, neighbourhood.box, phase, [&](Index slot) {
    const Body& body = world.bodies[slot];
    const bool moved_anew = phase == TickPhase::End && body.awake &&
                            body.type == BodyType::Dynamic && (!is_kept(slot) || body.deflected);
    same = same && !differs(slot) && !moved_anew;
    ++shapes;
  });
  return same && shapes == neighbourhood.shapes;
}

void Differences::finish(const WorldState& world, const StepLog& log) {
  for (const LoggedBody& then : old_bodies_) slots_by_old_slot_[then.slot] = no_index;
  for (Index place = 0; place < log.bodies.items().size(); ++place) {
    const LoggedBody& logged = log.bodies.items()[place];
    std::uint8_t& flags = flags_[logged.slot];
    const bool as_it_was = (flags & (kept | differs_now)) == kept && !logged.deflected;
    // A kinematic body falls asleep by its own state alone.
    const bool rests_alike = !logged.dynamic && !logged.woken && (flags & differs_now) == 0;
    flags = (flags & (differs_for_good | differs_if_dynamic)) | (as_it_was ? taken : 0);
    if (has_fallen_asleep(world, logged, place) && !rests_alike) mark_for_good(world, logged.slot);
  }
}

}  // namespace reprise
