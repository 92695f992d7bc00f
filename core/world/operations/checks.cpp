#include "world/operations/checks.hpp"

#include <array>
#include <charconv>

#include "reprise/limits.hpp"
#include "reprise/utf8.hpp"

namespace reprise {
namespace {

/// Of the squared length. Rounding a unit quaternion to floats stays inside it.
constexpr double unit_tolerance = 1e-6;

std::string number_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

/// It stands apart so that the check, which every query makes a dozen times, stays small.
[[noreturn, gnu::cold, gnu::noinline]] void refuse_number(std::string_view field, double value,
                                                          double low, double high) {
  refuse(field, "must be from " + number_text(low) + " to " + number_text(high) + ", but is " +
                    number_text(value));
}

}  // namespace

void refuse(std::string_view field, std::string cause, ErrorCode code) {
  throw Error(code, std::string(field), std::move(cause));
}

double check_number(std::string_view field, double value, double low, double high) {
  if (!(value >= low && value <= high)) refuse_number(field, value, low, high);
  return value + 0.0;
}

std::uint32_t check_count(std::string_view field, std::uint64_t value, std::uint32_t low,
                          std::uint32_t high) {
  if (value < low || value > high) {
    refuse(field, "must be from " + std::to_string(low) + " to " + std::to_string(high) +
                      ", but is " + std::to_string(value));
  }
  return std::uint32_t(value);
}

Id check_id(std::string_view field, Id id) {
  if (id == 0) refuse(field, "is missing or 0; ids start at 1");
  if (id > limits::max_id) refuse(field, "must be at most 2^53 - 1, but is " + std::to_string(id));
  return id;
}

void check_input_size(std::string_view field, std::size_t bytes) {
  if (bytes <= limits::max_input_bytes) return;
  refuse(field,
         "has " + std::to_string(bytes) + " bytes; the limit is " +
             std::to_string(limits::max_input_bytes),
         ErrorCode::LimitExceeded);
}

void check_name(std::string_view name) {
  if (name.size() > limits::max_name_bytes) {
    refuse("name", "is longer than " + std::to_string(limits::max_name_bytes) + " bytes",
           ErrorCode::LimitExceeded);
  }
  if (!is_utf8(name)) refuse("name", "is not UTF-8");
}

std::string read_name(const flatbuffers::String* name) {
  if (name == nullptr) return {};
  check_name({name->c_str(), name->size()});
  return name->str();
}

Position check_components(std::string_view field, Position value, double limit) {
  for (int axis = 0; axis < 3; ++axis) check_number(field, value[axis], -limit, limit);
  return value;
}

Position read_vector(std::string_view field, const protocol::Vec3* value, double limit) {
  if (value == nullptr) return {};
  for (const double part : {value->x(), value->y(), value->z()})
    check_number(field, part, -limit, limit);
  return from_protocol(*value);
}

Position require_vector(std::string_view field, const protocol::Vec3* value, double limit) {
  if (value == nullptr) refuse(field, "is missing");
  return read_vector(field, value, limit);
}

Vec3 read_velocity(std::string_view field, const protocol::Vec3* value, double limit) {
  // A capped velocity that was read from a world may be a rounding over, and must be accepted back.
  const double slack = limit * (1 + 1e-6);
  if (value == nullptr) return {};
  const Position velocity = from_protocol(*value);
  if (!(length(velocity) <= slack)) {
    refuse(field, "must have a length of at most " + number_text(limit) + ", but has " +
                      number_text(length(velocity)));
  }
  return convert<Real>(velocity);
}

bool is_unit(Quat rotation) {
  const Quaternion<double> q{rotation.x, rotation.y, rotation.z, rotation.w};
  return abs(dot(q, q) - 1) <= unit_tolerance;
}

Quat read_rotation(std::string_view field, const protocol::Quat* value) {
  if (value == nullptr) return no_rotation;
  Quaternion<double> q{value->x(), value->y(), value->z(), value->w()};
  for (const double part : {q.x, q.y, q.z, q.w}) check_number(field, part, -1e30, 1e30);
  const auto narrowed = [&] { return Quat{Real(q.x), Real(q.y), Real(q.z), Real(q.w)}; };
  if (is_unit(narrowed())) return narrowed();
  if (dot(q, q) < 1e-60)
    refuse(field, "is zero, or too short to normalise; the identity is [0, 0, 0, 1]");
  q = normalize(q);
  return narrowed();
}

}  // namespace reprise
