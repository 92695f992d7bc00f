#include "c_api/boundary.hpp"

#include "reprise/limits.hpp"
#include "reprise/version.hpp"

namespace reprise::c_api {
namespace {

static_assert(REPRISE_INTERNAL == 1 + int(ErrorCode::Internal) &&
              REPRISE_DAMAGED == 1 + int(ErrorCode::Damaged));
static_assert(REPRISE_CHARACTER_CRUSH == int(protocol::EventKind::MAX) &&
              REPRISE_UNKNOWN == int(protocol::EventStatus::MAX) &&
              REPRISE_DYNAMIC == int(protocol::BodyType::MAX));

/// Of fixed size, so that running out of memory can be reported too.
thread_local char last_error[1024];

void keep_error(const char* message) {
  const std::size_t length = std::min(std::strlen(message), sizeof last_error - 1);
  std::copy_n(message, length, last_error);
  last_error[length] = 0;
}

}  // namespace

reprise_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    keep_error(error.what());
    return 1 + reprise_status(error.code());
  } catch (const std::exception& error) {
    keep_error(error.what());
  } catch (...) {
    keep_error("an exception of an unknown type");
  }
  return REPRISE_INTERNAL;
}

reprise_event to_c(const protocol::EventT& event) {
  return {event.tick,
          std::uint32_t(event.kind),
          event.triangle,
          event.body_a,
          event.body_b,
          event.shape_a,
          event.shape_b,
          event.joint,
          event.code,
          event.subject,
          to_c(event.point),
          to_c(event.normal),
          event.speed,
          0,
          0};
}

WorldOptions options_with(std::uint32_t threads) {
  check_count("threads", threads, 1, limits::max_threads);
  return {threads > 1 ? std::make_shared<ThreadPool>(threads) : nullptr};
}

}  // namespace reprise::c_api

const reprise::World& reprise_world::read() const {
  if (present != nullptr) return present->read().at(tick);
  return owned ? *owned : *borrowed;
}

reprise::World& reprise_world::own() {
  if (owned) return *owned;
  reprise::refuse("world",
                  rules != nullptr ? "rules may only read the world and give commands"
                                   : "this handle only reads",
                  reprise::ErrorCode::InUse);
}

const char* reprise_last_error() { return reprise::c_api::last_error; }

const char* reprise_version() { return reprise::product_version.data(); }
