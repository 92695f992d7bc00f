#include "tool/remote/remote.hpp"

#include <charconv>
#include <utility>

#include "platform/process.hpp"
#include "platform/token.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file.hpp"
#include "tool/shared/console.hpp"

namespace reprise::cli {
namespace {

/// How soon Ctrl-C is noticed.
constexpr std::chrono::milliseconds signal_check_time{50};
constexpr std::uint32_t step_progress_ms = 200;

/// The schemas hold hashes as numbers, which most JSON readers would round. A key with its quotes
/// and colon cannot stand inside a string, where quotes are escaped.
std::string with_hex_hashes(std::string_view json) {
  const auto ends_with_hash_key = [](std::string_view text) {
    return text.ends_with("hash\": ") || text.ends_with("digest\": ") ||
           text.ends_with("\"tick_hashes\": [");
  };
  std::string out;
  bool in_hashes = false;
  const char* const end = json.data() + json.size();
  for (const char* next = json.data(); next != end;) {
    const bool is_digit = *next >= '0' && *next <= '9';
    if (is_digit && (in_hashes || ends_with_hash_key(out))) {
      in_hashes = in_hashes || out.back() == '[';
      std::uint64_t hash = 0;
      next = std::from_chars(next, end, hash).ptr;
      out += '"' + format_hash(hash) + '"';
    } else {
      in_hashes = in_hashes && *next != ']';
      out += *next++;
    }
  }
  return out;
}

template <class Object>
std::string object_json(const Object& object) {
  const flatbuffers::DetachedBuffer frame = pack_frame(object);
  return to_json(*flatbuffers::GetSizePrefixedRoot<typename Object::TableType>(frame.data()));
}

/// Returns the reply's outcome as one JSON member, such as `"update": {...}`.
std::string outcome_json(const protocol::ReplyT& reply) {
  const std::string json = object_json(reply);
  const std::size_t after_id = json.find(", ") + 2;
  return with_hex_hashes(std::string_view(json).substr(after_id, json.size() - after_id - 1));
}

Client connect_to_server(const RemoteRequest& invocation) {
  const std::string_view variable = environment_variable("REPRISE_SERVER");
  const std::string_view fallback = variable.empty() ? default_address : variable;
  ClientOptions options = invocation.client;
  options.token = read_token(invocation.token_file).value_or("");
  return Client(invocation.server.empty() ? fallback : invocation.server, options);
}

/// A step may take any time, so it shows progress instead of timing out. A signal cancels it.
protocol::ReplyT await_step(Client& client, protocol::RequestT request) {
  protocol::StepT& step = *request.operation.AsStep();
  if (step.progress_ms == 0) step.progress_ms = step_progress_ms;
  const double ticks = step.ticks;
  Progress progress(request.world);
  catch_stop_signals();
  const auto pending = client.send(std::move(request));
  bool is_cancelled = false;
  while (true) {
    if (auto reply = client.try_receive(pending)) return std::move(*reply);
    if (stop_requested() && !std::exchange(is_cancelled, true)) client.cancel(pending.id);
    const std::optional<protocol::ReplyT> push = client.poll(signal_check_time);
    if (const protocol::ProgressT* reached = push ? push->outcome.AsProgress() : nullptr) {
      progress.update(reached->tick,
                      1 - static_cast<double>(reached->last_tick - reached->tick) / ticks);
    }
  }
}

void print_pushes(Client& client, std::optional<std::uint64_t> updates_left) {
  while (updates_left != 0) {
    const std::optional<protocol::ReplyT> push = client.poll(std::chrono::milliseconds::max());
    if (!push) continue;
    print("{" + outcome_json(*push) + "}\n");
    const protocol::NoticeT* notice = push->outcome.AsNotice();
    if (notice && notice->kind == protocol::NoticeKind::Ended) return;
    if (updates_left && (push->outcome.AsUpdate() || push->outcome.AsMatchEnded())) --*updates_left;
  }
}

void download_to_file(Client& client, const std::string& name, const std::filesystem::path& path) {
  std::unique_ptr<OutputFile> file;
  protocol::RecordingPartT summary;
  client.download_recording(name, [&](const protocol::RecordingPartT& part) {
    if (!file) {
      file = open_output(path, WriteMode::Replace);
      summary.size_bytes = part.size_bytes;
      summary.running = part.running;
    }
    file->write(part.bytes);
  });
  file->commit();
  print(object_json(summary) + "\n");
}

}  // namespace

ExitStatus remote(RemoteRequest invocation) {
  protocol::CreateWorldT* create = invocation.request.operation.AsCreateWorld();
  if (create != nullptr && invocation.revision) set_world_revision(*invocation.revision, *create);
  Client client = connect_to_server(invocation);
  const protocol::ReadRecordingT* read = invocation.request.operation.AsReadRecording();
  if (read != nullptr && !invocation.output_file.empty()) {
    download_to_file(client, read->name, invocation.output_file);
    return ExitStatus::Done;
  }
  const protocol::Operation operation = invocation.request.operation.type;
  protocol::ReplyT reply;
  try {
    reply = operation == protocol::Operation::Step
                ? await_step(client, std::move(invocation.request))
                : client.receive(client.send(std::move(invocation.request)));
  } catch (const IncompleteStep& stopped) {
    print(with_hex_hashes(object_json(stopped.partial())) + "\n");
    throw;
  } catch (const Error& error) {
    throw invocation.explain(error);
  }

  if (operation == protocol::Operation::Subscribe ||
      operation == protocol::Operation::SubscribeResults) {
    print_pushes(client, invocation.updates);
    return ExitStatus::Done;
  }
  if (auto* saved = reply.outcome.AsSavedSnapshot(); saved && !invocation.output_file.empty()) {
    replace_file(invocation.output_file, std::exchange(saved->bytes, {}));
  }
  const std::string json = outcome_json(reply);
  print(json.substr(json.find('{')) + "\n");
  return ExitStatus::Done;
}

}  // namespace reprise::cli
