// This header turns a C++ function into a library of rules, with its declaration.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "reprise/plain/tick.hpp"

/// Defines the two functions that a library of rules exports. `rules` is a function that takes a
/// `Tick&`, and may take a reference to the struct that is its memory. That struct starts as zeros.
/// The other arguments are the fields of a RulesDeclaration. Use it outside any namespace:
///
///   REPRISE_RULES(play, .name = "tag", .version = "1", .fields = {REPRISE_FIELD(Game, score)})
#define REPRISE_RULES(rules, ...)                                                       \
  int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void*) {     \
    return reprise::plain::internal::run_tick(*api, world, rules);                      \
  }                                                                                     \
  const reprise_rules_info* reprise_rules_info_v1() {                                   \
    static const reprise::plain::RulesDeclaration declared{__VA_ARGS__};                \
    static const reprise_rules_info info = reprise::plain::internal::info_of(declared); \
    return &info;                                                                       \
  }

/// Names a member of the rules' memory for reports. It may be a number, an enum, a Vec3, a Quat, or
/// an array of one of those.
#define REPRISE_FIELD(Memory, member)                                          \
  reprise::plain::internal::field_of<decltype(std::declval<Memory>().member)>( \
      #member, offsetof(Memory, member))

/// Names one member of each struct in an array, which reports show as `array[2].member`.
#define REPRISE_FIELD_OF_EACH(Memory, array, member)                                \
  reprise::plain::internal::field_of_each<                                          \
      decltype(Memory::array),                                                      \
      decltype(reprise::plain::internal::ItemOf<decltype(Memory::array)>::member)>( \
      #array "[]." #member,                                                         \
      offsetof(Memory, array) +                                                     \
          offsetof(reprise::plain::internal::ItemOf<decltype(Memory::array)>, member))

namespace reprise::plain {

/// What a library of rules says about itself.
struct RulesDeclaration {
  /// The game's name and its version.
  const char* name = nullptr;
  const char* version = nullptr;
  /// The most bytes that the rules accept in each part of an input, or 0 for the engine's limit.
  std::uint32_t max_input_bytes = 0;
  /// The members of the memory that reports should name.
  std::vector<reprise_memory_field> fields{};
};

namespace internal {

template <class Array>
using ItemOf = std::remove_reference_t<decltype(std::declval<Array&>()[0])>;

template <class T>
constexpr std::uint32_t field_type() {
  if constexpr (std::is_enum_v<T>) {
    return field_type<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<T, bool>) {
    return REPRISE_FIELD_BOOL;
  } else if constexpr (std::is_integral_v<T>) {
    // The constants come in pairs of unsigned and signed, by width.
    return REPRISE_FIELD_U8 + 2 * std::uint32_t(std::countr_zero(sizeof(T))) + std::is_signed_v<T>;
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return std::is_same_v<T, float> ? REPRISE_FIELD_F32 : REPRISE_FIELD_F64;
  } else {
    static_assert(
        std::is_same_v<T, Vec3> || std::is_same_v<T, Quat>,
        "a field is a number, an enum, a Vec3 or a Quat; name a struct's members one by one");
    return std::is_same_v<T, Vec3> ? REPRISE_FIELD_VEC3 : REPRISE_FIELD_QUAT;
  }
}

template <class Array, class Member>
constexpr reprise_memory_field field_of_each(const char* name, std::size_t offset) {
  constexpr std::size_t stride = sizeof(ItemOf<Array>);
  return {name, field_type<Member>(), std::uint32_t(offset), sizeof(Array) / stride, stride};
}

template <class Member>
constexpr reprise_memory_field field_of(const char* name, std::size_t offset) {
  if constexpr (requires(Member member) { member[0]; }) {
    return field_of_each<Member, ItemOf<Member>>(name, offset);
  } else {
    return {name, field_type<Member>(), std::uint32_t(offset), 0, 0};
  }
}

inline reprise_rules_info info_of(const RulesDeclaration& declared) {
  return {sizeof(reprise_rules_info), declared.name,          declared.version,
          declared.max_input_bytes,   declared.fields.data(), declared.fields.size()};
}

/// The result of the rules in a program whose table has no typed calls.
inline constexpr int engine_too_old = REPRISE_VERSION_MISMATCH;

inline bool has_typed_calls(const reprise_rules_api& api) {
  return api.size > offsetof(reprise_rules_api, queries);
}

inline int run_tick(const reprise_rules_api& api, reprise_world* world, void (*rules)(Tick&)) {
  if (!has_typed_calls(api)) return engine_too_old;
  Tick tick(api, world);
  rules(tick);
  return 0;
}

template <class Memory>
int run_tick(const reprise_rules_api& api, reprise_world* world, void (*rules)(Tick&, Memory&)) {
  static_assert(std::is_trivially_copyable_v<Memory> && alignof(Memory) <= alignof(double),
                "the memory is saved and sent as bytes, so it can hold no string or list");
  if (!has_typed_calls(api)) return engine_too_old;
  void* memory = nullptr;
  if (const reprise_status status = api.use_memory(world, sizeof(Memory), &memory)) return status;
  Tick tick(api, world);
  rules(tick, *static_cast<Memory*>(memory));
  return 0;
}

}  // namespace internal
}  // namespace reprise::plain
