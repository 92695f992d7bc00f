#include "storage/sealed_text.hpp"

#include "recording/bit_search.hpp"
#include "recording/log_format.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

std::string seal_for(std::string_view body) {
  return R"(,"checksum":")" + format_hash(record_checksum({}, bytes_of(body), 0)) + "\"}\n";
}

}  // namespace

std::string seal(std::string json) {
  json.pop_back();
  return json + seal_for(json);
}

bool is_sealed(std::string_view text) {
  static const std::size_t seal_bytes = seal_for("").size();
  return text.size() > seal_bytes &&
         text.ends_with(seal_for(text.substr(0, text.size() - seal_bytes)));
}

std::string as_first_saved(std::string_view bytes) {
  std::string text = decode_text(bytes);
  text.erase(0, text.find_first_not_of(" \t\n"));
  text.resize(text.find_last_not_of(" \t\n") + 1);
  return text + "\n";
}

std::optional<std::string> unseal(std::string text) {
  if (!is_sealed(text)) {
    std::string clean = as_first_saved(text);
    if (is_sealed(clean)) {
      text = std::move(clean);
    } else if (!correct_sealed(text)) {
      return std::nullopt;
    }
  }
  text.resize(text.size() - seal_for("").size());
  return text + "}";
}

bool correct_sealed(std::string& text) {
  std::uint64_t budget_bytes = ordinary_bit_search_bytes;
  return correct_flipped_bit({reinterpret_cast<std::uint8_t*>(text.data()), text.size()},
                             text.size(), budget_bytes, [&] { return is_sealed(text); });
}

}  // namespace reprise
