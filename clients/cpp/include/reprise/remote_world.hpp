#pragma once

#include <string>

#include "reprise/client.hpp"
#include "reprise/reprise.hpp"

namespace reprise {

/// A RemoteWorld gives a world on reprise-server the typed calls of a World. Each call is one round
/// trip, and throws Error if the server refuses it, so put a tick's commands in a Batch.
class RemoteWorld : public plain::CommandCalls<RemoteWorld, void>,
                    public plain::QueryCalls<RemoteWorld> {
 public:
  /// Names a world that the server has. The client must outlive this object.
  RemoteWorld(Client& client, std::string name) : client_(&client), name_(std::move(name)) {}
  /// Creates an empty world on the server. If `recording` gives a name, the world is recorded from
  /// its start.
  static RemoteWorld create(Client& client, std::string name, const plain::Settings& settings = {},
                            std::string_view recording = {});

  /// Returns the world's name, which the requests of a Client take.
  const std::string& name() const { return name_; }

  /// Applies the commands in order, all or none.
  void apply(const plain::Batch& batch);
  /// Applies the batch and then advances the world, in one round trip.
  void step(std::uint32_t ticks = 1, const plain::Batch& batch = {});
  /// Returns the events of all the ticks of the last call of `step`.
  plain::List<plain::Event> read_events() const { return events_; }

  /// Returns the present tick.
  std::uint64_t tick() const;
  /// Returns the world hash.
  std::uint64_t hash() const;
  /// Returns a body's pose. Throws Error if there is no such body.
  plain::Pose pose(Id id) const;
  /// Returns a body's pose and velocities, or nothing if there is no such body.
  std::optional<plain::BodyState> body_state(Id id) const;
  /// Returns the poses and velocities of all bodies, in ascending id order.
  plain::List<plain::BodyState> body_states() const;

  /// Applies a command that is given in the form of C, as `reprise_give` takes it.
  void give(std::uint32_t action, const void* command);
  /// Answers a query that is given in the form of C, as `World::ask` does.
  const reprise_query_result_t* ask(std::uint32_t kind, const void* query,
                                    plain::Scratch& scratch) const;

 private:
  Client* client_;
  std::string name_;
  plain::List<plain::Event> events_;
};

}  // namespace reprise
