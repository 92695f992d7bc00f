#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "platform/inspection/elf_file.hpp"

namespace reprise {

/// Returns a shared library that has these dependencies and nothing else. It is for the same
/// processor as `model`, which must be a 64-bit ELF file.
std::vector<std::uint8_t> make_elf_stub(std::span<const std::uint8_t> model,
                                        const ElfDependencies& dependencies);

}  // namespace reprise
