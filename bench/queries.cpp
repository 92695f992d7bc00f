// Asks a list of queries of a scene at tick 0, one at a time through the public C++ API. Like a
// game, it holds plain values and builds each query as it asks it, and that is timed too.
#include <fstream>
#include <reprise/protocol/json.hpp>
#include <reprise/replay/scene.hpp>

#include "query_timing.hpp"

namespace reprise::bench {
namespace {

struct PlainQuery {
  QueryKind kind = QueryKind::ray;
  protocol::QueryShapeKind form = protocol::QueryShapeKind::NONE;
  /// A box's half extents, or else a radius and a half height.
  protocol::Vec3 size{};
  protocol::Vec3 position{}, translation{};
  protocol::Quat rotation{};
};

template <class T>
const T& given(const std::unique_ptr<T>& field) {
  if (!field) throw std::runtime_error("a query leaves out a field that this program needs");
  return *field;
}

PlainQuery plain_query(const protocol::QueryKindUnion& query) {
  if (const auto* ray = query.AsCastRay())
    return {.position = given(ray->origin), .translation = given(ray->translation)};
  const auto* cast = query.AsCastShape();
  const auto* overlap = query.AsOverlap();
  if (cast == nullptr && overlap == nullptr)
    throw std::runtime_error("each query must be a cast or an overlap");
  const protocol::QueryShapeT& shape = given(cast != nullptr ? cast->shape : overlap->shape);
  PlainQuery plain{.kind = cast != nullptr ? QueryKind::cast : QueryKind::overlap,
                   .form = shape.kind.type,
                   .position = given(shape.position),
                   .translation = cast != nullptr ? given(cast->translation) : protocol::Vec3{},
                   .rotation = given(shape.rotation)};
  if (const auto* box = shape.kind.AsBox()) {
    plain.size = given(box->half_extents);
  } else if (const auto* capsule = shape.kind.AsCapsule()) {
    plain.size = {capsule->radius, capsule->half_height.value_or(0), 0};
  } else if (const auto* sphere = shape.kind.AsSphere()) {
    plain.size = {sphere->radius, 0, 0};
  } else {
    throw std::runtime_error("each shape must be a sphere, a capsule or a box");
  }
  return plain;
}

/// Builds a cast or an overlap.
const protocol::Query& build(flatbuffers::FlatBufferBuilder& builder, const PlainQuery& query) {
  using namespace protocol;
  builder.Clear();
  const flatbuffers::Offset<void> form =
      query.form == QueryShapeKind::Box ? CreateBox(builder, &query.size).Union()
      : query.form == QueryShapeKind::Capsule
          ? CreateCapsule(builder, query.size.x(), query.size.y()).Union()
          : CreateSphere(builder, query.size.x()).Union();
  const auto shape = CreateQueryShape(builder, query.form, form, flatbuffers::nullopt,
                                      &query.position, &query.rotation);
  builder.Finish(query.kind == bench::QueryKind::cast
                     ? CreateQuery(builder, protocol::QueryKind::CastShape,
                                   CreateCastShape(builder, shape, &query.translation).Union())
                     : CreateQuery(builder, protocol::QueryKind::Overlap,
                                   CreateOverlap(builder, shape).Union()));
  return *flatbuffers::GetRoot<Query>(builder.GetBufferPointer());
}

void ask_all(const char* scene_path, const char* list_path) {
  const World world = Scene::from_file(scene_path).make_world();
  std::vector<PlainQuery> queries;
  std::vector<QueryKind> kinds;
  std::ifstream list(list_path);
  for (std::string line; std::getline(list, line);) {
    queries.push_back(plain_query(parse_json<protocol::QueryT>(line, list_path).kind));
    kinds.push_back(queries.back().kind);
  }
  if (queries.empty()) throw std::runtime_error(std::string(list_path) + " holds no query");

  flatbuffers::FlatBufferBuilder builder;
  time_queries(kinds, [&](std::size_t i, QueryHits& hits) {
    const auto note = [&](const protocol::HitT& hit) {
      hits.distance_m = hit.distance;
      hits.bodies.push_back(hit.body);
    };
    const PlainQuery& query = queries[i];
    if (query.kind == QueryKind::ray) {
      if (const auto hit = world.cast_ray(query.position, query.translation)) note(*hit);
      return;
    }
    const protocol::QueryResultT result = world.query(build(builder, query));
    for (const auto& hit : result.hits) note(*hit);
  });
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
