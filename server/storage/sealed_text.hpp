// The checksum that the server's small JSON files carry in their last key.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reprise {

/// Adds the key `checksum` and a line's end to a JSON object that is on one line and has a key.
std::string seal(std::string json);
bool is_sealed(std::string_view text);
/// Undoes what an editor does to a file of one line that it only saves.
std::string as_first_saved(std::string_view bytes);
/// Returns the JSON that was sealed, even if an editor has saved the text or one bit has flipped.
/// Returns nothing after any other change.
std::optional<std::string> unseal(std::string text);
/// Corrects a sealed text in which one bit has flipped, and returns whether that was the case.
bool correct_sealed(std::string& text);

}  // namespace reprise
