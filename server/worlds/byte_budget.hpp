#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

namespace reprise {

/// A limit on memory, inside the wider limit of its parent. It only counts: whoever is about to
/// hold more asks first. Any thread may call it.
class ByteBudget {
 public:
  static constexpr std::uint64_t unlimited = std::uint64_t{1} << 60;

  struct Options {
    std::uint64_t limit = unlimited;
    /// What the bytes are, and the flag that limits them. A refusal cites both.
    const char* subject = "";
    const char* flag = "";
    std::shared_ptr<ByteBudget> parent = nullptr;
    /// How full the budgets above may be for this one to grow. The rest is left for others.
    double share = 1;
  };

  explicit ByteBudget(Options options) : options_(std::move(options)) {}

  std::uint64_t used() const { return used_; }
  /// Returns how many more bytes fit, which is negative if too many are held already.
  std::int64_t room() const { return tightest(false).room; }
  /// Throws Error, which names the limit, unless that many more bytes fit.
  void require_room(std::uint64_t bytes) const { require(tightest(false), bytes); }
  /// Does the same, except that while this budget itself has any room, it has room for all. A reply
  /// is then never too large for a client that has read the earlier ones.
  void require_room_for_reply(std::uint64_t bytes) const { require(tightest(true), bytes); }
  /// Names the limit that leaves the least room.
  std::string describe_limit() const;

 private:
  friend class Reservation;

  struct Bound {
    const ByteBudget* budget;
    std::int64_t allowed;
    std::int64_t room;
  };

  Bound tightest(bool may_overdraw) const;
  static void require(const Bound& bound, std::uint64_t bytes);
  static std::string describe(const Bound& bound);

  const Options options_;
  std::atomic<std::uint64_t> used_ = 0;
};

/// Bytes that count against a budget for as long as this object lives.
class Reservation {
 public:
  Reservation() = default;
  explicit Reservation(std::shared_ptr<ByteBudget> budget, std::uint64_t bytes = 0);
  Reservation(Reservation&& other) noexcept { *this = std::move(other); }
  Reservation& operator=(Reservation&& other) noexcept;
  ~Reservation() { resize(0); }

  std::uint64_t size() const { return bytes_; }
  /// Changes the number of bytes, whether or not they fit.
  void resize(std::uint64_t bytes);

 private:
  std::shared_ptr<ByteBudget> budget_;
  std::uint64_t bytes_ = 0;
};

}  // namespace reprise
