#include "reprise/replay/rules_library.hpp"

#include <dlfcn.h>

#include <memory>

#include "reprise/c_rules.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

std::optional<RulesInfo> read_declaration(void* library, reprise_rules entry,
                                          const std::string& name) {
  const auto read =
      reinterpret_cast<decltype(&reprise_rules_info_v1)>(dlsym(library, "reprise_rules_info_v1"));
  if (read == nullptr) return std::nullopt;
  const reprise_rules_info* info = read();
  if (info == nullptr)
    throw Error(ErrorCode::InvalidValue, name, "its reprise_rules_info_v1 returns NULL");
  try {
    const Rules declared = rules_from_c(entry, info, nullptr);
    return *rules_info(declared);
  } catch (const Error& error) {
    throw Error(error.code(), name, "its declaration is not valid: " + printable(error.what()));
  }
}

}  // namespace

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
  Rules loaded = [library, rules = rules_from_c(entry)](RulesTick& tick) { rules(tick); };
  std::optional<RulesInfo> info = read_declaration(handle, entry, name);
  return info ? declare_rules(std::move(loaded), std::move(*info)) : loaded;
}

}  // namespace reprise
