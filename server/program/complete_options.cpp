// Turns the operator's settings into what a Host needs.

#include <memory>
#include <optional>
#include <string>

#include "network/server_links.hpp"
#include "platform/command_line.hpp"
#include "platform/process.hpp"
#include "platform/token.hpp"
#include "program/rules_scanner.hpp"
#include "program/settings.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

Webhook webhook_of(const ServerSettings& settings) {
  WebhookOptions webhook = settings.webhook;
  webhook.secret = settings.webhook_secret_file.empty()
                       ? std::string(environment_variable("REPRISE_WEBHOOK_SECRET"))
                       : read_secret_file(settings.webhook_secret_file);
  if (webhook.secret.empty()) {
    throw Error(ErrorCode::InvalidValue, "--webhook",
                "needs a secret in --webhook-secret-file or REPRISE_WEBHOOK_SECRET; "
                "`openssl rand -base64 32` makes one");
  }
  try {
    return make_webhook(std::move(webhook));
  } catch (const Error& error) {
    throw error.within("--webhook");
  }
}

LinkOptions link_options_of(const ServerSettings& settings, const std::string& token) {
  const bool has_ca = !settings.peer_ca_file.empty();
  // A link reads the file only when a match moves, which is too late to learn of a wrong path.
  if (has_ca) read_file(settings.peer_ca_file, limits::max_config_bytes);
  return {.token = token,
          .tls = settings.peer_tls.value_or(has_ca || !settings.network.tls_certificate.empty()),
          .ca_file = settings.peer_ca_file};
}

}  // namespace

ServerOptions complete_options(const ServerSettings& settings) {
  ServerOptions options = settings.server;
  options.world.simd = settings.simd ? *settings.simd : simd_from_environment();
  if (settings.threads > 1) options.world.threads = std::make_shared<ThreadPool>(settings.threads);
  options.log = log_to_standard_error(settings.log_format, settings.log_level);
  options.crash_log_for = std::bind_front(crash_log_to_standard_error, settings.log_format);
  if (!settings.rules_sources.empty()) {
    options.scan_rules = std::bind_front(
        &RulesScanner::scan, std::make_shared<RulesScanner>(settings.rules_sources, options.log));
  }
  std::error_code failure;
  if (!options.levels_folder.empty() && !is_directory(options.levels_folder, failure)) {
    throw Error(ErrorCode::NotFound, "--levels",
                printable(options.levels_folder.string()) + " is not a folder");
  }
  const std::optional<std::string> token = read_token(settings.token_file);
  if (token) {
    options.sealing_key = *token;
    options.is_owner_token = [secret = *token](std::string_view given) {
      return matches_token(given, secret);
    };
  }
  options.fleet.connect = server_connector(link_options_of(settings, token.value_or("")));
  if (!settings.webhook.url.empty()) options.webhook = webhook_of(settings);
  return options;
}

}  // namespace reprise
