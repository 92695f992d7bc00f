// The members of reprise_rules_api for a guest, which is a module of rules. Each takes the same
// arguments as its namesake, but its pointers are into the guest's memory. The host itself serves
// `last_error` and `use_memory`.
#include <algorithm>
#include <cstddef>

#include "guest_memory.hpp"
#include "world/typed/layouts.hpp"

using namespace reprise;

namespace {

using Address = GuestAddress;

/// No reprise_status has this value. It has the host stop the rules.
constexpr reprise_status guest_must_stop = -1;

template <class Work>
reprise_status for_guest(Work work) noexcept {
  try {
    GuestMemory guest;
    return work(guest);
  } catch (...) {
    return guest_must_stop;
  }
}

/// Returns a pointer for a result, which is null if the guest's is, so that the core refuses it.
template <class T>
T* unless_null(Address address, T* result) {
  return address == Address::Null ? nullptr : result;
}

const void* fetch_choice(GuestMemory& guest, std::span<const UnionChoice> choices,
                         std::uint32_t number, Address from) {
  return number - 1 < choices.size() ? guest.fetch_struct(*choices[number - 1].layout, from)
                                     : nullptr;
}

template <class Item, class Read>
reprise_status read_item(GuestMemory& guest, Address to, std::size_t item_size, Read read) {
  auto* item = reinterpret_cast<Item*>(guest.fetch(to, item_size));
  const reprise_status status = read(item);
  GuestMemory::store(to, item, item_size);
  return status;
}

void send_inputs(char* player, std::size_t item_size) {
  for (const std::size_t offset :
       {offsetof(reprise_player, held), offsetof(reprise_player, once)}) {
    if (offset + sizeof(reprise_bytes) > item_size) return;
    auto* input = reinterpret_cast<reprise_bytes*>(player + offset);
    *input = GuestMemory::send_bytes(*input);
  }
}

template <class Item>
reprise_status read_list(reprise_status (*read)(reprise_world*, Item*, size_t, size_t, size_t*),
                         reprise_world* world, Address items, size_t item_size, size_t capacity,
                         Address count) {
  return for_guest([&](GuestMemory& guest) {
    std::size_t total = 0;
    reprise_status status = read(world, nullptr, item_size, 0, unless_null(count, &total));
    if (status != REPRISE_OK) return status;
    GuestMemory::store(count, total);
    if (capacity == 0) return status;
    const std::size_t filled = std::min(capacity, total);
    const std::uint64_t size = std::uint64_t{filled} * item_size;
    char* list = unless_null(items, guest.reserve(size));
    status = read(world, reinterpret_cast<Item*>(list), item_size, capacity, &total);
    if (status != REPRISE_OK) return status;
    if constexpr (std::is_same_v<Item, reprise_player>) {
      for (std::size_t i = 0; i < filled; ++i) send_inputs(list + i * item_size, item_size);
    }
    GuestMemory::store(items, list, size);
    return status;
  });
}

}  // namespace

