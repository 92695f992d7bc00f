// The error type, with the generated names of its codes.
#pragma once

#include "reprise/error_type.hpp"
#include "reprise/protocol/values_generated.h"
