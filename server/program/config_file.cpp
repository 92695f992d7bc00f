#include "program/config_file.hpp"

#include <algorithm>
#include <sstream>
#include <string_view>

#include "protocol/lower_case.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string config_name(std::string_view text) {
  if (text.starts_with("--")) text.remove_prefix(2);
  std::string name = in_lower_case(std::string(text));
  std::ranges::replace(name, '_', '-');
  return name;
}

/// `text` is all that follows the equals sign.
std::string config_value(std::string_view text, const std::string& place) {
  const std::string_view value = without_blanks(text);
  if (value.starts_with('"') || value.starts_with('\'')) {
    const std::size_t end = value.find(value.front(), 1);
    if (end == std::string_view::npos) {
      throw Error(ErrorCode::Malformed, place, "a quote is not closed");
    }
    const std::string_view rest = without_blanks(value.substr(end + 1));
    if (!rest.empty() && !rest.starts_with('#')) {
      throw Error(ErrorCode::Malformed, place, "only a comment may follow a quoted value");
    }
    return std::string(value.substr(1, end - 1));
  }
  return std::string(without_blanks(text.substr(0, std::min(text.find(" #"), text.find("\t#")))));
}

}  // namespace

std::vector<ConfigEntry> read_config_file(const std::filesystem::path& path) {
  std::istringstream lines(decode_text(read_file_as_string(path, limits::max_config_bytes)));
  std::vector<ConfigEntry> entries;
  std::string text;
  for (std::size_t number = 1; std::getline(lines, text); ++number) {
    const std::string_view line = without_blanks(text);
    if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;

    const std::string place = printable(path.string()) + ", line " + std::to_string(number);
    const std::size_t equals = std::min(line.find('='), line.size());
    ConfigEntry entry{config_name(without_blanks(line.substr(0, equals))),
                      equals < line.size() ? config_value(line.substr(equals + 1), place) : "",
                      place};
    if (entry.name.empty() || entry.value.empty() || entry.value.starts_with('=')) {
      throw Error(ErrorCode::Malformed, place, "expected NAME = VALUE, as in max-worlds = 100");
    }
    if (!is_utf8(entry.value) || entry.value.find('\0') != std::string::npos) {
      throw Error(ErrorCode::Malformed, place, "the value is not UTF-8 text");
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace reprise
