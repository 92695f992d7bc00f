#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "platform/paths.hpp"

namespace reprise {

/// An empty folder that lasts for one test.
class SceneFolder {
 public:
  std::filesystem::path write(const std::string& name, const std::string& content) const {
    std::filesystem::path file = folder_.path() / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace reprise
