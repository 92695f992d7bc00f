// The checksum that the server's small JSON files carry in their last key.
#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// Adds the key `checksum` and a line's end to a JSON object that is on one line and has a key.
std::string seal(std::string json);
bool is_sealed(std::string_view text);
/// Corrects a sealed text in which one bit has flipped, and returns whether that was the case.
bool correct_sealed(std::string& text);

}  // namespace reprise
