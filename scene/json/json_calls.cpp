// The calls of reprise/json.h.
#include "c_api/boundary.hpp"
#include "reprise/json.hpp"
#include "scene/json/json_commands.hpp"

using namespace reprise;
using namespace reprise::c_api;

namespace {

void apply_json_in_rules(RulesTick& rules, std::string_view text) {
  with_json_commands(text, [&](const Bytes& batch) {
    const auto* list = flatbuffers::GetSizePrefixedRoot<protocol::Batch>(batch.data())->commands();
    for (Index i = 0; i < size_of(list); ++i) {
      if (!rules.apply(*list->Get(i)))
        throw rules.refusal()->within("commands[" + std::to_string(i) + "]");
    }
  });
}

}  // namespace

reprise_status reprise_world_create_from_json(const char* scene, uint32_t threads,
                                              reprise_world** world) {
  return guarded([&] {
    required("world", world) = nullptr;
    const std::string_view text = &required("scene", scene);
    auto handle = std::make_unique<reprise_world>();
    handle->owned = std::make_unique<World>(world_from_json(text, options_with(threads)));
    *world = handle.release();
  });
}

reprise_status reprise_apply_json(reprise_world* world, const char* commands) {
  return guarded([&] {
    reprise_world& handle = required("world", world);
    const std::string_view text = &required("commands", commands);
    if (handle.rules != nullptr) {
      apply_json_in_rules(*handle.rules, text);
    } else if (handle.match != nullptr) {
      apply_json(*handle.match, text);
    } else {
      apply_json(handle.own(), text);
    }
  });
}

reprise_status reprise_query_json(reprise_world* world, const char* query, const char** result) {
  return guarded([&] {
    reprise_world& handle = required("world", world);
    required("result", result);
    const std::string text = query_json(handle.read(), &required("query", query));
    handle.given_bytes.assign(text.begin(), text.end());
    handle.given_bytes.push_back(0);
    *result = reinterpret_cast<const char*>(handle.given_bytes.data());
  });
}
