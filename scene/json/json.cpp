#include "reprise/json.hpp"

#include <cfenv>

#include "protocol/json_text.hpp"
#include "protocol/schema_types.hpp"
#include "reprise/limits.hpp"
#include "reprise/match.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/json.hpp"
#include "scene/json/json_commands.hpp"

namespace reprise {
namespace {

using detail::JsonToken;
using TokenType = JsonToken::Type;

/// The C library rounds a number that it reads as the host's mode says, which would change its
/// bits. It consults more of that mode than the core's arithmetic does.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  std::fenv_t saved_{};
};

enum class CommandsForm : std::uint8_t { Batch, Array, Command };

CommandsForm form_of(std::string_view text) {
  CommandsForm form = CommandsForm::Command;
  detail::JsonText(text.substr(0, limits::max_json_bytes)).scan([&](const JsonToken& token) {
    if (token.type == TokenType::BeginArray) form = CommandsForm::Array;
    if (token.type != TokenType::Key) return token.type == TokenType::BeginObject;
    for (const std::string_view key : {"commands", "source", "$schema"}) {
      if (detail::same_name(key, token.text)) form = CommandsForm::Batch;
    }
    return false;
  });
  return form;
}

/// Reads the text as if it stood in a batch, so that its lines and columns stay as they are.
Bytes read_batch(std::string_view text, CommandsForm form) {
  constexpr JsonToken before[] = {
      {TokenType::BeginObject}, {TokenType::Key, 0, "commands"}, {TokenType::BeginArray}};
  constexpr JsonToken after[] = {{TokenType::EndArray}, {TokenType::EndObject}};
  const DefaultFloatEnvironment environment;
  if (form == CommandsForm::Batch) return from_json<protocol::Batch>(text);
  const std::size_t own_brackets = form == CommandsForm::Array ? 1 : 0;
  return detail::from_json_between(detail::table_type<protocol::Batch>(), text, {},
                                   std::span(before).first(std::size(before) - own_brackets),
                                   std::span(after).subspan(own_brackets));
}

/// `field` is the error's, as far as the text spells it.
Error located_in(std::string_view text, std::string_view field, const Error& error) {
  return with_position(error, {}, locate_field(text, field));
}

}  // namespace

void with_json_commands(std::string_view text, const std::function<void(const Bytes&)>& apply) {
  const CommandsForm form = form_of(text);
  const Bytes batch = read_batch(text, form);
  try {
    apply(batch);
  } catch (const Error& error) {
    std::string_view field = error.field();
    if (!field.starts_with("commands[")) throw;
    if (form == CommandsForm::Array) field.remove_prefix(field.find('['));
    if (form == CommandsForm::Command) field.remove_prefix(field.find(']'));
    throw located_in(text, field, error);
  }
}

World world_from_json(std::string_view scene, WorldOptions options) {
  const DefaultFloatEnvironment environment;
  const Bytes bytes = from_json<protocol::Scene>(scene);
  const auto& table = *flatbuffers::GetSizePrefixedRoot<protocol::Scene>(bytes.data());
  try {
    if (flatbuffers::VectorLength(table.script()) > 0) {
      throw Error(ErrorCode::InvalidValue, "script",
                  "is not played by the library; apply its commands yourself");
    }
    return World::from_scene(table, std::move(options));
  } catch (const Error& error) {
    throw located_in(scene, error.field(), error);
  }
}

void apply_json(World& world, std::string_view commands) {
  with_json_commands(commands, [&](const Bytes& batch) {
    world.apply(*flatbuffers::GetSizePrefixedRoot<protocol::Batch>(batch.data()));
  });
}

void apply_json(Match& match, std::string_view commands) {
  with_json_commands(
      commands, [&](const Bytes& batch) { match.apply(std::span<const std::uint8_t>(batch)); });
}

std::string query_json(const World& world, std::string_view query) {
  const DefaultFloatEnvironment environment;
  const Bytes bytes = from_json<protocol::Query>(query);
  try {
    const flatbuffers::DetachedBuffer result =
        pack_frame(world.query(*flatbuffers::GetSizePrefixedRoot<protocol::Query>(bytes.data())));
    return to_json(*flatbuffers::GetSizePrefixedRoot<protocol::QueryResult>(result.data()));
  } catch (const Error& error) {
    throw located_in(query, error.field(), error);
  }
}

}  // namespace reprise
