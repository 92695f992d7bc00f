// Every kind of query against a search of every solid, in the middle of the world and far out.
#include "core/queries/gap_oracle.hpp"
#include "core/queries/json_world.hpp"

namespace reprise::mechanics {
namespace {

/// A gap this small may count as a touch or not.
constexpr double doubt_m = 2e-4;

SimpleSolid random_solid(Dice& dice, int kind) {
  SimpleSolid solid{dice.in_cube(-4, 4), dice.rotation()};
  if (kind < 2) solid.radius = dice.between(0.1, 0.7);
  if (kind == 1) solid.half.y = dice.between(0.1, 1);
  if (kind >= 2) solid.half = dice.in_cube(0.1, 0.9);
  return solid;
}

/// Kind 3 is a box given as a hull.
std::string solid_text(const SimpleSolid& solid, int kind, V position) {
  const std::string pose = fill(R"("position": $, "rotation": $)", position, solid.rotation);
  if (kind == 0) return ball(solid.radius, pose);
  if (kind == 1) return capsule(solid.radius, solid.half.y, pose);
  if (kind == 2) return box(solid.half, pose);
  std::string points;
  for (const V point : SimpleSolid{.half = solid.half}.points()) points += fill("$,", point);
  return fill(R"({"hull": {"points": [$]}, $})", points, pose);
}

/// Twenty primitives, a mesh and a compound, each on a turned body of its own.
struct Clutter {
  /// By body id, from 1, and by part.
  std::vector<std::vector<SimpleSolid>> solids;
  World world;

  explicit Clutter(V origin) {
    Dice dice(5);
    std::string bodies, vertices, triangles, children;
    const auto place = [&](std::vector<SimpleSolid> parts, const std::string& shape) {
      const V shift = dice.in_cube(-1, 1);
      const Q rotation = dice.rotation();
      for (SimpleSolid& part : parts) {
        part.centre = shift + rotation * part.centre;
        part.rotation = rotation * part.rotation;
        for (V& corner : part.corners) corner = rotation * corner;
      }
      solids.push_back(std::move(parts));
      bodies += fixed_body(int(solids.size()), origin + shift, shape, rotation);
    };
    for (int i = 0; i < 20; ++i) {
      const SimpleSolid solid = random_solid(dice, i % 3);
      place({solid}, solid_text(solid, i % 3, solid.centre));
    }
    std::vector<SimpleSolid> facets(25), parts;
    for (int i = 0; i < 25; ++i) {
      SimpleSolid& facet = facets[std::size_t(i)];
      facet.centre = dice.in_cube(-4, 4);
      for (int k = 0; k < 3; ++k)
        vertices += fill("$,", facet.centre + facet.corners.emplace_back(dice.in_cube(-1, 1)));
      triangles += fill("[$, $, $],", 3 * i, 3 * i + 1, 3 * i + 2);
    }
    for (int i = 0; i < 12; ++i) {
      const SimpleSolid& part = parts.emplace_back(random_solid(dice, i % 4));
      children += solid_text(part, i % 4, part.centre) + ",";
    }
    place(facets, geometry(1));
    place(parts, geometry(2));
    world = world_with(fill(R"("bodies": [$], "geometry": [
        {"id": 1, "mesh": {"vertices": [$], "triangles": [$]}},
        {"id": 2, "compound": {"children": [$]}}])",
                            bodies, vertices, triangles, children));
  }

  /// The least of measure(part) over a body's parts.
  template <class Measure>
  double least(Id body, Measure measure) const {
    double result = INFINITY;
    for (const SimpleSolid& part : solids[body - 1]) result = std::min(result, measure(part));
    return result;
  }
};

const protocol::HitT* hit_of(const protocol::QueryResultT& result, Id body) {
  for (const auto& hit : result.hits) {
    if (hit->body == body) return hit.get();
  }
  return nullptr;
}

/// The hits are in order, and asking for fewer gives the first of them.
void expect_nearest_first(const World& world, const std::string& pattern) {
  const auto all = ask(world, fill(pattern, 100)).hits;
  EXPECT_TRUE(std::ranges::is_sorted(all, {}, [](const auto& hit) {
    return std::tuple(hit->fraction, hit->distance, hit->body);
  }));
  for (const int most : {1, 3}) {
    const auto few = ask(world, fill(pattern, most)).hits;
    ASSERT_EQ(few.size(), std::min(all.size(), std::size_t(most)));
    for (std::size_t i = 0; i < few.size(); ++i) {
      EXPECT_EQ(std::tie(few[i]->body, few[i]->triangle, few[i]->distance),
                std::tie(all[i]->body, all[i]->triangle, all[i]->distance));
    }
  }
}

