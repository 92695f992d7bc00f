// Reads the parts of a shared library that say what it does.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "platform/inspection/hazard.hpp"

namespace reprise {

/// The content of a 64-bit little-endian ELF file. It points into the file's bytes.
struct ElfFile {
  /// Machine code from the start of one function to the start of the next.
  struct Code {
    /// The function's symbol, which is empty if the file does not name it.
    std::string_view function;
    std::span<const std::uint8_t> bytes;
  };

  Processor processor = Processor::Other;
  /// The symbols that the file takes from other libraries.
  std::vector<std::string_view> imports;
  std::vector<Code> code;
  /// The sections that hold constants, such as string literals.
  std::vector<std::string_view> constants;
};

/// Throws Error if the bytes are not such a file, or any part that is read lies outside them.
ElfFile read_elf_file(std::span<const std::uint8_t> bytes);

/// Returns whether the bytes are such a file, and end before a part that loading would map.
bool is_cut_short_elf_file(std::span<const std::uint8_t> bytes);

}  // namespace reprise
