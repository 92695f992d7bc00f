// Checks on values from outside. Each throws an Error that names the field.
#pragma once

#include <string>
#include <string_view>

#include "dynamics/rigid_body.hpp"
#include "reprise/error.hpp"

namespace reprise {

[[noreturn]] void refuse(std::string_view field, std::string cause,
                         ErrorCode code = ErrorCode::InvalidValue);

/// Runs `work`, and puts `field` in front of the place of any Error.
template <class Work>
decltype(auto) within(std::string_view field, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.within(std::string(field));
  }
}

/// The same for an element of a list.
template <class Work>
decltype(auto) within(std::string_view list, std::size_t index, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.within(std::string(list) + "[" + std::to_string(index) + "]");
  }
}

/// Refuses NaN too. Gives -0 as 0, since FlatBuffers drops a table's -0 as a default and a command
/// must mean the same once it has been copied.
double check_number(std::string_view field, double value, double low, double high);
std::uint32_t check_count(std::string_view field, std::uint64_t value, std::uint32_t low,
                          std::uint32_t high);
Id check_id(std::string_view field, Id id);
/// Of either part of a player's input.
void check_input_size(std::string_view field, std::size_t bytes);
void check_name(std::string_view name);
std::string read_name(const flatbuffers::String* name);

/// Each component must be within `limit` of 0.
Position check_components(std::string_view field, Position value, double limit);
/// Null is zero.
Position read_vector(std::string_view field, const protocol::Vec3* value, double limit);
Position require_vector(std::string_view field, const protocol::Vec3* value, double limit);
/// Its length must be within `limit`. Null is zero.
Vec3 read_velocity(std::string_view field, const protocol::Vec3* value, double limit);
/// Null is no rotation.
Quat read_rotation(std::string_view field, const protocol::Quat* value);
/// Whether a rotation is unit within the tolerance that lets it keep its bits.
bool is_unit(Quat rotation);

inline Position from_protocol(const protocol::Vec3& v) { return {v.x(), v.y(), v.z()}; }
template <class T>
protocol::Vec3 to_protocol(Vector3<T> v) {
  return {v.x, v.y, v.z};
}
inline protocol::Quat to_protocol(Quat q) { return {q.x, q.y, q.z, q.w}; }

/// Of a list that may be absent.
template <class T>
flatbuffers::uoffset_t size_of(const flatbuffers::Vector<T>* list) {
  return list == nullptr ? 0 : list->size();
}

/// An element of a list of structs. FlatBuffers' verifier does not check that they are aligned.
template <class T>
T struct_at(const flatbuffers::Vector<const T*>& list, std::size_t index) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), list.Data() + index * sizeof(T), sizeof(T));
  return value;
}

}  // namespace reprise
