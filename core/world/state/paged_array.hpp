#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace reprise {

/// An array that grows a page at a time. A vector would hold its old and its new memory at once.
template <class T>
class PagedArray {
 public:
  void push_back(T value) {
    if (size_ == capacity()) pages_.push_back(std::make_unique<Page>());
    (*this)[size_++] = std::move(value);
  }

  T& operator[](std::size_t place) { return (*pages_[place / per_page])[place % per_page]; }
  const T& operator[](std::size_t place) const {
    return (*pages_[place / per_page])[place % per_page];
  }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return pages_.size() * per_page; }

 private:
  /// Few enough for a world of ten bodies, and enough that the list of pages stays in cache.
  static constexpr std::size_t per_page = 128;
  using Page = std::array<T, per_page>;

  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t size_ = 0;
};

}  // namespace reprise
