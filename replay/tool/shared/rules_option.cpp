#include "tool/shared/rules_option.hpp"

#include <string>
#include <utility>

#include "platform/inspection/rules_warnings.hpp"
#include "reprise/replay/rules_library.hpp"

namespace reprise::cli {

NamedRules load_rules_and_warn(const std::filesystem::path& library) {
  Rules rules = load_rules_with_warnings(library, [&](const std::string& warning) {
    report("warning: " + printable_path(library) + ": " + warning);
  });
  protocol::RulesIdentityT identity = rules_identity(rules, library);
  return {std::move(identity), std::move(rules)};
}

std::vector<NamedRules> load_rules_and_warn(const LibraryPaths& libraries) {
  std::vector<NamedRules> loaded;
  loaded.reserve(libraries.size());
  for (const std::filesystem::path& library : libraries)
    loaded.push_back(load_rules_and_warn(library));
  return loaded;
}

ConversionOptions conversion_of(const std::filesystem::path& file, const WorldOptions& world,
                                std::vector<NamedRules> rules) {
  return {
      world, std::move(rules),
      [name = printable_path(file)](const std::string& notice) { report(name + ": " + notice); },
      interruptible_progress(file)};
}

}  // namespace reprise::cli
