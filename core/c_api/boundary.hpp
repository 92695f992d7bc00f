// What every call of the C interface does at the border: no exception passes, no pointer is trusted
// not to be null, and no struct is written beyond the size that the caller has.
#pragma once

#include <algorithm>
#include <cstring>

#include "reprise.h"
#include "reprise/match.hpp"
#include "reprise/plain/scratch.hpp"
#include "rollback/declared_rules.hpp"
#include "world/operations/checks.hpp"

struct reprise_world {
  /// What it reads.
  const reprise::World& read() const;
  /// Throws unless the handle owns its world.
  reprise::World& own();

  std::unique_ptr<reprise::World> owned;
  /// Of a handle that does not own its world.
  const reprise::World* borrowed = nullptr;
  /// Of the handle that `reprise_world_at` gives, which finds its tick anew for each read.
  const reprise_world* present = nullptr;
  std::uint64_t tick = 0;
  /// Where commands go, if not to the world itself.
  reprise::RulesTick* rules = nullptr;
  reprise::Match* match = nullptr;

  reprise::Bytes given_bytes;
  std::unique_ptr<reprise_world> past;
  /// Holds the result of the last typed query.
  reprise::plain::Scratch answer;
  /// The last one that rules were run with, which the next tick need not check and copy again.
  std::shared_ptr<const reprise::Declaration> declaration;
};

namespace reprise::c_api {

/// Keeps the message of the exception in flight.
reprise_status status_of_exception() noexcept;

template <class Work>
reprise_status guarded(Work work) noexcept {
  try {
    work();
    return REPRISE_OK;
  } catch (...) {
    return status_of_exception();
  }
}

template <class T>
T& required(std::string_view name, T* pointer) {
  if (pointer == nullptr) refuse(name, "is NULL");
  return *pointer;
}

inline std::span<const std::uint8_t> span_of(std::string_view name, reprise_bytes bytes) {
  if (bytes.data == nullptr && bytes.size > 0) refuse(name, "has a size but no data");
  return {static_cast<const std::uint8_t*>(bytes.data), bytes.size};
}

inline reprise_bytes to_c(std::span<const std::uint8_t> bytes) {
  return {bytes.data(), bytes.size()};
}
inline reprise_vec3 to_c(const protocol::Vec3& v) { return {v.x(), v.y(), v.z()}; }
inline protocol::Vec3 from_c(const reprise_vec3& v) { return {v.x, v.y, v.z}; }
reprise_event to_c(const protocol::EventT& event);

WorldOptions options_with(std::uint32_t threads);
std::shared_ptr<ThreadPool> pool_on_jobs(std::uint32_t threads, reprise_submit_job submit,
                                         void* user);

/// A caller with an older header has a shorter struct, and one with a newer gets zeros.
template <class Item>
void write_item(const Item& item, void* out, std::size_t item_size) {
  if (out == nullptr) refuse("", "the place for the result is NULL");
  if (item_size == 0) refuse("item_size", "is 0");
  std::memset(out, 0, item_size);
  std::memcpy(out, &item, std::min(item_size, sizeof item));
}

template <class List, class Convert>
void write_list(const List& list, Convert convert, void* items, std::size_t item_size,
                std::size_t capacity, std::size_t* count) {
  required("count", count) = list.size();
  if (capacity > 0 && items == nullptr) refuse("items", "is NULL");
  for (std::size_t i = 0; i < std::min(capacity, list.size()); ++i)
    write_item(convert(list[i]), static_cast<char*>(items) + i * item_size, item_size);
}

}  // namespace reprise::c_api
