// The copy is a memory file, which the loader opens by its name under /proc. That name is the
// loader's key for the library, so the file's number stays taken for as long as it is loaded.

#include "platform/inspection/library_copy.hpp"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "platform/inspection/elf_file.hpp"
#include "platform/inspection/elf_stub.hpp"
#include "platform/rules_loading.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// The system refuses a memory file whose label is much longer.
constexpr std::size_t max_label_bytes = 200;

bool is_loaded_library(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (handle != nullptr) dlclose(handle);
  return handle != nullptr;
}

/// A file in memory that the loader can open.
class MemoryFile {
 public:
  MemoryFile(const std::string& label, std::span<const std::uint8_t> bytes)
      : descriptor_(memfd_create(label.substr(0, max_label_bytes).c_str(), MFD_CLOEXEC)) {
    while (descriptor_ >= 0 && !bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      if (written <= 0) return;
      bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
    // A debugger would take /proc/self for its own process.
    std::error_code failure;
    const std::filesystem::path folder = std::filesystem::canonical("/proc/self/fd", failure);
    if (descriptor_ >= 0 && !failure) name_ = folder / std::to_string(descriptor_);
  }
  ~MemoryFile() {
    // Some libraries cannot be unloaded, and the next file with this number would pass for them.
    if (descriptor_ >= 0 && (name_.empty() || !is_loaded_library(name_))) close(descriptor_);
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  /// Returns the file's path, which is empty if the file could not be made.
  const std::string& name() const { return name_; }

 private:
  int descriptor_;
  std::string name_;
};

std::string with_all_replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// Opens `file`, which is the library at `path` or leads to its `copy`.
std::shared_ptr<void> open_memory_file(std::shared_ptr<MemoryFile> file, const MemoryFile& copy,
                                       const std::filesystem::path& path) {
  void* handle = dlopen(file->name().c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) {
    throw loader_error(path, with_all_replaced(dlerror(), copy.name() + ":", path.string() + ":"));
  }
  return {handle, [kept = std::move(file)](void* open) { dlclose(open); }};
}

OpenLibrary open_uncopied(const std::filesystem::path& path, const std::string& reason) {
  if (is_loaded_library(find_library(path))) {
    throw Error(ErrorCode::InUse, printable(path.string()),
                "cannot be loaded anew, since " + reason + "; give the new file another name");
  }
  return {open_library(path),
          {"is loaded from its file, since " + reason + "; do not write over that file"}};
}

bool has_origin(std::string_view search_path) {
  return search_path.find("$ORIGIN") != search_path.npos ||
         search_path.find("${ORIGIN}") != search_path.npos;
}

/// Returns whether the library's code may look for files beside its own, which a copy has not.
bool looks_for_its_folder(std::span<const std::uint8_t> bytes,
                          const ElfDependencies& dependencies) try {
  const std::vector<std::string_view> imports = read_elf_file(bytes).imports;
  const auto calls = [&](std::string_view name) { return std::ranges::count(imports, name) > 0; };
  return calls("dladdr") || (calls("dlopen") && has_origin(dependencies.search_path));
} catch (const Error&) {
  return false;
}

/// Returns the libraries that are found through a search path.
std::vector<std::string> found_dependencies(const ElfDependencies& dependencies) {
  std::vector<std::string> found;
  std::istringstream folders(dependencies.search_path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    for (const std::string& name : dependencies.needed) {
      std::error_code failure;
      if (exists(std::filesystem::path(folder) / name, failure)) found.push_back(name);
    }
  }
  return found;
}

}  // namespace

OpenLibrary open_library_copy(const std::filesystem::path& path, std::vector<std::uint8_t> bytes) {
  ElfDependencies dependencies = read_elf_dependencies(bytes);
  if (looks_for_its_folder(bytes, dependencies))
    return open_uncopied(path, "it may ask for its own folder with dladdr or dlopen");
  weaken_unique_symbols(bytes);
  const auto copy = std::make_shared<MemoryFile>(path.filename(), bytes);
  if (copy->name().empty()) return open_uncopied(path, "the system gives it no memory file");
  if (!has_origin(dependencies.search_path)) return {open_memory_file(copy, *copy, path), {}};

  // The copy's $ORIGIN is under /proc. So a stub, which names the true folder, loads the copy
  // together with the libraries that it needs.
  for (const char* origin : {"${ORIGIN}", "$ORIGIN"}) {
    dependencies.search_path = with_all_replaced(dependencies.search_path, origin,
                                                 find_library(path).parent_path().string());
  }
  OpenLibrary library;
  for (const std::string& name : found_dependencies(dependencies)) {
    library.exposures.push_back(
        "needs " + printable(name) +
        ", which is not copied, and which all the rules that need that "
        "name share; link it statically, or give each version its own name");
  }
  dependencies.needed.insert(dependencies.needed.begin(), copy->name());
  const auto stub = std::make_shared<MemoryFile>("stub", make_elf_stub(bytes, dependencies));
  if (stub->name().empty()) return open_uncopied(path, "the system gives it no memory file");
  const std::shared_ptr<void> stub_handle = open_memory_file(stub, *copy, path);
  library.handle = open_memory_file(copy, *copy, path);
  return library;
}

}  // namespace reprise
