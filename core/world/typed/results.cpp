#include "world/typed/results.hpp"

#include "reprise/plain/call_definitions.hpp"
#include "world/queries/spare_objects.hpp"

namespace reprise {
namespace {

/// Takes a result apart into spare objects.
struct SpareKeeper {
  template <class Value, class C>
  void operator()(Value&, const C&) const {}
  void operator()(std::string& text, const char* const&) const { keep_spare(text); }
  template <class Object, class C>
  void operator()(std::unique_ptr<Object>& box, const C* const& c) const {
    if (!box) return;
    if constexpr (plain::internal::Table<C>) plain::internal::Fields<C>::each(*box, *c, *this);
    keep_spare(box);
  }
  template <class Item, class C>
  void operator()(std::vector<Item>& items, const C* const& c, std::size_t count) const {
    if (items.capacity() == 0) return;
    if constexpr (std::is_pointer_v<C>) {
      for (std::size_t i = 0; i < count; ++i) (*this)(items[i], c[i]);
    }
    keep_spare(items);
  }
};

plain::Vec3 plain_vector(const protocol::Vec3& v) { return {v.x(), v.y(), v.z()}; }

}  // namespace

const reprise_query_result_t* take_result(protocol::QueryResultT& result, plain::Scratch& scratch) {
  const auto* made = plain::internal::ToC<true>{scratch}.items<reprise_query_result_t>(&result, 1);
  plain::internal::Fields<reprise_query_result_t>::each(result, *made, SpareKeeper{});
  return made;
}

[[gnu::flatten]] const reprise_query_result_t* copy_hits(std::span<const protocol::HitT> hits,
                                                         plain::Scratch& scratch) {
  auto* result = new (scratch.take<reprise_query_result_t>(1))
      reprise_query_result_t REPRISE_QUERY_RESULT_INIT;
  plain::internal::ToC<true>{scratch}(hits, result->hits, result->hits_count);
  return result;
}

plain::BodyState to_plain(const protocol::BodyState& body) {
  const protocol::Quat& q = body.rotation();
  return {body.id(),
          plain_vector(body.position()),
          {q.x(), q.y(), q.z(), q.w()},
          plain_vector(body.linear_velocity()),
          plain_vector(body.angular_velocity()),
          body.type(),
          body.awake()};
}

plain::Event to_plain(const protocol::EventT& event) {
  return {event.tick,
          event.kind,
          event.body_a,
          event.body_b,
          event.shape_a,
          event.shape_b,
          event.triangle,
          plain_vector(event.point),
          plain_vector(event.normal),
          event.speed,
          event.joint,
          event.code,
          event.subject};
}

}  // namespace reprise
