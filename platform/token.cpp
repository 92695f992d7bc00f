#include "platform/token.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

std::string checked_token(std::string text, const std::string& source) {
  constexpr const char* blanks = " \t\r\n";
  text.erase(0, text.find_first_not_of(blanks));
  text.erase(text.find_last_not_of(blanks) + 1);
  if (!std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) {
    throw Error(ErrorCode::InvalidValue, source,
                "a token is one word of ASCII letters, digits and punctuation");
  }
  if (text.size() < limits::min_token_bytes || text.size() > limits::max_token_bytes) {
    throw Error(ErrorCode::InvalidValue, source,
                "a token has " + std::to_string(limits::min_token_bytes) + " to " +
                    std::to_string(limits::max_token_bytes) +
                    " characters; `openssl rand -hex 32` makes one");
  }
  return text;
}

}  // namespace

std::string read_secret_file(const std::filesystem::path& file) {
  const auto read = is_fifo(status_of(file)) ? read_pipe : read_file_as_string;
  return decode_text(read(file, limits::max_config_bytes));
}

std::optional<std::string> read_token(const std::filesystem::path& file) {
  if (!file.empty()) return checked_token(read_secret_file(file), printable(file.string()));
  const std::string variable(environment_variable("REPRISE_TOKEN"));
  if (variable.empty()) return std::nullopt;
  return checked_token(variable, "REPRISE_TOKEN");
}

void refuse_token_argument(std::span<const char* const> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument != "--token" && !argument.starts_with("--token=")) continue;
    throw Error(ErrorCode::InvalidValue, "--token",
                "other users can read a command line: give --token-file, or REPRISE_TOKEN");
  }
}

bool matches_token(std::string_view given, std::string_view token) {
  // Being volatile keeps the compiler from leaving the loop at the first difference.
  volatile std::size_t difference = given.size() ^ token.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference = difference | static_cast<unsigned char>(given[i] ^ token[i % token.size()]);
  }
  return difference == 0;
}

std::string random_secret() {
  std::random_device source("/dev/urandom");
  std::uniform_int_distribution<std::uint64_t> bits;
  return fmt::format("{:016x}{:016x}", bits(source), bits(source));
}

}  // namespace reprise
