// Rules that come with a reprise_rules_info.
#include "c_api/boundary.hpp"
#include "reprise/c_rules.hpp"
#include "reprise/limits.hpp"
#include "rollback/declared_rules.hpp"

using namespace reprise;
using namespace reprise::c_api;

namespace {

static_assert(REPRISE_FIELD_BOOL == int(FieldType::Bool) &&
              REPRISE_FIELD_F32 == int(FieldType::F32) &&
              REPRISE_FIELD_QUAT == int(FieldType::MAX));

std::string_view text_or_empty(const char* text) { return text != nullptr ? text : ""; }

std::span<const reprise_memory_field> fields_from_c(const reprise_rules_info& info) {
  if (info.size < sizeof info) refuse("size", "must be sizeof(reprise_rules_info)");
  check_count("field_count", info.field_count, 0, limits::max_memory_fields);
  if (info.field_count > 0) required("fields", info.fields);
  return {info.fields, info.field_count};
}

RulesInfo info_from_c(const reprise_rules_info& given) {
  const std::span<const reprise_memory_field> fields = fields_from_c(given);
  RulesInfo info{std::string(text_or_empty(given.name)), std::string(text_or_empty(given.version)),
                 given.max_input_bytes};
  for (const reprise_memory_field& field : fields) {
    const std::uint32_t type = within("fields", info.fields.size(), [&] {
      return check_count("type", field.type, 0, REPRISE_FIELD_QUAT);
    });
    info.fields.push_back({std::string(text_or_empty(field.name)), FieldType(type), field.offset,
                           field.count, field.stride});
  }
  return info;
}

bool is_same_field(const reprise_memory_field& given, const MemoryField& known) {
  return text_or_empty(given.name) == known.name && given.type == std::uint32_t(known.type) &&
         given.offset == known.offset && given.count == known.count && given.stride == known.stride;
}

/// The caller's struct may have changed at the same address, so its content is compared.
bool is_same_info(const reprise_rules_info& given, const RulesInfo& known) {
  return std::ranges::equal(fields_from_c(given), known.fields, is_same_field) &&
         text_or_empty(given.name) == known.name && text_or_empty(given.version) == known.version &&
         given.max_input_bytes == known.max_input_bytes;
}

}  // namespace

Rules reprise::rules_from_c(reprise_rules rules, const reprise_rules_info* info, void* user) {
  if (info == nullptr) return rules_from_c(rules, user);
  return within("info",
                [&] { return declare_rules(rules_from_c(rules, user), info_from_c(*info)); });
}

reprise_status reprise_run_rules_declared(reprise_world* world, reprise_rules rules,
                                          const reprise_rules_info* info, void* user) {
  return guarded([&] {
    World& own = required("world", world).own();
    if (info != nullptr) {
      within("info", [&] {
        if (!world->declaration || !is_same_info(*info, world->declaration->info))
          world->declaration = std::make_shared<const Declaration>(info_from_c(*info));
      });
      if (rules != nullptr) give_declaration(own, *world->declaration);
    }
    run_rules(own, rules_from_c(rules, user));
  });
}
