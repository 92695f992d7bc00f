#include "tool/checks/trace_names.hpp"

#include "platform/paths.hpp"
#include "protocol/parse_number.hpp"
#include "tool/shared/input.hpp"

namespace reprise::cli {
namespace {

constexpr std::string_view double_infix = ".double";
constexpr std::string_view revision_word = ".revision";

/// Returns N if the path's last extension is `.revisionN`.
std::optional<std::uint32_t> revision_extension(const std::filesystem::path& path) {
  const std::string extension = path.extension().string();
  if (!extension.starts_with(revision_word)) return std::nullopt;
  const auto revision =
      parse_decimal<std::uint32_t>(std::string_view(extension).substr(revision_word.size()));
  return revision && extension == revision_infix(*revision) ? revision : std::nullopt;
}

std::filesystem::path without_double_infix(std::filesystem::path trace) {
  return trace.stem().extension() == double_infix
             ? trace.replace_extension().replace_extension(trace_extension)
             : trace;
}

std::filesystem::path trace_named_after(std::filesystem::path input, std::string_view infix) {
  return input.replace_extension().concat(infix).concat(trace_extension);
}

std::optional<std::filesystem::path> input_named_like(const std::filesystem::path& path) {
  for (const std::string_view extension :
       std::initializer_list<std::string_view>{".json", snapshot_extension, ".gltf", ".glb"}) {
    std::filesystem::path input = std::filesystem::path(path).replace_extension(extension);
    if (input != path && exists(status_of(input))) return input;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Trace> try_read_trace(const std::filesystem::path& path) {
  try {
    return read_trace(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::filesystem::path trace_beside(const std::filesystem::path& input,
                                   std::optional<std::uint32_t> revision) {
  const std::string infix = revision ? revision_infix(*revision) : "";
  std::filesystem::path plain = trace_named_after(input, infix);
  if (precision() == protocol::Precision::Single) return plain;
  std::filesystem::path wide = trace_named_after(input, infix + std::string(double_infix));
  const std::optional<Trace> trace = exists(status_of(wide)) ? std::nullopt : try_read_trace(plain);
  return trace && trace->precision == protocol::Precision::Double ? plain : wide;
}

std::optional<std::filesystem::path> input_beside(const std::filesystem::path& trace) {
  std::filesystem::path single = without_double_infix(trace);
  auto input = input_named_like(trace);
  if (!input && single != trace) input = input_named_like(single);
  if (input || !revision_extension(single.stem())) return input;
  return input_named_like(single.replace_extension());
}

std::optional<std::uint32_t> revision_in_name(const std::filesystem::path& trace,
                                              const std::filesystem::path& input) {
  const std::filesystem::path stem = without_double_infix(trace).stem();
  return stem.stem() == input.stem() ? revision_extension(stem) : std::nullopt;
}

std::string revision_infix(std::uint32_t revision) {
  return std::string(revision_word) + std::to_string(revision);
}

bool is_for_other_precision(const std::filesystem::path& trace) {
  const std::optional<std::filesystem::path> input = input_beside(trace);
  if (!input || trace.extension() != trace_extension) return false;
  const std::filesystem::path own = trace_beside(*input, revision_in_name(trace, *input));
  return own != trace && exists(status_of(own));
}

}  // namespace reprise::cli
