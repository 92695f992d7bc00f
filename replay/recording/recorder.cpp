#include "reprise/replay/recorder.hpp"

#include <fmt/format.h>

#include <cassert>
#include <exception>
#include <utility>
#include <vector>

#include "recording/annotations.hpp"
#include "recording/recording_outline.hpp"
#include "recording/recording_writer.hpp"
#include "recording/stored_states.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/recovery.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

void check_user_text(const char* field, std::string_view text, std::size_t max_bytes) {
  if (text.size() > max_bytes) {
    throw Error(
        ErrorCode::LimitExceeded, field,
        fmt::format("{} has {} bytes; the limit is {}", excerpt(text), text.size(), max_bytes));
  }
  if (!is_utf8(text)) throw Error(ErrorCode::InvalidValue, field, excerpt(text) + " is not UTF-8");
}

void check_user_name(const char* field, std::string_view name) {
  if (name.empty()) throw Error(ErrorCode::InvalidValue, field, "is empty");
  check_user_text(field, name, limits::max_name_bytes);
}

protocol::RecordingHeaderT header_for(const World& world, const RecorderOptions& options) {
  protocol::RecordingHeaderT header;
  header.format_version = format_version;
  header.protocol_version = protocol_version;
  header.simulation_revision = world.revision();
  header.precision = precision();
  header.product_version = product_version;
  header.stores_states = options.store_states;
  if (const std::optional<RecordingLink>& link = options.follows) {
    header.follows = std::make_unique<protocol::PreviousRecordingT>();
    // A file's name can be any bytes, but a string in a record must be UTF-8.
    header.follows->name = is_utf8(link->name) ? link->name : printable(link->name);
    header.follows->last_tick = link->last_tick;
    header.follows->checksum = link->checksum;
    header.follows->reason = link->reason;
  }
  std::size_t bytes = 0;
  for (const auto& [key, value] : options.metadata) {
    check_user_name("metadata.key", key);
    check_user_text("metadata.value", value, limits::max_metadata_bytes);
    bytes += key.size() + value.size();
    auto& entry = *header.metadata.emplace_back(std::make_unique<protocol::MetadataEntryT>());
    entry.key = key;
    entry.value = value;
  }
  if (bytes > limits::max_metadata_bytes) {
    throw Error(ErrorCode::LimitExceeded, "metadata",
                fmt::format("has {} bytes; the limit is {}", bytes, limits::max_metadata_bytes));
  }
  return header;
}

}  // namespace

void check_marker(std::uint64_t tick, std::string_view name, std::string_view text) {
  if (tick > limits::max_tick) throw Error(ErrorCode::InvalidValue, "marker.tick", "is too large");
  check_user_name("marker.name", name);
  check_user_text("marker.text", text, limits::max_marker_text_bytes);
}

class Recorder::Stream {
 public:
  Stream(RecordingWriter writer, std::uint64_t tick, const RecorderOptions& options)
      : writer_(std::move(writer)),
        keyframe_interval_ticks_(options.keyframe_interval_ticks),
        sync_interval_ticks_(options.sync_interval_ticks),
        tick_(tick) {
    // A table's -0.0 equals the default 0.0, and would otherwise be dropped.
    builder_.ForceDefaults(true);
  }

  void start(const World& world, bool store_states) {
    if (store_states) states_.emplace();
    write_keyframe(world);
    if (sync_interval_ticks_ > 0) sync();
  }

  /// Continues a recovered recording, which counts as synced because opening it for appending has
  /// synced it.
  void resume(const Recording& recording) {
    const RecordingOutline& outline = recording.outline();
    if (outline.header.stores_states) states_.emplace();
    const protocol::RecordPlace start = outline.index.keyframes.back().place();
    RecordingReader reader(LogReader(outline.file, start, outline.end_offset), outline.header);
    while (const std::optional<RecordingEntry> entry = reader.next()) {
      if (entry->kind == protocol::RecordKind::Commands) had_commands_ = true;
      if (entry->kind == protocol::RecordKind::Tick) had_commands_ = false;
      if (!states_) continue;
      if (entry->keyframe != nullptr) states_->reset(*entry->keyframe);
      if (entry->kind == protocol::RecordKind::Tick) {
        states_->add(*record_table<protocol::TickRecord>(*entry).states());
      }
    }
    synced_tick_ = tick_;
  }

