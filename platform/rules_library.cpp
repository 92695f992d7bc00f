#include "reprise/replay/rules_library.hpp"

#include <dlfcn.h>

#include <memory>

#include "reprise/c_rules.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

Rules load_rules(const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  std::error_code failure;
  // A bare name would be looked for among the system's libraries.
  const std::filesystem::path whole = std::filesystem::canonical(path, failure);
  if (failure) throw Error(ErrorCode::NotFound, name, failure.message());
  if (!is_regular_file(whole, failure)) throw Error(ErrorCode::InvalidValue, name, "is not a file");
  void* handle = dlopen(whole.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) {
    throw Error(ErrorCode::Malformed, name,
                "cannot be loaded as a shared library: " + printable(dlerror()));
  }
  const std::shared_ptr<void> library(handle, dlclose);
  const auto entry = reinterpret_cast<reprise_rules>(dlsym(handle, "reprise_rules_v1"));
  if (entry == nullptr) {
    throw Error(ErrorCode::VersionMismatch, name,
                "does not export reprise_rules_v1, so it holds no rules that this build can run");
  }
  return [library, rules = rules_from_c(entry)](RulesTick& tick) { rules(tick); };
}

}  // namespace reprise
