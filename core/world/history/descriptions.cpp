#include "world/history/descriptions.hpp"

#include "world/state/joint_fields.hpp"
#include "world/state/vehicle_fields.hpp"

namespace reprise {
namespace {

/// Hands each value of a list of state to `take`. The records only say what types there are.
template <class Take>
struct ValueVisitor {
  Take take;

  template <class Value>
  void operator()(std::string_view, const Value& value, const auto&, Bounds = bounds::any) {
    if constexpr (!std::is_same_v<Value, std::string>) take(&value, sizeof value);
  }
  void option(std::string_view, const Body& body, auto member, const auto&, auto, Bounds) {
    take(&(body.*member), sizeof(body.*member));
  }
  template <class Item, class Each>
  void table(std::string_view, std::unique_ptr<Item>&, Each each) {
    Item item;
    each(item);
  }
  template <class Count, class Item, class Each>
  void list(std::string_view, const Count& count, std::vector<std::unique_ptr<Item>>&, Bounds,
            Each each) {
    std::size_t length = 0;
    if constexpr (std::is_arithmetic_v<Count>) {
      length = std::size_t(count);
    } else {
      length = count.size();
    }
    take(&length, sizeof length);
    Item item;
    for (std::size_t i = 0; i < length; ++i) each(i, item);
  }
};

template <class Record, class Fields>
ByteRange describe_fields(ByteList& out, Fields fields) {
  const std::size_t begin = out.size();
  const auto append = [&](const void* value, std::size_t size) { out.append(value, size); };
  ValueVisitor<decltype(append)> io{append};
  Record record;
  fields(io, record);
  return out.since(begin);
}

using BodyWords = std::array<std::uint64_t, sizeof(Body) / sizeof(std::uint64_t)>;

/// Has the bits of a Body set that are state, or that tell what else the body is.
BodyWords find_state_mask() {
  const Body body;
  BodyWords mask{};
  const auto mark = [&](const void* value, std::size_t size) {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(value) - reinterpret_cast<std::uintptr_t>(&body);
    if (offset < sizeof body && value != &body.user_value && value != &body.needs_sensor_update)
      std::memset(reinterpret_cast<char*>(mask.data()) + offset, 0xFF, size);
  };
  ValueVisitor<decltype(mark)> io{mark};
  const std::string name;
  const MassOverride given;
  protocol::BodyRecordT record;
  body_fields(io, body, name, given, record);
  for (const bool* flag : {&body.character, &body.vehicle, &body.pelvis, &body.powered})
    mark(flag, sizeof *flag);
  mark(&body.figure, sizeof body.figure);
  return mask;
}

const BodyWords& state_mask() {
  static const BodyWords mask = find_state_mask();
  return mask;
}

std::uint64_t word_of(const Body& body, std::size_t i) {
  std::uint64_t word;
  std::memcpy(&word, reinterpret_cast<const char*>(&body) + i * sizeof word, sizeof word);
  return word;
}

}  // namespace

bool same_state(const Body& a, const Body& b) {
  const BodyWords& mask = state_mask();
  std::uint64_t differences = 0;
  for (std::size_t i = 0; i < mask.size(); ++i)
    differences |= (word_of(a, i) ^ word_of(b, i)) & mask[i];
  return differences == 0;
}

ByteRange describe(const Settings& settings, ByteList& out) {
  return describe_fields<protocol::SettingsT>(
      out, [&](auto& io, auto& record) { settings_fields(io, settings, record); });
}

ByteRange describe(const Shape& shape, ByteList& out) {
  const Id any_body = 0;
  return describe_fields<protocol::ShapeRecordT>(
      out, [&](auto& io, auto& record) { shape_fields(io, any_body, shape, record); });
}

ByteRange describe(const JointSlot& joint, ByteList& out) {
  return describe_fields<protocol::JointRecordT>(out, [&](auto& io, auto& record) {
    joint_fields(io, joint, record);
    protocol::JointCacheT cache;
    joint_cache_fields(io, joint.joint, cache);
  });
}

ByteRange describe(const Character& character, ByteList& out) {
  return describe_fields<protocol::CharacterRecordT>(
      out, [&](auto& io, auto& record) { character_fields(io, character, record); });
}

ByteRange describe(const Vehicle& vehicle, ByteList& out) {
  return describe_fields<protocol::VehicleRecordT>(
      out, [&](auto& io, auto& record) { vehicle_fields(io, vehicle, record); });
}

bool is_as_saved(const WorldState& world, Index pair, std::span<const Patch> saved_patches,
                 const SavedContact& saved, ByteList& scratch) {
  const auto describe_contact = [&](const PairHead& contact, const Patch* patches) {
    return describe_fields<protocol::ContactCacheT>(scratch, [&](auto& io, auto& record) {
      contact_cache_fields(io, contact, patches, record);
    });
  };
  scratch.clear();
  PairHead head = world.pairs[pair];
  const ByteRange now = describe_contact(head, patches_of(world, pair));
  static_cast<ContactState&>(head) = saved.state;
  return head.key == saved.key &&
         scratch.equals(now, scratch,
                        describe_contact(head, saved_patches.data() + saved.first_patch));
}

ByteRange describe_lasting(const WorldState& world, const Body& body, ByteList& out) {
  const std::size_t begin = out.size();
  out.append(&body.awake, sizeof body.awake);
  for (std::size_t i = 0; !body.awake && i < state_mask().size(); ++i) {
    const std::uint64_t word = word_of(body, i) & state_mask()[i];
    out.append(&word, sizeof word);
  }
  for_each_shape(world, body, [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    describe(shape, out);
    if (shape.geometry == 0) return;
    const std::uint64_t content = world.geometry.find(shape.geometry)->geometry->content_hash();
    out.append(&content, sizeof content);
  });
  return out.since(begin);
}

}  // namespace reprise
