#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "reprise/replay/copying.hpp"

namespace reprise {

/// A function that looks for a geometry outside the file that is being repaired.
using SpareGeometry = std::function<std::optional<Bytes>(std::uint64_t content_hash)>;

/// Does the work of `repair_recording`. `spare_geometry` may be empty.
Repair copy_sound_parts(const std::shared_ptr<const InputFile>& file, const PartOutput& open_part,
                        const SpareGeometry& spare_geometry);

}  // namespace reprise
