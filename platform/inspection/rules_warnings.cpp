#include "platform/inspection/rules_warnings.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <cfenv>
#include <cstdlib>
#include <limits>
#include <map>
#include <memory>
#include <set>

#include "platform/inspection/elf_file.hpp"
#include "platform/inspection/library_copy.hpp"
#include "platform/rules_loading.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// A warning names this many causes, so that it stays one line that can be read.
constexpr std::size_t max_causes_named = 6;

std::string_view consequence_of(Hazard hazard) {
  switch (hazard) {
    case Hazard::InexactFunction:
      return "libm's results differ between machines; use reprise/math.h";
    case Hazard::RandomSource:
      return "peers and rollbacks draw other numbers; keep a reprise_random in the rules' memory";
    case Hazard::Clock:
      return "peers and rollbacks read other times; count ticks";
    case Hazard::FusedInstruction:
      return "a fused multiply-add rounds differently from builds without it; link reprise::rules, "
             "or compile with -ffp-contract=off and without -mfma";
    case Hazard::ApproximateInstruction:
      return "its approximate result differs between processors; link reprise::rules, or compile "
             "without -ffast-math and such intrinsics";
  }
  return {};
}

std::string readable_function(std::string_view symbol) {
  std::string name(symbol);
  if (symbol.starts_with("_Z")) {
    const auto release = [](char* text) { std::free(text); };
    const std::unique_ptr<char, decltype(release)> demangled(
        abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), release);
    if (demangled) name = demangled.get();
  }
  return name;
}

std::map<Hazard, std::set<std::string>> causes_in(const ElfFile& file) {
  std::map<Hazard, std::set<std::string>> causes;
  for (const std::string_view symbol : file.imports) {
    if (const auto use = hazard_of_import(symbol)) causes[use->hazard].insert(use->name);
  }
  for (const std::string_view section : file.constants) {
    for (const char* device : {"/dev/random", "/dev/urandom"}) {
      if (section.find(device) != section.npos) causes[Hazard::RandomSource].insert(device);
    }
  }
  const InstructionScanner scanner(file.processor);
  for (const ElfFile::Code& code : file.code) {
    std::set<Hazard> seen;
    scanner.scan(code.bytes, [&](const HazardUse& use) {
      if (!seen.insert(use.hazard).second) return;
      const std::string place =
          code.function.empty() ? "" : " in " + readable_function(code.function);
      causes[use.hazard].insert("the instruction " + use.name + place);
    });
  }
  return causes;
}

std::string not_checked(const Error& error) {
  return "was not checked for what would make it desync: " + error.cause();
}

bool has_standard_float_mode() {
  // Being volatile, they are computed here and now. The second is right only if a denormal can be
  // both a result and an operand.
  const volatile double smallest = std::numeric_limits<double>::min();
  const volatile double half = smallest / 2;
  const volatile double again = half * 2;
  return again == smallest && std::fegetround() == FE_TONEAREST;
}

/// Restores the floating-point mode when it is destroyed.
class SavedFloatMode {
 public:
  SavedFloatMode() { std::fegetenv(&saved_); }
  ~SavedFloatMode() { std::fesetenv(&saved_); }
  SavedFloatMode(const SavedFloatMode&) = delete;
  SavedFloatMode& operator=(const SavedFloatMode&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace

std::vector<std::string> warnings_about_library(std::span<const std::uint8_t> bytes) try {
  std::vector<std::string> warnings;
  for (const auto& [hazard, causes] : causes_in(read_elf_file(bytes))) {
    std::string list;
    std::size_t named = 0;
    for (const std::string& cause : causes) {
      if (named == max_causes_named) break;
      list += (named++ == 0 ? "" : ", ") + printable(cause);
    }
    if (named < causes.size()) list += fmt::format(" and {} more", causes.size() - named);
    warnings.push_back(fmt::format("uses {}: {}", list, consequence_of(hazard)));
  }
  return warnings;
} catch (const Error& error) {
  return {not_checked(error)};
}

InspectedRules load_inspected_rules(const std::filesystem::path& path,
                                    std::vector<std::uint8_t> bytes) {
  // The system's loader would end the process with a bus error.
  if (is_cut_short_elf_file(bytes))
    throw Error(ErrorCode::Damaged, printable(path.string()), "is cut short");
  InspectedRules loaded;
  if (bytes.size() <= limits::max_inspected_library_bytes) {
    loaded.warnings = warnings_about_library(bytes);
  } else {
    loaded.warnings = {not_checked(Error(ErrorCode::LimitExceeded, "", "it is too large"))};
  }

  const SavedFloatMode saved;
  OpenLibrary library = open_library_copy(path, std::move(bytes));
  loaded.rules = rules_in_library(library.handle, path);
  loaded.exposures = std::move(library.exposures);
  if (!has_standard_float_mode()) {
    loaded.warnings.emplace_back(
        "changes the denormal or rounding mode when it is loaded: linking with -ffast-math or "
        "-Ofast does that, and fast-math gives other results in each build; link reprise::rules, "
        "and drop those flags");
  }
  return loaded;
}

Rules load_rules_with_warnings(const std::filesystem::path& path,
                               const std::function<void(const std::string&)>& warn) {
  InspectedRules loaded = load_inspected_rules(path, read_library(path));
  for (const std::string& warning : loaded.warnings) warn(warning);
  return std::move(loaded.rules);
}

}  // namespace reprise
