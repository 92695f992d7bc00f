#include <exception>
#include <new>

#include "platform/process.hpp"
#include "platform/standard_streams.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/subcommands.hpp"

int main(int argc, char** argv) {
  using namespace reprise::cli;
  ExitStatus status = ExitStatus::BadInput;
  try {
    reprise::prepare_standard_streams();
    status = dispatch(argc, argv);
  } catch (const std::bad_alloc&) {
    report("out of memory");
  } catch (const std::exception& error) {
    report(error.what());
  }
  reprise::exit_if_signalled();
  return static_cast<int>(status);
}
