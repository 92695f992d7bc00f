#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace reprise {

/// A set of names, each of which stays for as long as someone keeps a note of it. Any thread may
/// call it.
class LiveNames {
 public:
  /// Returns the name's note, which may outlive the set.
  std::shared_ptr<const void> add(const std::string& name) {
    const std::lock_guard guard(mutex_);
    std::erase_if(notes_, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<const void> note = notes_[name].lock();
    if (!note) notes_[name] = note = std::make_shared<const bool>();
    return note;
  }

  bool contains(const std::string& name) const {
    const std::lock_guard guard(mutex_);
    const auto found = notes_.find(name);
    return found != notes_.end() && !found->second.expired();
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::weak_ptr<const void>> notes_;
};

}  // namespace reprise
