#include "viewer/frame_cache.hpp"

#include <algorithm>
#include <set>

#include "protocol/json_list.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/protocol/wire_generated.h"
#include "view_generated.h"

namespace reprise::view {
namespace {

using Bodies = std::vector<protocol::BodyState>;

/// These limit a tick's commands to what the page has room for.
constexpr std::size_t shown_commands = 20;
constexpr std::size_t shown_command_bytes = 300;
/// How many ticks before the one that is sought are kept on the way to it.
constexpr std::uint64_t kept_lead_ticks = 120;

std::string command_text(const protocol::Command& command) {
  // Its JSON could run to gigabytes.
  if (command.action_as_CreateGeometry()) return R"({"create_geometry": ...})";
  std::string text = to_json(command);
  if (text.size() <= shown_command_bytes) return text;
  text.resize(shown_command_bytes);
  return text + "...";
}

std::vector<double> contact_points(const World& world, const Bodies& bodies) {
  const auto is_dynamic = [&](Id id) {
    const auto found = std::ranges::lower_bound(bodies, id, {}, &protocol::BodyState::id);
    return found != bodies.end() && found->type() == protocol::BodyType::Dynamic;
  };
  std::vector<double> numbers;
  for (const protocol::BodyState& body : bodies) {
    if (body.type() != protocol::BodyType::Dynamic) continue;
    for (const protocol::ContactT& contact : world.contacts(body.id())) {
      if (contact.body_a != body.id() && is_dynamic(contact.body_a)) continue;
      for (const protocol::ContactPoint& point : contact.points) {
        const protocol::Vec3 &p = point.position(), &n = contact.normal;
        numbers.insert(numbers.end(), {p.x(), p.y(), p.z(), n.x(), n.y(), n.z()});
      }
    }
  }
  return numbers;
}

/// Gives what the page would ask a live world for, or no bytes if there is no game to show.
Bytes read_game(const World* world) {
  if (world == nullptr || world->game().empty()) return {};
  protocol::StepResultT answers;
  const auto ask = [&](auto kind) {
    protocol::QueryT query;
    query.kind.Set(std::move(kind));
    answers.query_results.push_back(std::make_unique<protocol::QueryResultT>(world->query(query)));
  };
  protocol::ReadGameT game;
  game.with_fields = true;
  ask(game);
  protocol::ReadMemoryT memory;
  memory.max_bytes = limits::max_view_memory_bytes;
  ask(memory);
  flatbuffers::FlatBufferBuilder builder;
  return finish_buffer(builder, protocol::StepResult::Pack(builder, &answers));
}

/// Compares bits, which tells -0.0 from 0. The generated struct has no hidden padding.
bool same_state(const protocol::BodyState& a, const protocol::BodyState& b) {
  return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

void list_changes(const Bodies& before, const Bodies& now, protocol::UpdateT& update) {
  auto old = before.begin();
  for (const protocol::BodyState& body : now) {
    for (; old != before.end() && old->id() < body.id(); ++old)
      update.destroyed.push_back(old->id());
    const bool existed = old != before.end() && old->id() == body.id();
    if (!existed || !same_state(*old, body)) update.bodies.push_back(body);
    if (existed) ++old;
  }
  for (; old != before.end(); ++old) update.destroyed.push_back(old->id());
}

std::string moved_wheels_json(const WheelPoses& before, const WheelPoses& now) {
  const auto write_pose = [](const WheelPose& pose) {
    const auto write = [](float value) { return format_number(value); };
    return "[" + json_list(pose.position, write) + ", " + json_list(pose.rotation, write) + "]";
  };
  std::vector<std::string> moved;
  for (const auto& [body, poses] : now) {
    if (const auto old = before.find(body); old != before.end() && old->second == poses) continue;
    moved.push_back("[" + std::to_string(body) + ", " + json_list(poses, write_pose) + "]");
  }
  return json_list(moved, std::identity());
}

}  // namespace

Bytes FrameCache::read(const WindowRequest& request) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<ViewFrame>> frames;
  std::vector<flatbuffers::Offset<ViewLayout>> layouts;
  std::set<std::uint64_t> known{request.known_layout};
  std::shared_ptr<const CachedFrame> before;
  const std::uint64_t count = std::min<std::uint64_t>(request.ticks, limits::max_view_window_ticks);
  for (std::uint64_t tick = request.first_tick; frames.size() < count; ++tick) {
    std::shared_ptr<const CachedFrame> now;
    try {
      now = frame_at(tick, request.with_contacts);
    } catch (const Error&) {
      if (frames.empty()) throw;
      break;
    }
    protocol::UpdateT update;
    update.tick = tick;
    update.hash = now->hash;
    update.complete = !before;
    const Bodies none;
    list_changes(before ? before->bodies : none, now->bodies, update);
    for (const protocol::EventT& event : now->events) {
      update.events.push_back(std::make_unique<protocol::EventT>(event));
    }
    flatbuffers::FlatBufferBuilder inner;
    const Bytes packed = finish_buffer(inner, protocol::Update::Pack(inner, &update));
    const auto stored = builder.CreateVector(packed);
    const auto contacts =
        builder.CreateVector(request.with_contacts ? *now->contacts : std::vector<double>());
    const auto commands = builder.CreateVectorOfStrings(now->commands);
    const auto game = builder.CreateVector(now->game);
    const Layout& layout = *now->layout;
    frames.push_back(CreateViewFrame(builder, stored, layout.key, contacts, commands,
                                     now->command_count, now->resimulated, game));
    if (known.insert(layout.key).second) {
      layouts.push_back(
          CreateViewLayoutDirect(builder, layout.key, &layout.snapshot, &layout.figures));
    }
    if (builder.GetSize() > limits::max_view_window_bytes) break;
    before = std::move(now);
  }
  return finish_buffer(builder, CreateViewWindowDirect(builder, &frames, &layouts));
}

std::string FrameCache::read_wheels(std::uint64_t first_tick, std::uint64_t ticks) {
  std::vector<std::string> lists;
  auto before = std::make_shared<const CachedFrame>();
  while (lists.size() < std::min<std::uint64_t>(ticks, limits::max_view_window_ticks)) {
    std::shared_ptr<const CachedFrame> now = frame_at(first_tick + lists.size(), false);
    lists.push_back(moved_wheels_json(before->wheels, now->wheels));
    before = std::move(now);
  }
  return json_list(lists, std::identity());
}

std::shared_ptr<const FrameCache::CachedFrame> FrameCache::frame_at(std::uint64_t tick,
                                                                    bool with_contacts) {
  const auto kept = kept_.find(tick);
  if (kept != kept_.end() && (kept->second->contacts || !with_contacts)) return kept->second;
  const std::uint64_t start = playback_.start_for(tick);
  playback_.seek(tick - std::min(tick - start, kept_lead_ticks));
  for (; playback_.cursor().tick() < tick; playback_.next()) {
    if (!kept_.contains(playback_.cursor().tick())) capture(with_contacts);
  }
  return capture(with_contacts);
}

std::shared_ptr<const FrameCache::CachedFrame> FrameCache::capture(bool with_contacts) {
  auto frame = std::make_shared<CachedFrame>(CachedFrame{.hash = playback_.hash(),
                                                         .bodies = playback_.bodies(),
                                                         .events = playback_.events(),
                                                         .wheels = playback_.wheels(),
                                                         .layout = playback_.layout(),
                                                         .resimulated = playback_.resimulated(),
                                                         .game = read_game(playback_.world())});
  if (with_contacts) {
    const World* world = playback_.world();
    frame->contacts = world ? contact_points(*world, frame->bodies) : std::vector<double>();
    frame->bytes += std::span(*frame->contacts).size_bytes();
  }
  for (const protocol::Batch* batch : playback_.cursor().batches()) {
    for (std::uint32_t i = 0; i < flatbuffers::VectorLength(batch->commands()); ++i) {
      if (++frame->command_count > shown_commands) continue;
      frame->bytes += frame->commands.emplace_back(command_text(*batch->commands()->Get(i))).size();
    }
  }
  frame->bytes += sizeof(CachedFrame) + frame->game.size() + std::span(frame->bodies).size_bytes() +
                  std::span(frame->events).size_bytes();
  for (const auto& [body, poses] : frame->wheels) frame->bytes += std::span(poses).size_bytes();
  if (std::exchange(last_layout_, frame->layout->key) != frame->layout->key) {
    frame->bytes += frame->layout->snapshot.size() + frame->layout->figures.size();
  }

  const std::uint64_t tick = playback_.cursor().tick();
  if (const auto old = std::exchange(kept_[tick], frame)) kept_bytes_ -= old->bytes;
  kept_bytes_ += frame->bytes;
  while (kept_bytes_ > limits::max_view_cache_bytes && kept_.size() > 1) {
    const auto first = kept_.begin(), last = std::prev(kept_.end());
    const auto farthest = tick - first->first > last->first - tick ? first : last;
    kept_bytes_ -= farthest->second->bytes;
    kept_.erase(farthest);
  }
  return frame;
}

}  // namespace reprise::view
