#pragma once

#include <gtest/gtest.h>

#include "platform/paths.hpp"

namespace reprise {

/// Gives each test an empty folder on the real disk.
class ScratchFolder : public testing::Test {
 protected:
  const TemporaryFolder temporary;
  const std::filesystem::path folder = temporary.path();
};

}  // namespace reprise
