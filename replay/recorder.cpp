#include "reprise/replay/recorder.hpp"

#include <cassert>
#include <exception>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include "log_writer.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/version.hpp"

namespace reprise {

class Recorder::Stream {
 public:
  Stream(std::unique_ptr<OutputFile> file, const World& world, const RecorderOptions& options)
      : log_(std::move(file)), keyframe_interval_ticks_(options.keyframe_interval_ticks) {
    // A table's -0.0 equals the default 0.0, and would otherwise be dropped.
    builder_.ForceDefaults(true);
    write_header(options.follows);
    write_keyframe(world);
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

  void add_batch(const World& world, std::span<const protocol::Command* const> commands,
                 protocol::BatchSource source) {
    std::vector<flatbuffers::Offset<protocol::Command>> copies;
    copies.reserve(commands.size());
    for (const protocol::Command* command : commands) {
      protocol::CommandT object;
      command->UnPackTo(&object);
      copies.push_back(protocol::Command::Pack(builder_, &object));
    }
    batches_.push_back(protocol::CreateBatch(builder_, builder_.CreateVector(copies), source));
    changed_since_keyframe_ = true;
    if (builder_.GetSize() >= limits::max_held_command_bytes) write_commands(world);
  }

  void write_tick(const World& world) {
    write(protocol::RecordKind::Tick,
          protocol::CreateTickRecord(builder_, world.tick(), world.hash(), take_batches()));
    changed_since_keyframe_ = true;
    const std::uint64_t ticks_since_keyframe = world.tick() - index_.keyframes.back().key();
    if (ticks_since_keyframe == keyframe_interval_ticks_) write_keyframe(world);
  }

  void write_ending(const World& world) {
    if (!batches_.empty()) write_commands(world);
    if (changed_since_keyframe_) write_keyframe(world);
    const protocol::RecordPlace index = log_.place();
    write(protocol::RecordKind::Index, protocol::RecordingIndex::Pack(builder_, &index_));
    write(protocol::RecordKind::End, protocol::CreateRecordingEnd(builder_, world.tick(), &index));
    log_.commit();
    finished_ = true;
  }

  protocol::RecordPlace place() const { return log_.place(); }

 private:
  using BatchOffset = flatbuffers::Offset<protocol::Batch>;

  template <class Table>
  void write(protocol::RecordKind kind, flatbuffers::Offset<Table> root) {
    builder_.FinishSizePrefixed(root);
    log_.append(kind, {builder_.GetBufferPointer(), builder_.GetSize()});
    builder_.Clear();
  }

  flatbuffers::Offset<flatbuffers::Vector<BatchOffset>> take_batches() {
    if (batches_.empty()) return {};
    const auto batches = builder_.CreateVector(batches_);
    batches_.clear();
    return batches;
  }

  void write_header(const std::optional<RecordingLink>& follows) {
    protocol::RecordingHeaderT header;
    header.format_version = format_version;
    header.protocol_version = protocol_version;
    header.simulation_revision = simulation_revision;
    header.precision = precision();
    header.product_version = product_version;
    if (follows) {
      header.follows = std::make_unique<protocol::PreviousRecordingT>();
      // A file's name can be any bytes, but a string in a record must be UTF-8.
      header.follows->name = is_utf8(follows->name) ? follows->name : printable(follows->name);
      header.follows->last_tick = follows->last_tick;
      header.follows->checksum = follows->checksum;
    }
    write(protocol::RecordKind::Header, protocol::RecordingHeader::Pack(builder_, &header));
  }

  void write_commands(const World& world) {
    write(protocol::RecordKind::Commands,
          protocol::CreateCommandsRecord(builder_, world.tick(), take_batches()));
  }

  void write_keyframe(const World& world) {
    for (const std::uint64_t content_hash : world.geometry_hashes()) {
      if (!stored_geometry_.insert(content_hash).second) continue;
      index_.geometry.emplace_back(content_hash, log_.place());
      log_.append(protocol::RecordKind::Geometry, world.geometry_data(content_hash));
    }
    index_.keyframes.emplace_back(world.tick(), log_.place());
    log_.append(protocol::RecordKind::Keyframe, world.snapshot_without_geometry());
    changed_since_keyframe_ = false;
  }

  LogWriter log_;
  std::uint64_t keyframe_interval_ticks_;
  /// Holds `batches_` until the record that takes them is written.
  flatbuffers::FlatBufferBuilder builder_;
  std::vector<BatchOffset> batches_;
  std::set<std::uint64_t> stored_geometry_;
  protocol::RecordingIndexT index_;
  bool changed_since_keyframe_ = false;
  bool finished_ = false;
  std::exception_ptr failure_;
};

Recorder::Recorder(const std::filesystem::path& path, const World& world,
                   const RecorderOptions& options)
    : name_(path.filename().string()) {
  std::unique_ptr<OutputFile> file =
      open_output(path, options.overwrite ? WriteMode::Overwrite : WriteMode::CreateNew);
  try {
    stream_ = std::make_unique<Stream>(std::move(file), world, options);
  } catch (...) {
    std::error_code ignored;
    if (is_regular_file(symlink_status(path, ignored))) remove(path, ignored);
    throw;
  }
}

Recorder::Recorder(std::unique_ptr<OutputFile> file, const World& world,
                   const RecorderOptions& options)
    : stream_(std::make_unique<Stream>(std::move(file), world, options)) {}

Recorder::~Recorder() = default;

void Recorder::on_commands(const World& world, std::span<const protocol::Command* const> commands,
                           protocol::BatchSource source) {
  stream_->guarded([&] { stream_->add_batch(world, commands, source); });
}

void Recorder::on_step(const World& world) {
  stream_->guarded([&] { stream_->write_tick(world); });
}

RecordingLink Recorder::finish(const World& world) {
  stream_->guarded([&] { stream_->write_ending(world); });
  return {name_, world.tick(), stream_->place().previous_checksum()};
}

std::uint64_t Recorder::bytes_written() const { return stream_->place().offset(); }

}  // namespace reprise
