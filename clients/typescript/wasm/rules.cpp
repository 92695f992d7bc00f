// Rules in JavaScript, which has no function pointers of its own to give to the C interface.
#include <reprise.h>

extern "C" {

/// The host's. `user` says which of its functions to run.
[[clang::import_module("reprise"), clang::import_name("run_rules")]] int run_host_rules(
    reprise_world* world, void* user);

[[clang::export_name("reprise_host_rules")]] reprise_rules reprise_host_rules() {
  return [](const reprise_rules_api*, reprise_world* world, void* user) {
    return run_host_rules(world, user);
  };
}
}