/// Gives how far the hit's point is off the surfaces of the mover and of the part that it names.
double check_cast(const Clutter& clutter, Id body, const protocol::HitT* hit, SimpleSolid mover,
                  V path, V origin) {
  const auto first = [&](double width) {
    return clutter.least(body, [&](const SimpleSolid& part) {
      return first_within(mover, path, part, width).value_or(INFINITY);
    });
  };
  const double fraction = hit != nullptr ? hit->fraction : INFINITY;
  EXPECT_GE(fraction, first(doubt_m) - 1e-6) << "body " << body;
  // A ray has no inside in which to look for a negative gap.
  EXPECT_LE(fraction, first(mover.reach() < doubt_m ? 0 : -doubt_m) + 1e-4) << "body " << body;
  if (hit == nullptr || hit->fraction == 0) return 0;
  mover.centre = mover.centre + hit->fraction * path;
  const SimpleSolid& part = clutter.solids[body - 1].at(hit->triangle);
  const V point = read(hit->point) - origin, normal = read(hit->normal);
  EXPECT_NEAR(point_gap(point + 0.1 * normal, part), 0.1, mover.reach() < doubt_m ? 1e-3 : 1e-4);
  EXPECT_LT(dot(normal, path), 0);
  EXPECT_NEAR(hit->distance, hit->fraction * norm(path), 1e-9);
  return std::max(std::abs(point_gap(point, part)), std::abs(point_gap(point, mover)));
}

class BruteForce : public testing::TestWithParam<bool> {
 protected:
  /// Compares a cast, whose `max_hits` is left to fill, with each body on its own.
  void check_casts(const std::string& pattern, const SimpleSolid& mover, V path) {
    const auto result = ask(clutter.world, fill(pattern, 100));
    hits += result.hits.size();
    for (Id body = 1; body <= clutter.solids.size(); ++body)
      worst = std::max(worst, check_cast(clutter, body, hit_of(result, body), mover, path, origin));
    expect_nearest_first(clutter.world, pattern);
  }

  double worst = 0;
  std::size_t hits = 0;
  const V origin = GetParam() ? far_out : V{};
  const Clutter clutter{origin};
  Dice dice{11};
};

TEST_P(BruteForce, AShapeCastMeetsEachShapeWhereItFirstTouches) {
  for (int i = 0; i < 48; ++i) {
    SimpleSolid mover = random_solid(dice, i % 4);
    mover.centre = 1.5 * mover.centre;
    const V path = dice.in_cube(-2, 2) - 2 * mover.centre;
    check_casts(fill(R"("cast_shape": {"shape": $, "translation": $, "max_hits": $})",
                     solid_text(mover, i % 4, origin + mover.centre), path),
                mover, path);
  }
  EXPECT_GT(hits, 100U);
  print_measured("shape cast, worst point off the surfaces (m)", worst, 1e-3);
}

TEST_P(BruteForce, ARayMeetsEachShapeAtItsFirstSurface) {
  for (int i = 0; i < 150; ++i) {
    const SimpleSolid bead{.centre = 12 * unit(dice.in_cube(-1, 1)), .radius = 1e-6};
    const V path = dice.in_cube(-5, 5) - 2 * bead.centre;
    check_casts(fill(R"("cast_ray": {"origin": $, "translation": $, "max_hits": $})",
                     origin + bead.centre, path),
                bead, path);
  }
  EXPECT_GT(hits, 80U);
  print_measured("ray, worst point off the surface (m)", worst, 1e-3);
}

TEST_P(BruteForce, AnOverlapFindsExactlyTheShapesThatItTouches) {
  for (int i = 0; i < 200; ++i) {
    const SimpleSolid probe = random_solid(dice, i % 4);
    const std::string pattern = fill(R"("overlap": {"shape": $, "max_hits": $})",
                                     solid_text(probe, i % 4, origin + probe.centre));
    const auto result = ask(clutter.world, fill(pattern, 100));
    hits += result.hits.size();
    for (Id body = 1; body <= clutter.solids.size(); ++body) {
      const double gap =
          clutter.least(body, [&](const auto& part) { return solid_gap(probe, part); });
      if (std::abs(gap) < doubt_m) continue;
      EXPECT_EQ(hit_of(result, body) != nullptr, gap < 0) << "body " << body << ", gap " << gap;
    }
    expect_nearest_first(clutter.world, pattern);
  }
  EXPECT_GT(hits, 80U);
}

TEST_P(BruteForce, TheClosestPointOfEachShapeIsAtItsDistance) {
  for (int i = 0; i < 100; ++i) {
    const V point = (i % 10 == 0 ? 100 : 1) * dice.in_cube(-5, 5);
    const double reach = i % 2 == 0 ? 4e9 : 2;
    const std::string pattern =
        fill(R"("closest_point": {"point": $, "max_distance": $, "max_hits": $})", origin + point,
             reach);
    const auto result = ask(clutter.world, fill(pattern, 100));
    for (Id body = 1; body <= clutter.solids.size(); ++body) {
      const double gap =
          clutter.least(body, [&](const auto& part) { return point_gap(point, part); });
      const protocol::HitT* hit = hit_of(result, body);
      ASSERT_EQ(hit != nullptr, gap <= reach);
      if (hit == nullptr) continue;
      const V found = read(hit->point) - origin;
      worst = std::max({worst, std::abs(hit->distance - std::max(gap, 0.0)),
                        point_gap(found, clutter.solids[body - 1].at(hit->triangle)),
                        norm(found + hit->distance * read(hit->normal) - point)});
    }
    expect_nearest_first(clutter.world, pattern);
  }
  print_measured("closest point, worst error (m)", worst, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(Place, BruteForce, testing::Bool(),
                         [](const auto& place) { return place.param ? "FarOut" : "AtTheOrigin"; });

}  // namespace
}  // namespace reprise::mechanics
