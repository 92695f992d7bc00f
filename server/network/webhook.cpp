#include "network/webhook.hpp"

#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "platform/network/http_client.hpp"
#include "platform/secrets/secrets.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

std::string webhook_key_of(std::string_view secret) {
  if (!sign_message("", "key"))
    throw Error(ErrorCode::InvalidValue, "", "this build has no OpenSSL, so it cannot sign");
  constexpr std::string_view prefix = "whsec_", blanks = " \t\n";
  std::string text = decode_text(secret);
  // `openssl rand -base64` breaks a long key into lines.
  std::erase_if(text, [&](char c) { return blanks.find(c) != std::string_view::npos; });
  if (text.starts_with(prefix)) text.erase(0, prefix.size());
  std::optional<std::string> key = decode_base64(text);
  if (key && key->size() >= limits::min_webhook_key_bytes) return std::move(*key);
  throw Error(ErrorCode::InvalidValue, "",
              "the secret must be at least " + std::to_string(limits::min_webhook_key_bytes) +
                  " bytes in base64; `openssl rand -base64 32` makes one");
}

class WebhookSender {
 public:
  using Done = std::function<void(std::optional<std::string> failure)>;

  explicit WebhookSender(WebhookOptions options) : key_(webhook_key_of(options.secret)) {
    common_.method = "POST";
    common_.url = parse_url(options.url);
    common_.timeout = std::chrono::milliseconds(limits::max_webhook_ms);
    common_.ca_file = std::move(options.ca_file);
    if (common_.ca_file.empty()) return;
    if (!common_.url.uses_tls)
      throw Error(ErrorCode::InvalidValue, "", "certificates are given, but the URL is not https");
    open_input(common_.ca_file);
  }

  void post(std::string id, std::string json, Done done) {
    const std::lock_guard lock(mutex_);
    deliveries_.remove_if([](const std::future<void>& delivery) {
      return delivery.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    deliveries_.push_back(std::async(std::launch::async,
                                     [this, name = std::move(id), body = std::move(json),
                                      answer = std::move(done)] { answer(deliver(name, body)); }));
  }

 private:
  /// Returns why the receiver has not accepted the result, if it has not.
  std::optional<std::string> deliver(const std::string& id, const std::string& json) const {
    try {
      const auto now = std::chrono::system_clock::now().time_since_epoch();
      const std::string time =
          std::to_string(std::chrono::floor<std::chrono::seconds>(now).count());
      HttpClientRequest request = common_;
      request.headers = {
          {"Content-Type", "application/json"},
          {"webhook-id", id},
          {"webhook-timestamp", time},
          {"webhook-signature", "v1," + sign_message(id + "." + time + "." + json, key_).value()}};
      request.body = json;
      const unsigned status = send_http_request(request).status;
      if (status >= 200 && status <= 299) return std::nullopt;
      return "the receiver answered with the status " + std::to_string(status);
    } catch (const std::exception& error) {
      return error.what();
    }
  }

  const std::string key_;
  HttpClientRequest common_;
  std::mutex mutex_;
  /// It comes last, since its destructor waits for the threads, which use the rest.
  std::list<std::future<void>> deliveries_;
};

}  // namespace

Webhook make_webhook(WebhookOptions options) {
  return std::bind_front(&WebhookSender::post, std::make_shared<WebhookSender>(std::move(options)));
}

}  // namespace reprise
