#pragma once

#include <bit>
#include <memory>
#include <string>
#include <vector>

#include "world/state/body.hpp"

namespace reprise {

/// What few bodies have.
struct BodyExtras {
  std::string name;
  MassOverride given_mass;
};

/// By a body's slot. One that has never had any extras takes only a pointer.
class BodyExtrasList {
 public:
  const BodyExtras& operator[](Index slot) const {
    static const BodyExtras none;
    return slot < items_.size() && items_[slot] ? *items_[slot] : none;
  }

  /// For writing.
  BodyExtras& own(Index slot) {
    if (slot >= items_.size()) items_.resize(std::size_t{slot} + 1);
    if (!items_[slot]) items_[slot] = std::make_unique<BodyExtras>();
    return *items_[slot];
  }

  void set(Index slot, const std::string& name, const MassOverride& given) {
    if (name.empty() && is_blank(given) && (slot >= items_.size() || !items_[slot])) return;
    own(slot).name = name;
    own(slot).given_mass = given;
  }

 private:
  /// By its bits, since a snapshot may hold -0.
  static bool is_blank(const MassOverride& given) {
    const auto is_zero = [](const auto& value) {
      using Raw = std::array<std::byte, sizeof value>;
      return std::bit_cast<Raw>(value) == Raw{};
    };
    return !given.has_centre && is_zero(given.mass) && is_zero(given.centre) &&
           is_zero(given.inertia);
  }

  std::vector<std::unique_ptr<BodyExtras>> items_;
};

}  // namespace reprise
