// This header is all that a library of rules in C++ needs. It links nothing of Reprise.
#pragma once

#include "reprise/plain/declaration.hpp"
#include "reprise/plain/inputs.hpp"
#include "reprise/plain/math.hpp"
#include "reprise/plain/shapes.hpp"
#include "reprise/plain/tick.hpp"

namespace reprise {

using namespace plain;

}  // namespace reprise
