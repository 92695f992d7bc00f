// Asks whether every body stays close to where the other history has it.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "diff/diff_parts.hpp"

namespace reprise {
namespace {

/// Computes the angle from the chords to q and to -q, which keeps small angles exact where an arc
/// cosine would not.
double angle_between(const protocol::Quat& p, const protocol::Quat& q) {
  const auto chord = [&](double sign) {
    return std::hypot(std::hypot(p.x() - sign * q.x(), p.y() - sign * q.y()),
                      std::hypot(p.z() - sign * q.z(), p.w() - sign * q.w()));
  };
  const double one = chord(1), other = chord(-1);
  return 4 * std::atan2(std::min(one, other), std::max(one, other));
}

/// A snapshot that this build cannot load may hold anything.
double nan_as_infinity(double value) {
  return std::isnan(value) ? std::numeric_limits<double>::infinity() : value;
}

/// Both lists are in ascending id order.
std::vector<BodyGap> gaps_between(std::span<const protocol::BodyState> a,
                                  std::span<const protocol::BodyState> b, std::uint64_t tick) {
  std::vector<BodyGap> gaps;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (j == b.size() || (i < a.size() && a[i].id() < b[j].id())) {
      gaps.push_back({tick, {a[i++].id(), {}}, FoundIn::A});
    } else if (i == a.size() || b[j].id() < a[i].id()) {
      gaps.push_back({tick, {b[j++].id(), {}}, FoundIn::B});
    } else {
      const protocol::Vec3 &p = a[i].position(), &q = b[j].position();
      gaps.push_back({tick,
                      {a[i].id(), {}},
                      FoundIn::Both,
                      nan_as_infinity(std::hypot(p.x() - q.x(), p.y() - q.y(), p.z() - q.z())),
                      nan_as_infinity(angle_between(a[i].rotation(), b[j].rotation()))});
      ++i;
      ++j;
    }
  }
  return gaps;
}

void keep_greater(std::optional<BodyGap>& greatest, const BodyGap& gap, double BodyGap::* measure) {
  if (gap.*measure > (greatest ? (*greatest).*measure : 0)) greatest = gap;
}

/// Fills in the bodies' names. All the gaps must be of the same tick.
void add_body_names(const HistoryPair& pair, std::span<BodyGap> gaps) {
  for (DiffHistory* history : {&pair.a, &pair.b}) {
    const std::optional<KnownState> state = history->state(gaps.front().tick);
    for (BodyGap& gap : gaps) {
      if (state && gap.body.name.empty()) gap.body.name = state->body_name(gap.body.id);
    }
  }
}

void report_gaps(const HistoryPair& pair, std::vector<BodyGap> gaps, Diff& diff) {
  std::ranges::sort(gaps, {}, [](const BodyGap& gap) {
    return std::tuple(gap.found_in, -gap.distance_m, -gap.angle_rad, gap.body.id);
  });
  diff.cause = DiffCause::Distance;
  diff.tick = gaps.front().tick;
  diff.gap_count = gaps.size();
  gaps.resize(std::min(gaps.size(), pair.options.max_listed));
  if (!gaps.empty()) add_body_names(pair, gaps);
  diff.gaps = std::move(gaps);
}

}  // namespace

void compare_within(const HistoryPair& pair, const Tolerance& tolerance, Diff& diff) {
  std::uint64_t unknown = 0;
  for (std::uint64_t tick = pair.first_tick; tick <= pair.last_tick && !diff.cause; ++tick) {
    pair.show_progress(tick);
    const auto in_a = pair.a.bodies(tick);
    const auto in_b = in_a ? pair.b.bodies(tick) : std::nullopt;
    if (!in_b) {
      ++unknown;
      continue;
    }
    const std::vector<BodyGap> gaps = gaps_between(*in_a, *in_b, tick);
    std::vector<BodyGap> outside;
    std::ranges::copy_if(gaps, std::back_inserter(outside), [&](const BodyGap& gap) {
      return gap.found_in != FoundIn::Both || gap.distance_m > tolerance.distance_m ||
             gap.angle_rad > tolerance.angle_rad;
    });
    if (!outside.empty()) {
      report_gaps(pair, std::move(outside), diff);
      continue;
    }
    count_as_matched(diff, tick);
    for (const BodyGap& gap : gaps) {
      keep_greater(diff.greatest_distance, gap, &BodyGap::distance_m);
      keep_greater(diff.greatest_angle, gap, &BodyGap::angle_rad);
    }
  }
  if (diff.greatest_distance) add_body_names(pair, {&*diff.greatest_distance, 1});
  if (diff.greatest_angle) add_body_names(pair, {&*diff.greatest_angle, 1});
  if (unknown == 0) return;
  const std::string cause =
      "a recording does not store its states there, and this build does not "
      "reproduce it; record with --store-states";
  if (diff.ticks_matched == 0 && !diff.cause) {
    throw Error(ErrorCode::InvalidValue, "", "no tick can be compared: " + cause);
  }
  diff.notices.push_back(fmt::format("{} of the ticks cannot be compared: {}", unknown, cause));
}

}  // namespace reprise
