#include "sessions/admissions.hpp"

#include <algorithm>
#include <string>

namespace reprise {

Error pass_has_ended() {
  return {ErrorCode::Denied, "", "the pass has been revoked or has expired"};
}

Error Admissions::server_is_full() const {
  return {ErrorCode::LimitExceeded, "",
          "the server takes at most " + std::to_string(allowed_.connections) +
              " connections (--max-connections)"};
}

std::size_t Admissions::count_of(const LivePass* pass) const {
  const auto found = clients_.find(pass);
  return found == clients_.end() ? 0 : found->second.size();
}

bool Admissions::evict_for(std::size_t count) {
  Clients* most = nullptr;
  for (auto& [pass, clients] : clients_) {
    if (pass != nullptr && clients.size() > (most ? most->size() : count + 1)) most = &clients;
  }
  if (most == nullptr) return false;
  const Error full = server_is_full();
  most->back()->request_disconnect(
      Error(full.code(), "", full.cause() + ", and this pass has more than its share of them"));
  most->pop_back();
  --total_;
  return true;
}

std::optional<Error> Admissions::admit(const LivePass* pass,
                                       const std::shared_ptr<Outbox>& client) {
  const std::lock_guard lock(mutex_);
  const std::size_t count = count_of(pass);
  if (pass == nullptr) {
    const std::size_t reserve = std::min(total_ - count, limits::max_reserved_connections);
    if (total_ >= allowed_.connections + reserve) return server_is_full();
  } else {
    if (pass->has_ended) throw pass_has_ended().within("hello.token");
    if (count >= allowed_.pass_connections) {
      throw Error(ErrorCode::LimitExceeded, "hello.token",
                  "a pass is good for at most " + std::to_string(allowed_.pass_connections) +
                      " connections at once (--max-pass-connections)");
    }
    if (total_ >= allowed_.connections && !evict_for(count)) return server_is_full();
  }
  clients_[pass].push_back(client);
  ++total_;
  return std::nullopt;
}

std::optional<Error> Admissions::refusal_of_anyone() {
  const std::lock_guard lock(mutex_);
  if (total_ < allowed_.connections || count_of(nullptr) < total_) return std::nullopt;
  return server_is_full();
}

void Admissions::release(const LivePass* pass, const Outbox& client) {
  const std::lock_guard lock(mutex_);
  const auto found = clients_.find(pass);
  if (found == clients_.end()) return;
  total_ -= std::erase_if(found->second, [&](const auto& other) { return other.get() == &client; });
  if (found->second.empty()) clients_.erase(found);
}

void Admissions::end(LivePass& pass) {
  const std::lock_guard lock(mutex_);
  pass.has_ended = true;
  const auto entry = clients_.extract(&pass);
  if (entry.empty()) return;
  total_ -= entry.mapped().size();
  for (const auto& client : entry.mapped()) client->request_disconnect(pass_has_ended());
}

}  // namespace reprise