#define GUEST_CALL(name) \
  extern "C" [[clang::export_name("reprise_guest_" #name)]] reprise_status reprise_guest_##name

GUEST_CALL(apply)(reprise_world* world, Address batch) {
  return for_guest(
      [&](GuestMemory& guest) { return reprise_apply(world, guest.fetch_bytes(batch)); });
}

GUEST_CALL(create_body)(reprise_world* world, Address body) {
  return for_guest([&](GuestMemory& guest) {
    auto* copy = guest.fetch<reprise_body_def>(body);
    if (copy != nullptr && copy->size >= sizeof *copy) {
      copy->name = guest.fetch_text(Address(reinterpret_cast<std::uintptr_t>(copy->name)));
    }
    return reprise_create_body(world, copy);
  });
}

GUEST_CALL(destroy_body)(reprise_world* world, uint64_t body) {
  return reprise_destroy_body(world, body);
}

GUEST_CALL(apply_impulse)(reprise_world* world, uint64_t body, Address impulse, Address point) {
  return for_guest([&](GuestMemory& guest) {
    return reprise_apply_impulse(world, body, *guest.fetch<reprise_vec3>(impulse),
                                 guest.fetch<reprise_vec3>(point));
  });
}

GUEST_CALL(apply_force)(reprise_world* world, uint64_t body, Address force, Address point) {
  return for_guest([&](GuestMemory& guest) {
    return reprise_apply_force(world, body, *guest.fetch<reprise_vec3>(force),
                               guest.fetch<reprise_vec3>(point));
  });
}

GUEST_CALL(set_velocity)(reprise_world* world, uint64_t body, Address linear, Address angular) {
  return for_guest([&](GuestMemory& guest) {
    return reprise_set_velocity(world, body, guest.fetch<reprise_vec3>(linear),
                                guest.fetch<reprise_vec3>(angular));
  });
}

GUEST_CALL(set_pose)(reprise_world* world, uint64_t body, Address position, Address rotation) {
  return for_guest([&](GuestMemory& guest) {
    return reprise_set_pose(world, body, guest.fetch<reprise_vec3>(position),
                            guest.fetch<reprise_quat>(rotation));
  });
}

GUEST_CALL(move_character)(reprise_world* world, uint64_t body, Address velocity, double jump) {
  return for_guest([&](GuestMemory& guest) {
    return reprise_move_character(world, body, *guest.fetch<reprise_vec3>(velocity), jump);
  });
}

GUEST_CALL(raise_event)(reprise_world* world, uint64_t code, uint64_t subject) {
  return reprise_raise_event(world, code, subject);
}

GUEST_CALL(read_tick)(reprise_world* world, Address tick) {
  return for_guest([&](GuestMemory& guest) {
    return read_item<uint64_t>(guest, tick, sizeof(uint64_t),
                               [&](uint64_t* item) { return reprise_read_tick(world, item); });
  });
}

GUEST_CALL(read_body)(reprise_world* world, uint64_t id, Address body, size_t item_size) {
  return for_guest([&](GuestMemory& guest) {
    return read_item<reprise_body>(guest, body, item_size, [&](reprise_body* item) {
      return reprise_read_body(world, id, item, item_size);
    });
  });
}

GUEST_CALL(read_bodies)(reprise_world* world, Address items, size_t item_size, size_t capacity,
                        Address count) {
  return read_list(reprise_read_bodies, world, items, item_size, capacity, count);
}

GUEST_CALL(read_events)(reprise_world* world, Address items, size_t item_size, size_t capacity,
                        Address count) {
  return read_list(reprise_read_events, world, items, item_size, capacity, count);
}

GUEST_CALL(read_players)(reprise_world* world, Address items, size_t item_size, size_t capacity,
                         Address count) {
  return read_list(reprise_read_players, world, items, item_size, capacity, count);
}

GUEST_CALL(cast_ray)(reprise_world* world, Address origin, Address translation, uint64_t mask,
                     Address hit, size_t item_size) {
  return for_guest([&](GuestMemory& guest) {
    return read_item<reprise_hit>(guest, hit, item_size, [&](reprise_hit* item) {
      return reprise_cast_ray(world, *guest.fetch<reprise_vec3>(origin),
                              *guest.fetch<reprise_vec3>(translation), mask, item, item_size);
    });
  });
}

GUEST_CALL(query)(reprise_world* world, Address query, Address result) {
  return for_guest([&](GuestMemory& guest) {
    reprise_bytes answer{};
    const reprise_status status =
        reprise_query(world, guest.fetch_bytes(query), unless_null(result, &answer));
    if (status == REPRISE_OK) GuestMemory::store(result, GuestMemory::send_bytes(answer));
    return status;
  });
}

GUEST_CALL(give)(reprise_world* world, uint32_t action, Address command) {
  return for_guest([&](GuestMemory& guest) {
    return reprise_give(world, action,
                        fetch_choice(guest, layouts::action_choices, action, command));
  });
}

GUEST_CALL(ask)(reprise_world* world, uint32_t kind, Address query, Address result) {
  return for_guest([&](GuestMemory& guest) {
    const reprise_query_result_t* answer = nullptr;
    const reprise_status status =
        reprise_ask(world, kind, fetch_choice(guest, layouts::query_kind_choices, kind, query),
                    unless_null(result, &answer));
    GuestMemory::store(result, guest.send_struct(layouts::query_result_layout, answer));
    return status;
  });
}
