#include <memory>
#include <utility>
#include <vector>

#include "platform/paths.hpp"
#include "platform/standard_streams.hpp"
#include "reprise/import.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/replay/scene.hpp"
#include "tool/remote/remote.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"

namespace reprise::cli {
namespace {

struct JsonArgument {
  explicit JsonArgument(const std::string& argument)
      : text(argument == "-" ? decode_text(read_standard_input(limits::max_frame_bytes))
                             : argument),
        source(argument == "-" ? standard_input_name : "the argument") {}

  std::string text;
  std::string source;
};

/// JSON's root must be a table, so a list is read as the `key` of a Step.
protocol::StepT step_from_list(const JsonArgument& json, const std::string& key) {
  try {
    return parse_json<protocol::StepT>("{\"" + key + "\":\n" + json.text + "\n}", json.source);
  } catch (const Error& error) {
    // The line that was put in front is not the user's.
    constexpr std::string_view mark = ", line ";
    std::string cause = error.cause();
    if (const std::size_t at = cause.rfind(mark); at != std::string::npos) {
      std::size_t digits = 0;
      const unsigned long line = std::stoul(cause.substr(at + mark.size()), &digits);
      cause.replace(at + mark.size(), digits, std::to_string(line - 1));
    }
    throw Error(error.code(), error.field(), cause);
  }
}

template <class Item>
void add_json_items(const std::string& argument, const std::string& key, protocol::StepT& step,
                    std::vector<std::unique_ptr<Item>> protocol::StepT::* items) {
  const JsonArgument json(argument);
  const std::size_t start = json.text.find_first_of("[{");
  if (start == std::string::npos || json.text[start] == '{') {
    (step.*items).push_back(std::make_unique<Item>(parse_json<Item>(json.text, json.source)));
    return;
  }
  protocol::StepT listed = step_from_list(json, key);
  for (std::unique_ptr<Item>& item : listed.*items) (step.*items).push_back(std::move(item));
}

void set_scene_source(const Scene& scene, protocol::CreateWorldT& create,
                      RemoteRequest& invocation) {
  protocol::SceneT object;
  scene.table().UnPackTo(&object);
  create.source.Set(std::move(object));
  invocation.explain = [scene](const Error& error) {
    constexpr std::string_view root = "create_world.scene.";
    if (!error.field().starts_with(root)) return error;
    return scene.locate({error.code(), error.field().substr(root.size()), error.cause()});
  };
}

}  // namespace

void set_world_source(const std::string& input, protocol::CreateWorldT& create,
                      RemoteRequest& invocation) {
  const bool is_file = input != "-" && !is_fifo(status_of(input));
  const std::string content = is_file        ? read_file_as_string(input, limits::max_frame_bytes)
                              : input == "-" ? read_standard_input(limits::max_frame_bytes)
                                             : read_pipe(input, limits::max_frame_bytes);
  const std::string name = input == "-" ? standard_input_name : printable_path(input);
  const FileKind kind = detect_content_kind(content);
  if (kind == FileKind::Recording || kind == FileKind::Trace) {
    throw Error(ErrorCode::InvalidValue, name,
                std::string("is a ") + file_kind_name(kind) + ", not a scene or a snapshot");
  }
  if (kind == FileKind::Snapshot) {
    protocol::SnapshotBytesT snapshot;
    snapshot.bytes.assign(content.begin(), content.end());
    create.source.Set(std::move(snapshot));
    return;
  }
  if (is_file) return set_scene_source(load_scene(input), create, invocation);
  const ImportedScene imported = import_scene_content(content);
  const std::string heading = "warning: " + name + ": ";
  for (const std::string& line : imported.warnings) report(heading + line);
  set_scene_source(imported.scene, create, invocation);
}

void set_world_revision(std::uint32_t revision, protocol::CreateWorldT& create) {
  if (protocol::SnapshotBytesT* snapshot = create.source.AsSnapshotBytes()) {
    World world = World::from_snapshot(snapshot->bytes);
    world.move_to_revision(revision);
    snapshot->bytes = world.snapshot();
  }
  protocol::SceneT* scene = create.source.AsScene();
  if (scene != nullptr && scene->settings) scene->settings->revision = revision;
  create.default_revision = revision;
}

void add_json_commands(const std::string& argument, protocol::StepT& step) {
  add_json_items(argument, "commands", step, &protocol::StepT::commands);
}

void add_json_queries(const std::string& argument, protocol::StepT& step) {
  add_json_items(argument, "queries", step, &protocol::StepT::queries);
}

protocol::RequestT request_from_json(const std::string& argument) {
  const JsonArgument json(argument);
  return parse_json<protocol::RequestT>(json.text, json.source);
}

}  // namespace reprise::cli
