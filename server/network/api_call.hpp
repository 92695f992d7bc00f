#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "network/api_routes.hpp"
#include "network/api_session.hpp"
#include "platform/network/http_exchange.hpp"

namespace reprise {

/// Serves one request under /v1/: it checks the token, then reads the body, asks the session and
/// responds. The handler that it waits for keeps it alive.
class ApiCall : public std::enable_shared_from_this<ApiCall> {
 public:
  ApiCall(Network& network, std::shared_ptr<ApiSession> session,
          std::shared_ptr<HttpExchange> exchange, ApiRequest request);

  void start();

 private:
  void refuse_greeting(const protocol::FailureT& failure);
  void read_body();
  void take_body(std::string_view part, bool is_last);
  void ask();
  void answer();

  void ask_for_part();
  void take_part(const protocol::RecordingPart& part);

  void refuse(unsigned status, const std::string& reason);
  void respond(HttpResponse response);

  Network& network_;
  std::shared_ptr<ApiSession> session_;
  std::shared_ptr<HttpExchange> exchange_;
  ApiRequest request_;
  /// It covers the body and the reply, and later the response.
  Reservation held_;
  std::string body_;
  /// The request's frame, and later the reply's.
  Bytes frame_;
  HttpResponse response_;

  // These describe a download. Its size is that of the file when the first part was read.

  std::uint64_t sent_bytes_ = 0;
  std::uint64_t download_bytes_ = 0;
  bool was_running_ = false;
};

}  // namespace reprise
