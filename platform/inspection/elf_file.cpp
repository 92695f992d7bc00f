#include "platform/inspection/elf_file.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "reprise/error.hpp"

namespace reprise {
namespace {

using ElfBytes = std::span<const std::uint8_t>;

/// A longer symbol is cut here, so that names without an end cannot make reading take long.
constexpr std::size_t max_symbol_bytes = 512;

[[noreturn]] void refuse_elf(const char* cause) { throw Error(ErrorCode::Malformed, "", cause); }

bool holds_range(ElfBytes bytes, std::uint64_t offset, std::uint64_t size) {
  return offset <= bytes.size() && size <= bytes.size() - offset;
}

ElfBytes elf_range(ElfBytes bytes, std::uint64_t offset, std::uint64_t size) {
  if (!holds_range(bytes, offset, size)) refuse_elf("a part of it lies outside the file");
  return bytes.subspan(offset, size);
}

/// The records are copied, since a file need not align them.
template <class Record>
std::vector<Record> elf_records(ElfBytes bytes, std::uint64_t offset, std::uint64_t count) {
  const ElfBytes table = elf_range(bytes, offset, count * sizeof(Record));
  std::vector<Record> records(count);
  if (count > 0) std::memcpy(records.data(), table.data(), table.size());
  return records;
}

std::optional<Elf64_Ehdr> elf_header(ElfBytes bytes) {
  if (bytes.size() < sizeof(Elf64_Ehdr) || std::memcmp(bytes.data(), ELFMAG, SELFMAG) != 0 ||
      bytes[EI_CLASS] != ELFCLASS64 || bytes[EI_DATA] != ELFDATA2LSB) {
    return std::nullopt;
  }
  return elf_records<Elf64_Ehdr>(bytes, 0, 1)[0];
}

std::string_view as_characters(ElfBytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Adds a symbol table's imports to `file`, and its functions to `functions` by their addresses.
void read_symbols(ElfBytes bytes, const Elf64_Shdr& table, const Elf64_Shdr& strings, ElfFile& file,
                  std::map<std::uint64_t, std::string_view>& functions) {
  const std::string_view names =
      as_characters(elf_range(bytes, strings.sh_offset, strings.sh_size));
  for (const Elf64_Sym& symbol :
       elf_records<Elf64_Sym>(bytes, table.sh_offset, table.sh_size / sizeof(Elf64_Sym))) {
    if (symbol.st_name >= names.size()) refuse_elf("a symbol's name lies outside its table");
    std::string_view name = names.substr(symbol.st_name, max_symbol_bytes);
    name = name.substr(0, name.find('\0'));
    if (symbol.st_shndx == SHN_UNDEF) {
      if (table.sh_type == SHT_DYNSYM) file.imports.push_back(name);
    } else if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC) {
      // What follows a function may be one that has been stripped of its name.
      functions[symbol.st_value] = name;
      functions.try_emplace(symbol.st_value + symbol.st_size);
    }
  }
}

void split_code(ElfBytes code, std::uint64_t address,
                const std::map<std::uint64_t, std::string_view>& functions, ElfFile& file) {
  std::string_view name;
  std::size_t start = 0;
  for (auto next = functions.lower_bound(address);
       next != functions.end() && next->first - address < code.size(); ++next) {
    const std::size_t end = next->first - address;
    file.code.push_back({name, code.subspan(start, end - start)});
    name = next->second;
    start = end;
  }
  file.code.push_back({name, code.subspan(start)});
}

/// The content of a section, and of the section that holds its names.
struct ElfTable {
  ElfBytes entries;
  ElfBytes names;
};

/// Returns the first section of a type, which is empty if there is none that can be read.
ElfTable find_elf_table(ElfBytes bytes, Elf64_Word type) try {
  const std::optional<Elf64_Ehdr> header = elf_header(bytes);
  if (!header) return {};
  const auto sections = elf_records<Elf64_Shdr>(bytes, header->e_shoff, header->e_shnum);
  const auto table = std::ranges::find(sections, type, &Elf64_Shdr::sh_type);
  if (table == sections.end() || table->sh_link >= sections.size()) return {};
  const Elf64_Shdr& names = sections[table->sh_link];
  return {elf_range(bytes, table->sh_offset, table->sh_size),
          elf_range(bytes, names.sh_offset, names.sh_size)};
} catch (const Error&) {
  return {};
}

template <class Record>
std::vector<Record> elf_entries(const ElfTable& table) {
  return elf_records<Record>(table.entries, 0, table.entries.size() / sizeof(Record));
}

}  // namespace

ElfFile read_elf_file(std::span<const std::uint8_t> bytes) {
  const std::optional<Elf64_Ehdr> header = elf_header(bytes);
  if (!header) refuse_elf("it is not a 64-bit little-endian ELF file");
  const auto sections = elf_records<Elf64_Shdr>(bytes, header->e_shoff, header->e_shnum);
  if (std::ranges::count(sections, SHT_DYNSYM, &Elf64_Shdr::sh_type) == 0) {
    refuse_elf("it has no section of dynamic symbols");
  }

  ElfFile file;
  if (header->e_machine == EM_X86_64) file.processor = Processor::X64;
  if (header->e_machine == EM_AARCH64) file.processor = Processor::Arm64;
  std::map<std::uint64_t, std::string_view> functions;
  std::uint64_t total_bytes = 0;
  for (const Elf64_Shdr& section : sections) {
    const bool has_symbols = section.sh_type == SHT_DYNSYM || section.sh_type == SHT_SYMTAB;
    if (!has_symbols && section.sh_type != SHT_PROGBITS) continue;
    // This keeps the work in proportion to the file's size.
    total_bytes += elf_range(bytes, section.sh_offset, section.sh_size).size();
    if (total_bytes > bytes.size()) refuse_elf("its sections overlap");
    if (!has_symbols) continue;
    if (section.sh_link >= sections.size()) refuse_elf("a table of symbols has no names");
    read_symbols(bytes, section, sections[section.sh_link], file, functions);
  }
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_PROGBITS || (section.sh_flags & SHF_ALLOC) == 0) continue;
    const ElfBytes content = elf_range(bytes, section.sh_offset, section.sh_size);
    if ((section.sh_flags & SHF_EXECINSTR) != 0) {
      split_code(content, section.sh_addr, functions, file);
    } else {
      file.constants.push_back(as_characters(content));
    }
  }
  return file;
}

