#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "sessions/call.hpp"

namespace reprise {

class Host;
struct WorldActor;

/// Serves the requests with which other servers send this one their matches. Departure describes
/// the whole move. Any thread may call it.
class MoveOffers {
 public:
  explicit MoveOffers(Host& host) : host_(host) {}

  /// Answers a request that has the attribute `between_servers`, now or later, or throws Error.
  void serve(const std::shared_ptr<Call>& call);

 private:
  /// A match that has been accepted, and that has no world here yet.
  struct Offer;

  void accept(const Call& call, const protocol::MoveIdT& move);
  /// Serves a CopyRecording or a PrepareMove. A failure ends the offer.
  void continue_offer(const protocol::Request& request, const protocol::MoveIdT& move);
  void copy(const protocol::CopyRecording& request, Offer& offer);
  void prepare(const protocol::PrepareMove& request, Offer& offer);
  std::shared_ptr<WorldActor> make_world(const protocol::PrepareMove& request, Offer& offer);
  void take_recordings(WorldActor& world, const protocol::PreviousRecording& follows, Offer& offer);
  /// `world` is the one that has the match's name, if there is one, and this runs on its strand.
  void settle(const Call& call, const protocol::MoveIdT& move, WorldActor* world);

  /// Returns the offer of this very move. Throws Error if there is none.
  std::shared_ptr<Offer> find(const protocol::MoveIdT& move);
  /// Forgets an offer of the move's match that has no later number, once no request is using it.
  void forget(const protocol::MoveIdT& move, std::uint64_t last_number);
  void remove_copy(const std::filesystem::path& path);
  void forget_when_idle(const std::shared_ptr<Offer>& offer);

  Host& host_;
  /// It may be taken while an offer's own is held, but not the other way round.
  std::mutex mutex_;
  /// The offers by the names of their worlds.
  std::map<std::string, std::shared_ptr<Offer>> offers_;
};

}  // namespace reprise
