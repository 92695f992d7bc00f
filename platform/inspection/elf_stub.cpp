#include "platform/inspection/elf_stub.hpp"

#include <elf.h>
#include <unistd.h>

#include <cstddef>
#include <cstring>
#include <string>

namespace reprise {
namespace {

/// The start of the file, which the dynamic entries and then their names follow. The whole file is
/// one segment at address 0, so offsets and addresses are the same.
struct StubStart {
  Elf64_Ehdr header;
  Elf64_Phdr whole;
  Elf64_Phdr dynamic;
  /// Without this segment, loading would make every stack executable.
  Elf64_Phdr stack;
  Elf64_Sym null_symbol;
  /// A hash table with one empty bucket, and one chain for the null symbol.
  Elf64_Word hash_table[4];
};

Elf64_Phdr stub_segment(Elf64_Word type, std::size_t start, std::size_t size, std::size_t align) {
  return {type, PF_R | PF_W, start, start, start, size, size, align};
}

}  // namespace

std::vector<std::uint8_t> make_elf_stub(std::span<const std::uint8_t> model,
                                        const ElfDependencies& dependencies) {
  std::string names(1, '\0');
  std::vector<Elf64_Dyn> entries = {{DT_STRTAB, {}},
                                    {DT_SYMTAB, {offsetof(StubStart, null_symbol)}},
                                    {DT_SYMENT, {sizeof(Elf64_Sym)}},
                                    {DT_HASH, {offsetof(StubStart, hash_table)}}};
  const auto add_name = [&](Elf64_Sxword tag, const std::string& name) {
    entries.push_back({tag, {names.size()}});
    names.append(name).push_back('\0');
  };
  for (const std::string& name : dependencies.needed) add_name(DT_NEEDED, name);
  add_name(dependencies.is_inherited ? DT_RPATH : DT_RUNPATH, dependencies.search_path);
  entries.push_back({DT_STRSZ, {names.size()}});
  entries.push_back({DT_NULL, {}});
  const std::size_t entries_bytes = entries.size() * sizeof(Elf64_Dyn);
  const std::size_t names_offset = sizeof(StubStart) + entries_bytes;
  entries.front().d_un.d_ptr = names_offset;

  std::vector<std::uint8_t> bytes(names_offset + names.size());
  StubStart start{
      .header = {},
      .whole = stub_segment(PT_LOAD, 0, bytes.size(), static_cast<std::size_t>(getpagesize())),
      .dynamic = stub_segment(PT_DYNAMIC, sizeof(StubStart), entries_bytes, alignof(Elf64_Dyn)),
      .stack = stub_segment(PT_GNU_STACK, 0, 0, 0),
      .null_symbol = {},
      .hash_table = {1, 1, 0, 0}};
  std::memcpy(&start.header, model.data(), sizeof start.header);
  start.header.e_entry = 0;
  start.header.e_phoff = offsetof(StubStart, whole);
  start.header.e_phnum = 3;
  start.header.e_shoff = 0;
  start.header.e_shnum = 0;
  start.header.e_shstrndx = SHN_UNDEF;
  std::memcpy(bytes.data(), &start, sizeof start);
  std::memcpy(bytes.data() + sizeof start, entries.data(), entries_bytes);
  std::memcpy(bytes.data() + names_offset, names.data(), names.size());
  return bytes;
}

}  // namespace reprise
