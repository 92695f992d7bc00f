#pragma once

#include <memory>

#include "recording/annotations.hpp"

namespace reprise {

/// Does the work of `write_inputs_form`, with these annotations in place of the recording's own.
void write_annotated_inputs(const Recording& recording, const Annotations& annotations,
                            std::unique_ptr<OutputFile> output);

}  // namespace reprise
