
#include "reprise/protocol/json.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/output_paths.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {
namespace {

/// Only an earlier import's result, or a file of no known kind, is replaced.
void refuse_to_import_over(const std::filesystem::path& output,
                           const std::filesystem::path& input) {
  if (!is_nonempty_file(output)) return;
  std::vector<std::filesystem::path> sources = files_named_by(input);
  sources.push_back(input);
  for (const std::filesystem::path& source : sources) {
    if (same_file(output, source)) {
      throw Error(ErrorCode::InvalidValue, printable_path(output), "would overwrite the input");
    }
  }
  const FileKind kind = detect_file_kind(output);
  if (kind != FileKind::Unknown && kind != FileKind::Scene) {
    throw Error(ErrorCode::AlreadyExists, printable_path(output),
                std::string("would overwrite a ") + file_kind_name(kind));
  }
}

}  // namespace

ExitStatus import_file(const ImportRequest& request) {
  if (const FileKind kind = detect_file_kind(request.input);
      kind != FileKind::Scene && kind != FileKind::Unknown) {
    throw Error(ErrorCode::InvalidValue, printable_path(request.input),
                std::string("is a ") + file_kind_name(kind) + ", not glTF, OBJ or a scene");
  }
  const std::filesystem::path output = request.output.value_or("");
  if (has_extension(output, ".gltf") || has_extension(output, ".glb") ||
      has_extension(output, ".obj")) {
    throw Error(ErrorCode::InvalidValue, printable_path(output),
                "the output is scene JSON; name it NAME.json");
  }
  const Scene scene = load_scene(request.input, request.options);
  // Nothing is written that a run would refuse.
  scene.make_world();
  const std::string text = to_json(scene.table(), JsonStyle::Page) + "\n";
  if (!request.output) {
    print(text);
    return ExitStatus::Done;
  }
  refuse_to_import_over(output, request.input);
  replace_file(output, bytes_of(text));
  return ExitStatus::Done;
}

}  // namespace reprise::cli
