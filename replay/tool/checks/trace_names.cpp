#include "tool/checks/trace_names.hpp"

#include "platform/paths.hpp"
#include "tool/shared/input.hpp"

namespace reprise::cli {
namespace {

constexpr std::string_view double_infix = ".double";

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

std::filesystem::path trace_beside(const std::filesystem::path& input) {
  std::filesystem::path plain = trace_named_after(input, "");
  if (precision() == protocol::Precision::Single) return plain;
  std::filesystem::path wide = trace_named_after(input, double_infix);
  const std::optional<Trace> trace = exists(status_of(wide)) ? std::nullopt : try_read_trace(plain);
  return trace && trace->precision == protocol::Precision::Double ? plain : wide;
}

std::optional<std::filesystem::path> input_beside(const std::filesystem::path& trace) {
  auto input = input_named_like(trace);
  if (input || trace.stem().extension() != double_infix) return input;
  return input_named_like(std::filesystem::path(trace).replace_extension());
}

bool is_for_other_precision(const std::filesystem::path& trace) {
  const std::optional<std::filesystem::path> input = input_beside(trace);
  if (!input || trace.extension() != trace_extension) return false;
  const std::filesystem::path own = trace_beside(*input);
  return own != trace && exists(status_of(own));
}

}  // namespace reprise::cli
