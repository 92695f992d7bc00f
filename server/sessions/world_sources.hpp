// The worlds that requests describe, held to the server's limits. An Error's field is given from
// inside the operation.
#pragma once

#include <memory>

#include "sessions/host.hpp"

namespace reprise {

struct NewWorld {
  World world;
  /// A scene with only the script, if there is one.
  std::unique_ptr<protocol::SceneT> script;
};

/// A setting that allows more than the server does is lowered. A snapshot with one is refused,
/// since that would change its state.
NewWorld make_world(const protocol::CreateWorld& request, const Host& host);
World make_world(const protocol::LoadSnapshot& request, const Host& host);

}  // namespace reprise
