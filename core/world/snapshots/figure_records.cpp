#include "world/snapshots/figure_records.hpp"

#include "figure/rig.hpp"
#include "world/commands/skin_definitions.hpp"
#include "world/operations/figure_bindings.hpp"
#include "world/snapshots/field_values.hpp"
#include "world/state/figure_fields.hpp"

namespace reprise {
namespace {

std::map<std::uint64_t, SharedSkin> load_skins(const protocol::Snapshot& snapshot,
                                               std::size_t bytes) {
  std::map<std::uint64_t, SharedSkin> skins;
  std::uint64_t stored = 0;
  for (Index i = 0; i < size_of(snapshot.skins()); ++i) {
    within("skins", i, [&] {
      const protocol::SkinRecord& record = *snapshot.skins()->Get(i);
      if (!skins.empty() && skins.rbegin()->first >= record.content_hash())
        refuse("", "is out of order or repeated");
      if (record.skin() == nullptr) refuse("skin", "is missing");
      // Records that share their lists could ask for more memory than the bytes account for.
      stored += std::uint64_t{size_of(record.skin()->weights())} * sizeof(protocol::SkinWeight) +
                std::uint64_t{size_of(record.skin()->triangles())} * sizeof(protocol::Triangle);
      if (stored > bytes) refuse("skin", "is larger than the snapshot");
      SharedSkin skin = within("skin", [&] { return read_skin(*record.skin()); });
      if (skin->content_hash != record.content_hash()) refuse("content_hash", "does not match");
      skins.emplace(record.content_hash(), std::move(skin));
    });
  }
  return skins;
}

/// What the step relies on, beyond the range of each field.
bool is_consistent(const Figure& figure) {
  const auto is_near = [&](const WorldFrame& frame) {
    return length(frame.position - figure.frame.position) < limits::max_figure_extent_m;
  };
  const Footstep& footstep = figure.footstep;
  if (figure.goal.kind != GoalKind::None && figure.goal.speed < Real(0.01)) return false;
  if (footstep.stepping && (figure.activity != FigureActivity::Afoot ||
                            footstep.time < Real(0.01) || !is_near(footstep.landing))) {
    return false;
  }
  return figure.activity == FigureActivity::Limp || figure.activity == FigureActivity::Posed ||
         (is_near(figure.feet[0]) && is_near(figure.feet[1]));
}

}  // namespace

std::vector<flatbuffers::Offset<protocol::SkinRecord>> write_skins(
    flatbuffers::FlatBufferBuilder& builder, const WorldState& world) {
  std::map<std::uint64_t, const Skin*> skins;
  for (const auto& [id, figure] : world.figures.by_id) {
    if (figure.rig->traits.skin != 0) skins[figure.rig->traits.skin] = figure.rig->skin.get();
  }
  std::vector<flatbuffers::Offset<protocol::SkinRecord>> records;
  for (const auto& [content_hash, skin] : skins) {
    if (builder.GetSize() > limits::max_snapshot_bytes) break;
    const protocol::SkinDefT definition = write_skin(*skin);
    const auto packed = protocol::SkinDef::Pack(builder, &definition);
    records.push_back(protocol::CreateSkinRecord(builder, content_hash, packed));
  }
  return records;
}

void load_figures(WorldState& world, const protocol::Snapshot& snapshot, std::size_t bytes) {
  const auto skins = load_skins(snapshot, bytes);
  std::set<std::uint64_t> used;
  FieldReader reader;
  Id last = 0;
  read_records("figures", snapshot.figures(), [&](auto& record, Index) {
    Figure figure;
    FigureTraits traits;
    figure_fields(reader, figure, traits, record);
    check_ascending(last, figure.first_body);
    if (world.figures.by_id.contains(figure.id)) refuse("id", "is repeated");
    if (traits.proportions.physique == protocol::Physique::Dummy) refuse("physique", "has no feet");
    if (traits.skin != 0 && !skins.contains(traits.skin)) refuse("skin", "is not there");
    if (traits.skin != 0) used.insert(traits.skin);
    figure.rig = make_rig(traits, traits.skin == 0 ? nullptr : skins.at(traits.skin));
    for (std::size_t bone = 0; bone < figure.rig->bones(); ++bone) {
      const Index slot = world.order.find(figure.first_body + bone);
      if (slot == no_index || world.bodies[slot].figure != 0 || world.bodies[slot].character)
        refuse("first_body", "does not lead to bones of its own");
    }
    add_figure(world, figure);
  });
  if (used.size() != skins.size()) refuse("skins", "has one that no figure uses");
}

void validate_figures(const WorldState& world) {
  for (const auto& [id, figure] : world.figures.by_id) {
    bool valid = is_consistent(figure);
    for (std::size_t bone = 0; bone < figure.rig->bones() && valid; ++bone) {
      const Index slot = world.order.find(figure.first_body + bone);
      valid = slot != no_index && world.bodies[slot].figure == id &&
              world.bodies[slot].pelvis == (bone == pelvis_index) &&
              world.bodies[slot].powered == (figure.activity != FigureActivity::Limp);
    }
    if (!valid) {
      refuse("", "figure " + std::to_string(id) + " is at odds with itself or with its bones",
             ErrorCode::Damaged);
    }
  }
}

}  // namespace reprise
