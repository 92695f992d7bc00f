#include "reprise/replay/rules_library.hpp"

#include <dlfcn.h>
#include <xxhash.h>

#include <memory>

#include "platform/rules_loading.hpp"
#include "reprise/c_rules.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"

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

std::filesystem::path find_library(const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  std::error_code failure;
  std::filesystem::path whole = std::filesystem::canonical(path, failure);
  if (failure) throw Error(ErrorCode::NotFound, name, failure.message());
  if (!is_regular_file(whole, failure)) throw Error(ErrorCode::InvalidValue, name, "is not a file");
  return whole;
}

std::vector<std::uint8_t> read_library(const std::filesystem::path& path) {
  find_library(path);
  return read_file(path, limits::max_rules_library_bytes);
}

std::uint64_t library_digest(std::span<const std::uint8_t> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

Rules rules_in_library(const std::shared_ptr<void>& library, const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  const auto entry = reinterpret_cast<reprise_rules>(dlsym(library.get(), "reprise_rules_v1"));
  if (entry == nullptr) {
    throw Error(ErrorCode::VersionMismatch, name,
                "does not export reprise_rules_v1, so it holds no rules that this build can run");
  }
  Rules loaded = [library, rules = rules_from_c(entry)](RulesTick& tick) { rules(tick); };
  std::optional<RulesInfo> info = read_declaration(library.get(), entry, name);
  return info ? declare_rules(std::move(loaded), std::move(*info)) : loaded;
}

Error loader_error(const std::filesystem::path& path, std::string_view reason) {
  return {ErrorCode::Malformed, printable(path.string()),
          "cannot be loaded as a shared library: " + printable(reason)};
}

std::shared_ptr<void> open_library(const std::filesystem::path& path) {
  // A bare name would be looked for among the system's libraries.
  void* handle = dlopen(find_library(path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw loader_error(path, dlerror());
  return {handle, dlclose};
}

Rules load_rules(const std::filesystem::path& path) {
  return rules_in_library(open_library(path), path);
}

protocol::RulesIdentityT identity_with_digest(const Rules& rules,
                                              const std::filesystem::path& library,
                                              std::uint64_t digest) {
  const RulesInfo* info = rules_info(rules);
  protocol::RulesIdentityT identity;
  identity.declared = info != nullptr;
  // The name goes into JSON, which must be UTF-8.
  identity.name = info != nullptr ? info->name : printable(library.stem().string());
  identity.version = info != nullptr ? info->version : format_hash(digest);
  return identity;
}

protocol::RulesIdentityT rules_identity(const Rules& rules, const std::filesystem::path& library) {
  const bool is_declared = rules_info(rules) != nullptr;
  return identity_with_digest(rules, library,
                              is_declared ? 0 : library_digest(read_library(library)));
}

}  // namespace reprise
