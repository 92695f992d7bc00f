// Standard input, output and error.
#pragma once

#include <string>
#include <string_view>

namespace reprise {

inline constexpr const char* standard_input_name = "standard input";

/// Turns a closed pipe and a file size limit into write errors, and keeps files that are opened
/// later from taking the descriptor of a closed standard stream.
void prepare_standard_streams();

/// Reads standard input to its end. Throws Error if it holds more than `max_bytes`.
std::string read_standard_input(std::size_t max_bytes);
/// Writes to standard output, unbuffered. Throws Error unless every byte is written.
void write_standard_output(std::string_view text);
/// Writes to standard error, and ignores a failure.
void write_standard_error(std::string_view text) noexcept;
/// Writes to standard error without waiting for its reader. Returns whether all was written.
bool try_write_standard_error(std::string_view text);
bool standard_error_is_terminal();

}  // namespace reprise
