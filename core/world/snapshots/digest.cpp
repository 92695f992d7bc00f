#include "world/snapshots/digest.hpp"

#include <xxhash.h>

#include "world/snapshots/state_walk.hpp"

namespace reprise {
namespace {

class Digester : public FieldWriter<Digester> {
 public:
  /// The records' structs hold only doubles, so there is no padding.
  template <class Field>
  void see(std::string_view, const Field& field, Bounds) {
    bytes_.append(reinterpret_cast<const char*>(&field), sizeof field);
  }
  void see(std::string_view name, const std::string& text, Bounds range) {
    see(name, std::uint64_t{text.size()}, range);
    bytes_ += text;
  }

  void finish(Section section, const auto&...) {
    sum_ += XXH3_64bits_withSeed(bytes_.data(), bytes_.size(), std::uint64_t(section));
    bytes_.clear();
  }

  std::uint64_t sum() const { return sum_; }

 private:
  std::string bytes_;
  std::uint64_t sum_ = 0;
};

}  // namespace

std::uint64_t digest(const WorldState& world) {
  Digester digester;
  digester.see("tick", world.tick, any_value);
  digester.finish(Section::Tick);
  walk_state(world, digester);
  return digester.sum();
}

}  // namespace reprise
