// This header holds reprise::World, with the types of the schemas that its calls take and return.
#pragma once

#include "reprise/error.hpp"
#include "reprise/protocol/scene_generated.h"
#include "reprise/protocol/snapshot_generated.h"
#include "reprise/world_declaration.hpp"
