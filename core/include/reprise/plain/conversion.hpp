// This header converts between the value structs of C++ and the structs of C. Every typed call goes
// through the C form, since that is what a library of rules can pass to the engine.
#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>

#include "reprise/plain/list.hpp"
#include "reprise/plain/scratch.hpp"
#include "reprise/types.h"

namespace reprise::plain::internal {

/// For each struct of C, this has its `defaults`, and `each(value, c, visit)`, which shows a
/// visitor every field of a C++ value beside that of the C struct.
template <class C>
struct Fields;

template <class C>
concept Table = requires(C c) { c.struct_size; };

template <class Value>
concept Wrapper = requires(const Value& value) { *value; };

/// Converts a number, an enum, or a struct of numbers, which has one layout in both languages.
template <class To, class From>
To same_value(const From& from) {
  if constexpr (std::is_class_v<To>) {
    return std::bit_cast<To>(from);
  } else {
    return static_cast<To>(from);
  }
}

/// Fills a struct of C. Unless it `copies`, the struct points into the value.
template <bool copies>
struct ToC {
  Scratch& scratch;

  template <class Value, class C>
  void fill(const Value& value, C& c) const {
    c = Fields<C>::defaults;
    Fields<C>::each(value, c, *this);
  }

  template <class C, class Value>
  const C* items(const Value* values, std::size_t count) const {
    if constexpr (Table<C>) {
      C* made = scratch.take<C>(count);
      for (std::size_t i = 0; i < count; ++i) fill(values[i], made[i]);
      return made;
    } else {
      static_assert(sizeof(C) == sizeof(Value));
      // The engine reads what it is given as bytes.
      if (!copies || count == 0) return reinterpret_cast<const C*>(values);
      return static_cast<const C*>(std::memcpy(scratch.take<C>(count), values, count * sizeof(C)));
    }
  }

  template <class Value, class C>
  void operator()(const Value& value, C& c) const {
    c = same_value<C>(value);
  }
  template <class Value, class C>
  void operator()(const Value& value, const C*& c) const {
    if constexpr (std::is_same_v<C, char>) {
      if (copies || !value.empty()) c = items<char>(value.c_str(), value.size() + 1);
      // C would cut the text at a NUL. Text that is not UTF-8 is refused, under the field's name.
      if (!copies && value.find('\0') != std::string::npos) c = "\xff";
    } else if constexpr (Wrapper<Value>) {
      if (value) c = items<C>(&*value, 1);
    } else {
      c = items<C>(&value, 1);
    }
  }
  template <class Values, class C>
  void operator()(const Values& values, const C*& c, std::size_t& count) const {
    count = values.size();
    if (count > 0) c = items<C>(values.data(), count);
  }
  template <class Values, class C>
  void operator()(const Values& values, const C* const*& c, std::size_t& count) const {
    count = values.size();
    if (count == 0) return;
    const C** pointers = scratch.take<const C*>(count);
    for (std::size_t i = 0; i < count; ++i) (*this)(values[i], pointers[i]);
    c = pointers;
  }
  template <std::uint32_t number, class Variant, class C>
  void choice(const Variant& value, std::uint32_t& kind, const C*& c) const {
    if (value.index() != number) return;
    kind = number;
    c = items<C>(std::get_if<number>(&value), 1);
  }
};

/// Fills a value from a struct of C. An older engine's struct ends sooner, and the fields that it
/// lacks keep their defaults.
struct FromC {
  const char* end;

  template <class Value, class C>
  static void fill(Value& value, const C& c) {
    if constexpr (Table<C>) {
      Fields<C>::each(value, c, FromC{reinterpret_cast<const char*>(&c) + c.struct_size});
    } else {
      value = same_value<Value>(c);
    }
  }

  template <class C>
  bool has(const C& c) const {
    return reinterpret_cast<const char*>(&c) < end;
  }

  template <class Value, class C>
  void operator()(Value& value, const C& c) const {
    if (has(c)) fill(value, c);
  }
  template <class Value, class C>
  void operator()(Value& value, const C* const& c) const {
    if (!has(c) || c == nullptr) return;
    if constexpr (std::is_same_v<C, char>) {
      value = c;
    } else if constexpr (Wrapper<Value>) {
      fill(value.emplace(), *c);
    } else {
      fill(value, *c);
    }
  }
  template <class Values, class C>
  void operator()(Values& values, const C* const& c, const std::size_t& count) const {
    if (!has(count) || count == 0) return;
    values.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      if constexpr (std::is_pointer_v<C>) {
        fill(values[i], *c[i]);
      } else {
        fill(values[i], c[i]);
      }
    }
  }
  template <std::uint32_t number, class Variant, class C>
  void choice(Variant& value, const std::uint32_t& kind, const C* const& c) const {
    if (has(kind) && kind == number) fill(value.template emplace<number>(), *c);
  }
};

template <class C, class Target, class Command>
auto give(Target& target, std::uint32_t action, const Command& command) {
  Scratch scratch;
  C c;
  ToC<false>{scratch}.fill(command, c);
  return target.give(action, &c);
}

/// `places` are the members of the result that hold the answer.
template <class C, class Answer, class Source, class Query, class... Places>
Answer ask(const Source& source, std::uint32_t kind, const Query& query, Places... places) {
  Scratch scratch;
  C c;
  ToC<false>{scratch}.fill(query, c);
  Answer answer;
  const reprise_query_result_t* result = source.ask(kind, &c, scratch);
  if (result == nullptr) return answer;
  FromC{reinterpret_cast<const char*>(result) + result->struct_size}(answer, result->*places...);
  if constexpr (!Wrapper<Answer>) answer.not_found = result->not_found != 0;
  return answer;
}

}  // namespace reprise::plain::internal
