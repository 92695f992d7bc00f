// Holds docs/scene-format.md to the schemas and to the loader.

#include <gmock/gmock.h>

#include "protocol/schema_types.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/table_type.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/script.hpp"
#include "scene_folder.hpp"

namespace reprise {
namespace {

std::string read_scene_page() {
  return decode_text(
      read_file_as_string(REPRISE_SOURCE_DIR "/docs/scene-format.md", limits::max_json_bytes));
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

/// A table has a section, headed with its name, where each key starts a row and the default comes
/// next. Or else its keys all stand in the row of the key that holds it.
void find_gaps(const std::string& page, const detail::TableType& table,
               const std::string& holder_row, std::vector<std::string>& gaps) {
  const std::string name = table.name.substr(table.name.rfind('.') + 1);
  const auto sections = stretches(page, "(`" + name + "`)\n", "\n## ");
  for (const detail::Key& key : table.keys) {
    const std::string quoted = "`" + std::string(key.name) + "`";
    const detail::Field& field = *key.field;
    std::string row = holder_row;
    bool documented = row.find(quoted) != std::string::npos;
    if (!sections.empty()) {
      const auto rows = stretches(sections.front(), "\n| " + quoted + " | ", "\n");
      documented = rows.size() == 1;
      row = documented ? rows.front() : "";
      if (field.type.is_scalar() && !field.is_vector && !field.optional) {
        documented = row.starts_with(default_text(field) + " |") ||
                     (field.default_bits == 0 && row.starts_with("required |"));
      }
    }
    if (!documented) gaps.push_back(name + "." + std::string(key.name));
    const detail::TableType* inner = key.member ? key.member->table : field.type.object;
    if (inner && !inner->is_tuple) find_gaps(page, *inner, row, gaps);
  }
}

std::vector<std::string> gaps_in(const std::string& page) {
  std::vector<std::string> gaps;
  find_gaps(page, detail::table_type<protocol::Scene>(), "", gaps);
  return gaps;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(ScenePage, EveryFieldIsDocumentedWithItsDefault) {
  EXPECT_THAT(gaps_in(read_scene_page()), testing::IsEmpty());
}

TEST(ScenePage, AMissingFieldOrAWrongDefaultIsNoticed) {
  const std::string page = read_scene_page();
  EXPECT_THAT(gaps_in(replaced(page, "`substeps` | 4", "`substeps` | 8")),
              testing::ElementsAre("Settings.substeps"));
  EXPECT_THAT(gaps_in(replaced(page, "`torque`", "")), testing::ElementsAre("ApplyTorque.torque"));
}

TEST(ScenePage, EveryExampleRunsToItsEnd) {
  const std::string page = read_scene_page();
  const SceneFolder folder;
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
  const std::string page = read_scene_page();
  const std::string example =
      replaced(stretches(page, "```json\n", "```").at(0), "position", "positon");
  EXPECT_THAT([&] { Scene::from_file("scene.json", example); },
              testing::ThrowsMessage<Error>(stretches(page, "```text\n", "\n```").at(0)));
}

}  // namespace
}  // namespace reprise