bool is_cut_short_elf_file(std::span<const std::uint8_t> bytes) {
  const std::optional<Elf64_Ehdr> header = elf_header(bytes);
  if (!header) return false;
  if (!holds_range(bytes, header->e_phoff, header->e_phnum * sizeof(Elf64_Phdr))) return true;
  return std::ranges::any_of(elf_records<Elf64_Phdr>(bytes, header->e_phoff, header->e_phnum),
                             [&](const Elf64_Phdr& segment) {
                               return segment.p_type == PT_LOAD &&
                                      !holds_range(bytes, segment.p_offset, segment.p_filesz);
                             });
}

ElfDependencies read_elf_dependencies(std::span<const std::uint8_t> bytes) {
  const ElfTable table = find_elf_table(bytes, SHT_DYNAMIC);
  ElfDependencies dependencies;
  std::size_t total_bytes = 0;
  for (const Elf64_Dyn& entry : elf_entries<Elf64_Dyn>(table)) {
    if (entry.d_tag == DT_NULL || total_bytes > bytes.size()) break;
    const bool is_path =
        entry.d_tag == DT_RUNPATH || (entry.d_tag == DT_RPATH && dependencies.search_path.empty());
    if ((!is_path && entry.d_tag != DT_NEEDED) || entry.d_un.d_val >= table.names.size()) continue;
    std::string_view text = as_characters(table.names).substr(entry.d_un.d_val);
    text = text.substr(0, text.find('\0'));
    total_bytes += text.size();
    if (is_path) {
      dependencies.search_path = text;
      dependencies.is_inherited = entry.d_tag == DT_RPATH;
    } else {
      dependencies.needed.emplace_back(text);
    }
  }
  return dependencies;
}

void weaken_unique_symbols(std::span<std::uint8_t> bytes) {
  const ElfTable table = find_elf_table(bytes, SHT_DYNSYM);
  std::vector<Elf64_Sym> symbols = elf_entries<Elf64_Sym>(table);
  if (symbols.empty()) return;
  for (Elf64_Sym& symbol : symbols) {
    if (ELF64_ST_BIND(symbol.st_info) == STB_GNU_UNIQUE)
      symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
  }
  std::memcpy(bytes.data() + (table.entries.data() - bytes.data()), symbols.data(),
              symbols.size() * sizeof(Elf64_Sym));
}

}  // namespace reprise
