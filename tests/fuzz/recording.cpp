// A recording, which is verified, walked, replayed, converted and repaired. Its checksums are made
// to agree with its records, since they would otherwise stop nearly every mutation.
#include "reprise/replay/recording.hpp"

#include <algorithm>
#include <cstring>

#include "fuzz/harness.hpp"
#include "recording/log_reader.hpp"
#include "reprise/replay/conversion.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/recorder.hpp"
#include "reprise/replay/replay.hpp"
#include "reprise/replay/verify.hpp"
#include "support/fake_disk.hpp"

namespace reprise::fuzz {
namespace {

using namespace support;

void reseal(Bytes& file) {
  std::uint64_t checksum = 0;
  for (std::size_t at = log_magic.size(); at + log_frame_bytes <= file.size();) {
    LogFrame frame{0, protocol::RecordKind(file[at + 4]), protocol::Compression(file[at + 5])};
    std::memcpy(&frame.stored_bytes, &file[at], sizeof frame.stored_bytes);
    const auto rest = std::span(file).subspan(at + log_frame_bytes);
    const auto stored = rest.first(std::min<std::size_t>(frame.stored_bytes, rest.size()));
    frame.checksum = checksum = record_checksum(frame, stored, checksum);
    std::ranges::copy(encode_frame(frame), &file[at]);
    at += log_frame_bytes + stored.size();
  }
}

NamedRules counting_rules() {
  NamedRules counting = {.rules = [](RulesTick& tick) { ++tick.memory_as<std::uint8_t>(); }};
  counting.identity.name = "counting";
  return counting;
}

Bytes record_sample(std::uint64_t seed) {
  Sample sample(seed, 3);
  FakeDisk disk;
  Recorder recorder(
      disk, "sample.rpl", sample.world,
      {.keyframe_interval_ticks = 3, .metadata = {{"map", "yard"}}, .store_states = seed % 2 == 0});
  sample.world.set_observer(&recorder);
  const NamedRules counting = counting_rules();
  recorder.note_rules(sample.world.tick(), &counting.identity);
  recorder.set_metadata("round", "2");
  for (int tick = 0; tick < 5; ++tick) {
    if (tick > 0) {
      run_rules(sample.world, counting.rules);
      sample.world.step();
    }
    refusal_of([&] { sample.world.apply(sample.draw_batch()); });
  }
  sample.world.set_observer(nullptr);
  recorder.mark(sample.world.tick(), "goal", "1:0");
  recorder.finish(sample.world);
  return disk.content("sample.rpl");
}

Bytes inputs_form_of(const Bytes& file) {
  FakeDisk disk;
  write_inputs_form(Recording::open(memory_input(file)),
                    disk.open_output("inputs.rpl", WriteMode::Overwrite));
  return disk.content("inputs.rpl");
}

/// Stores the records from the first of this kind on as they are, where mutations can reach their
/// fields. Those before it keep their places, so from the index on, the file stays sound.
Bytes uncompressed_from(protocol::RecordKind first, const Bytes& file) {
  LogReader log(memory_input(file));
  Bytes plain;
  while (const auto record = log.next()) {
    if (plain.empty() && record->kind != first) continue;
    if (plain.empty()) plain.assign(file.data(), &file[record->place.offset()]);
    const LogFrameBytes frame = encode_frame({std::uint32_t(record->payload.size()), record->kind});
    plain.insert(plain.end(), frame.begin(), frame.end());
    plain.insert(plain.end(), record->payload.begin(), record->payload.end());
  }
  reseal(plain);
  return plain;
}

void walk(const Recording& recording) {
  RecordingCursor cursor(recording, recording.first_tick());
  do {
    for (const protocol::BodyState& body : cursor.bodies()) cursor.body_name(body.id());
    cursor.events();
  } while (cursor.next());
  recording.markers();
  recording.rules_spans();
  recording.metadata();
}

void convert(const Bytes& file) {
  const Recording recording = Recording::open(memory_input(file));
  FakeDisk disk;
  write_full_form(recording, {recording.first_tick(), recording.last_tick()},
                  disk.open_output("full.rpl", WriteMode::Overwrite),
                  {.rules = {counting_rules()}});
  inputs_form_of(file);
}

void repair(const Bytes& file) {
  FakeDisk disk;
  const Repair result = repair_recording(memory_input(file), [&](std::size_t part, std::uint64_t) {
    return disk.open_output(std::to_string(part), WriteMode::Overwrite);
  });
  for (std::size_t part = 0; part < result.parts.size(); ++part) {
    require(!Recording::scan(disk.open_input(std::to_string(part))).fault(), "a repair is whole");
  }
}

}  // namespace

std::vector<Bytes> seed_inputs() {
  std::vector<Bytes> seeds;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Bytes file = record_sample(seed);
    seeds.push_back(uncompressed_from(protocol::RecordKind::Index, file));
    require(verify_recording(memory_input(seeds.back())).outcome == Outcome::Matched,
            "resealing gives a sound file");
    seeds.push_back(uncompressed_from(protocol::RecordKind::Header, file));
    seeds.push_back(uncompressed_from(protocol::RecordKind::InputTicks, inputs_form_of(file)));
  }
  return seeds;
}

void try_input(std::span<const std::uint8_t> input) {
  Bytes file(input.begin(), input.end());
  reseal(file);
  bool matched = false;
  refusal_of([&] { matched = verify_recording(memory_input(file)).outcome == Outcome::Matched; });
  const auto error = refusal_of([&] {
    const Recording recording = Recording::open(memory_input(file));
    walk(recording);
    Replay(recording, recording.last_tick(), {.resimulate = true}).world().validate();
  });
  require(!matched || !error, "a recording that verifies can be read and replayed");
  refusal_of([&] { convert(file); });
  // Use the input as it was given, so that the repair has damage to find.
  refusal_of([&] { repair({input.begin(), input.end()}); });
}

}  // namespace reprise::fuzz