  /// Nothing may follow a torn record, so the first failure is final.
  template <class Work>
  void guarded(const Work& work) {
    if (failure_) std::rethrow_exception(failure_);
    assert(!finished_);
    try {
      work();
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
  }

  void add_batch(std::span<const protocol::Command* const> commands, protocol::BatchSource source) {
    commands_.clear();
    for (const protocol::Command* command : commands) {
      protocol::CommandT object;
      command->UnPackTo(&object);
      commands_.push_back(protocol::Command::Pack(builder_, &object));
    }
    batches_.push_back(protocol::CreateBatch(builder_, builder_.CreateVector(commands_), source));
    had_commands_ = true;
    if (builder_.GetSize() >= limits::max_held_command_bytes) flush();
  }

  void write_tick(const World& world) {
    const auto batches = take_batches();
    flatbuffers::Offset<protocol::TickStates> states;
    if (states_) states = states_->advance_to(world, had_commands_, builder_);
    write(protocol::RecordKind::Tick,
          protocol::CreateTickRecord(builder_, world.tick(), world.hash(), batches, states));
    tick_ = world.tick();
    had_commands_ = false;
    if (is_due(writer_.last_keyframe_tick(), keyframe_interval_ticks_)) write_keyframe(world);
    if (is_due(synced_tick_.value_or(0), sync_interval_ticks_)) sync();
  }

  void write_marker(const protocol::MarkerT& marker) { writer_.add_marker(marker); }

  void flush() {
    if (batches_.empty()) return;
    write(protocol::RecordKind::Commands,
          protocol::CreateCommandsRecord(builder_, tick_, take_batches()));
  }

  void sync() {
    flush();
    writer_.sync();
    synced_tick_ = tick_;
  }

  void write_ending(const World& world) {
    flush();
    ending_ = {writer_.place(), writer_.index()};
    // A world with a history may be ahead of the ticks that it has confirmed.
    if (world.tick() == tick_ && (had_commands_ || writer_.last_keyframe_tick() != tick_)) {
      write_keyframe(world);
    }
    writer_.finish(tick_);
    synced_tick_ = tick_;
    finished_ = true;
  }

  void remove_ending(Disk& disk, const std::filesystem::path& path) {
    if (!ending_ && failure_) std::rethrow_exception(failure_);
    if (!ending_) return;
    LogWriter log(disk.open_append(path, ending_->place.offset()), ending_->place);
    writer_ = RecordingWriter(std::move(log), std::move(ending_->index));
    ending_.reset();
    finished_ = false;
    failure_ = nullptr;
  }

  protocol::RecordPlace place() const { return writer_.place(); }
  std::uint64_t tick() const { return tick_; }
  std::optional<std::uint64_t> synced_tick() const { return synced_tick_; }

 private:
  using BatchOffset = flatbuffers::Offset<protocol::Batch>;

  /// Where the records that `finish` writes begin, and the index without them.
  struct Ending {
    protocol::RecordPlace place;
    protocol::RecordingIndexT index;
  };

  bool is_due(std::uint64_t last_tick, std::uint64_t interval_ticks) const {
    return interval_ticks > 0 && tick_ - last_tick >= interval_ticks;
  }

  template <class Table>
  void write(protocol::RecordKind kind, flatbuffers::Offset<Table> root) {
    builder_.FinishSizePrefixed(root);
    writer_.add_changes(kind, {builder_.GetBufferPointer(), builder_.GetSize()});
    builder_.Clear();
  }

  flatbuffers::Offset<flatbuffers::Vector<BatchOffset>> take_batches() {
    if (batches_.empty()) return {};
    const auto batches = builder_.CreateVector(batches_);
    batches_.clear();
    return batches;
  }

  void write_keyframe(const World& world) {
    const Bytes keyframe = world.snapshot_without_geometry();
    writer_.add_keyframe(keyframe, had_commands_,
                         [&](std::uint64_t content) { return world.geometry_data(content); });
    if (states_) states_->reset(*protocol::GetSizePrefixedSnapshot(keyframe.data()));
  }

  RecordingWriter writer_;
  std::uint64_t keyframe_interval_ticks_;
  std::uint64_t sync_interval_ticks_;
  std::uint64_t tick_;
  std::optional<std::uint64_t> synced_tick_;
  /// Holds `batches_` until the record that takes them is written.
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<BatchOffset> batches_;
  std::vector<flatbuffers::Offset<protocol::Command>> commands_;
  std::optional<StoredStates> states_;
  /// Whether any commands have come since `tick_` was reached.
  bool had_commands_ = false;
  std::optional<Ending> ending_;
  bool finished_ = false;
  std::exception_ptr failure_;
};

Recorder::Recorder(const std::filesystem::path& path, const World& world,
                   const RecorderOptions& options)
    : Recorder(system_disk(), path, world, options) {}

Recorder::Recorder(Disk& disk, const std::filesystem::path& path, const World& world,
                   const RecorderOptions& options)
    : name_(path.filename().string()) {
  // The header is made before the file is touched, since the options may be refused.
  const protocol::RecordingHeaderT header = header_for(world, options);
  std::unique_ptr<OutputFile> file =
      disk.open_output(path, options.overwrite ? WriteMode::Overwrite : WriteMode::CreateNew);
  try {
    stream_ =
        std::make_unique<Stream>(RecordingWriter(std::move(file), header), world.tick(), options);
    stream_->start(world, options.store_states);
  } catch (...) {
    const std::exception_ptr cause = std::current_exception();
    stream_.reset();
    try {
      disk.remove(path);
    } catch (const Error&) {
      std::rethrow_exception(cause);
    }
    throw;
  }
}

Recorder::Recorder(std::unique_ptr<OutputFile> file, const World& world,
                   const RecorderOptions& options)
    : stream_(std::make_unique<Stream>(RecordingWriter(std::move(file), header_for(world, options)),
                                       world.tick(), options)) {
  stream_->start(world, options.store_states);
}

Recorder::Recorder(const Recovery& recovery, const RecorderOptions& options)
    : name_(recovery.path_.filename().string()) {
  const RecordingOutline& outline = recovery.recording().outline();
  LogWriter log(recovery.disk_->open_append(recovery.path_, outline.end_offset),
                outline.append_place);
  stream_ = std::make_unique<Stream>(RecordingWriter(std::move(log), outline.index),
                                     outline.last_tick, options);
  stream_->resume(recovery.recording());
}

Recorder::~Recorder() = default;

void Recorder::on_commands(const World&, std::span<const protocol::Command* const> commands,
                           protocol::BatchSource source) {
  stream_->guarded([&] { stream_->add_batch(commands, source); });
}

void Recorder::on_step(const World& world) {
  stream_->guarded([&] { stream_->write_tick(world); });
}

void Recorder::mark(std::uint64_t tick, std::string_view name, std::string_view text) {
  check_marker(tick, name, text);
  protocol::MarkerT marker;
  marker.tick = tick;
  marker.name = name;
  marker.text = text;
  copy_marker(marker);
}

void Recorder::note_rules(std::uint64_t tick, const protocol::RulesIdentityT* rules) {
  copy_marker(rules_marker(tick, rules));
}

void Recorder::set_metadata(std::string_view key, std::string_view value) {
  check_marker(tick(), key, value);
  protocol::MarkerT marker;
  marker.tick = tick();
  marker.kind = protocol::MarkerKind::Metadata;
  marker.name = key;
  marker.text = value;
  copy_marker(marker);
}

void Recorder::copy_marker(const protocol::MarkerT& marker) {
  stream_->guarded([&] { stream_->write_marker(marker); });
}

void Recorder::flush() {
  stream_->guarded([&] { stream_->flush(); });
}

void Recorder::sync() {
  stream_->guarded([&] { stream_->sync(); });
}

std::uint64_t Recorder::tick() const { return stream_->tick(); }

std::optional<std::uint64_t> Recorder::synced_tick() const { return stream_->synced_tick(); }

RecordingLink Recorder::finish(const World& world) {
  stream_->guarded([&] { stream_->write_ending(world); });
  return {name_, stream_->tick(), stream_->place().previous_checksum()};
}

void Recorder::reopen(Disk& disk, const std::filesystem::path& path) {
  stream_->remove_ending(disk, path);
}

std::uint64_t Recorder::bytes_written() const { return stream_->place().offset(); }

}  // namespace reprise
