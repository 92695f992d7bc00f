// Holds the manual to the schemas and to the loader.

#include <gmock/gmock.h>

#include <set>

#include "platform/scratch_folder.hpp"
#include "protocol/schema_types.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/table_type.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/script.hpp"

namespace reprise {
namespace {

std::string read_page(const std::string& name) {
  return decode_text(
      read_file_as_string(REPRISE_SOURCE_DIR "/docs/" + name, limits::max_json_bytes));
}

/// Every stretch of the text from just after `begin` to just before the next `end`.
std::vector<std::string> stretches(const std::string& text, const std::string& begin,
                                   const std::string& end) {
  std::vector<std::string> found;
  for (std::size_t at = 0; (at = text.find(begin, at)) != std::string::npos;) {
    at += begin.size();
    found.push_back(text.substr(at, text.find(end, at) - at));
  }
  return found;
}

std::string default_text(const detail::Field& field) {
  if (field.type.choices) {
    return "`" + quote_json(field.type.find_choice(field.default_bits)->name) + "`";
  }
  if (field.type.kind == detail::Kind::Bool) return field.default_bits ? "true" : "false";
  if (field.type.kind != detail::Kind::Real) return std::to_string(field.default_bits);
  return format_number(std::bit_cast<double>(field.default_bits));
}

/// A table has a section, where each key starts a row and the default comes next.
void find_gaps(const std::string& page, const detail::TableType& table,
               std::set<std::string>& gaps) {
  const std::string name = table.name.substr(table.name.rfind('.') + 1);
  const auto sections = stretches(page, "\n### " + name + "\n", "\n#");
  for (const detail::Key& key : table.keys) {
    const detail::Field& field = *key.field;
    const auto rows = stretches(sections.empty() ? "" : sections.front(),
                                "\n| `" + std::string(key.name) + "` | ", "\n");
    if (rows.size() != 1 ||
        (field.has_default() && !rows[0].starts_with(default_text(field) + " |"))) {
      gaps.insert(name + "." + std::string(key.name));
    }
    const detail::TableType* inner = key.member ? key.member->table : field.type.object;
    if (inner && !inner->is_tuple) find_gaps(page, *inner, gaps);
  }
}

std::set<std::string> gaps_in(const std::string& page) {
  std::set<std::string> gaps;
  find_gaps(page, detail::table_type<protocol::Scene>(), gaps);
  find_gaps(page, detail::table_type<protocol::Query>(), gaps);
  return gaps;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(ScenePage, EveryFieldIsDocumentedWithItsDefault) {
  EXPECT_THAT(gaps_in(read_page("reference.md")), testing::IsEmpty());
}

TEST(ScenePage, AMissingFieldOrAWrongDefaultIsNoticed) {
  const std::string page = read_page("reference.md");
  EXPECT_THAT(gaps_in(replaced(page, "`substeps` | 4", "`substeps` | 8")),
              testing::ElementsAre("Settings.substeps"));
  EXPECT_THAT(gaps_in(replaced(page, "| `impulse_per_area`", "")),
              testing::ElementsAre("Explode.impulse_per_area"));
}

TEST(ScenePage, EveryExampleRunsToItsEnd) {
  const std::string page = read_page("reference/scene-format.md") + read_page("guides/bodies.md") +
                           read_page("guides/geometry.md") + read_page("guides/joints.md") +
                           read_page("guides/ragdoll.md");
  const ScratchFolder folder;
  folder.write("ramp.obj", stretches(page, "```obj\n", "```").at(0));
  const auto examples = stretches(page, "```json\n", "```");
  ASSERT_FALSE(examples.empty());
  for (const std::string& example : examples) {
    SCOPED_TRACE(example);
    const Scene scene = Scene::from_file(folder.write("scene.json", example));
    World world = scene.make_world();
    Script script(scene);
    while (world.tick() < scene.table().ticks()) {
      script.apply(world);
      world.step();
    }
    EXPECT_NO_THROW(world.validate());
  }
}

TEST(ScenePage, TheErrorShownIsTheErrorGiven) {
  const std::string page = read_page("reference/scene-format.md");
  const std::string example =
      replaced(stretches(page, "```json\n", "```").at(0), "position", "positon");
  EXPECT_THAT([&] { Scene::from_file("scene.json", example); },
              testing::ThrowsMessage<Error>(stretches(page, "```text\n", "\n```").at(0)));
}

}  // namespace
}  // namespace reprise
