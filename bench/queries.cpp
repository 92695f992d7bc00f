// Asks a list of queries of a scene at tick 0, one at a time through the typed calls of C++, and
// then applies impulses likewise.
#include <fstream>
#include <reprise/protocol/json.hpp>
#include <reprise/replay/scene.hpp>
#include <reprise/reprise.hpp>

#include "query_timing.hpp"

namespace reprise::bench {
namespace {

/// Like a game, the benchmark holds plain values, and builds each query as it asks it.
struct PlainQuery {
  QueryKind kind = QueryKind::ray;
  QueryShapeKind form{};
  Vec3 position{}, translation{};
  Quat rotation{};
};

template <class T>
const T& given(const std::unique_ptr<T>& field) {
  if (!field) throw std::runtime_error("a query leaves out a field that this program needs");
  return *field;
}

Vec3 vector_of(const std::unique_ptr<protocol::Vec3>& field) {
  return std::bit_cast<Vec3>(given(field));
}

QueryShapeKind form_of(const protocol::QueryShapeKindUnion& form) {
  if (const auto* box = form.AsBox()) return Box{vector_of(box->half_extents)};
  if (const auto* capsule = form.AsCapsule())
    return Capsule{capsule->radius, capsule->half_height.value_or(0)};
  if (const auto* sphere = form.AsSphere()) return Sphere{sphere->radius};
  throw std::runtime_error("each shape must be a sphere, a capsule or a box");
}

PlainQuery plain_query(const protocol::QueryKindUnion& query) {
  if (const auto* ray = query.AsCastRay())
    return {.position = vector_of(ray->origin), .translation = vector_of(ray->translation)};
  const auto* cast = query.AsCastShape();
  const auto* overlap = query.AsOverlap();
  if (cast == nullptr && overlap == nullptr)
    throw std::runtime_error("each query must be a cast or an overlap");
  const protocol::QueryShapeT& shape = given(cast != nullptr ? cast->shape : overlap->shape);
  return {.kind = cast != nullptr ? QueryKind::cast : QueryKind::overlap,
          .form = form_of(shape.kind),
          .position = vector_of(shape.position),
          .translation = cast != nullptr ? vector_of(cast->translation) : Vec3{},
          .rotation = std::bit_cast<Quat>(given(shape.rotation))};
}

Found<Hit> ask(const World& world, const PlainQuery& query) {
  if (query.kind == QueryKind::ray) return world.cast_ray({query.position, query.translation});
  const auto shape = [&] { return QueryShape{query.form, {}, query.position, query.rotation}; };
  return query.kind == QueryKind::cast ? world.cast_shape({shape(), query.translation})
                                       : world.overlap({shape()});
}

void ask_all(const char* scene_path, const char* list_path) {
  World world = Scene::from_file(scene_path).make_world();
  std::vector<PlainQuery> queries;
  std::vector<QueryKind> kinds;
  std::ifstream list(list_path);
  for (std::string line; std::getline(list, line);) {
    queries.push_back(plain_query(parse_json<protocol::QueryT>(line, list_path).kind));
    kinds.push_back(queries.back().kind);
  }
  if (queries.empty()) throw std::runtime_error(std::string(list_path) + " holds no query");

  std::vector<Id> dynamic;
  for (const BodyState& body : world.body_states()) {
    if (body.type == BodyType::Dynamic) dynamic.push_back(body.id);
  }
  const auto answer = [&](std::size_t i, QueryHits& hits) {
    for (const Hit& hit : ask(world, queries[i])) {
      hits.distance_m = hit.distance;
      hits.bodies.push_back(hit.body);
    }
  };
  const auto push = [&](Id body, float impulse) { world.apply_impulse(body, {impulse, 0, 0}); };
  time_queries(kinds, answer, [&] { return impulse_us(dynamic, push); });
}

}  // namespace
}  // namespace reprise::bench

int main(int argc, char** argv) {
  if (argc != 4 || std::string_view(argv[1]) != "query") {
    std::cerr << "Usage: bench-queries query SCENE LIST\n";
    return 2;
  }
  try {
    reprise::bench::ask_all(argv[2], argv[3]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
