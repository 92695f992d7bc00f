#include "viewer/page_files.hpp"

namespace reprise::view {
namespace {

// Each ends in a zero, so that none is an empty array.
constexpr unsigned char page_html[] = {
#include "index.html.inc"
    0};
constexpr unsigned char page_style[] = {
#include "viewer.css.inc"
    0};
constexpr unsigned char page_script[] = {
#include "viewer.js.inc"
    0};

std::string_view text_of(const auto& bytes) {
  return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1};
}

}  // namespace

PageFiles page_files() { return {text_of(page_html), text_of(page_style), text_of(page_script)}; }

}  // namespace reprise::view
