// Reads the parts of a shared library that say what it does.
#pragma once

#include <cstdint>
#include <span>
#include <string>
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

/// The libraries that a library needs, and where it has the loader look for them.
struct ElfDependencies {
  std::vector<std::string> needed;
  /// The folders, separated by colons.
  std::string search_path;
  /// Whether the path is a DT_RPATH, which also serves the needs of those libraries.
  bool is_inherited = false;
};

/// Returns no dependencies for a file whose sections cannot be read.
ElfDependencies read_elf_dependencies(std::span<const std::uint8_t> bytes);

/// Turns each STB_GNU_UNIQUE symbol into a weak one. g++ makes the static variables of inline
/// functions and templates unique, and the loader then shares them among all the libraries of a
/// process, even between two versions of one. A file whose sections cannot be read stays as it is.
void weaken_unique_symbols(std::span<std::uint8_t> bytes);

}  // namespace reprise
