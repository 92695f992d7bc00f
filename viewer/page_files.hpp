#pragma once

#include <string_view>

namespace reprise::view {

/// The viewer as it was built from viewer/page. All are empty if it was not.
struct PageFiles {
  std::string_view html;
  std::string_view style;
  std::string_view script;
};

PageFiles page_files();

}  // namespace reprise::view
