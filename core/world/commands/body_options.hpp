// Reads a body's options from a command, by the list in state/body.hpp.
#pragma once

#include <optional>
#include "world/operations/checks.hpp"
#include "world/state/body.hpp"

namespace reprise {

/// A visitor of `body_fields` that passes over all but the options.
template <class Table, class Set>
struct BodyOptionReader {
  const Table& table;
  Set set;

  void operator()(std::string_view, const auto&, const auto&, Bounds = bounds::any) const {}

  template <class Value, class Owner>
  void option(std::string_view name, const Body&, Value Owner::* member, const auto&, auto get,
              Bounds range) const {
    const std::optional given = get(table);
    if (!given) return;
    const double checked = check_number(name, double(*given), range.low, range.high);
    set(member, std::is_floating_point_v<Value> ? Value(checked) : Value(*given));
  }
};

/// Checks each option that a BodyDef or a SetBody gives, and calls set(member pointer, value).
template <class Table, class Set>
void read_body_options(const Table& table, Set set) {
  const Body body;
  const std::string name;
  const MassOverride mass;
  protocol::BodyRecordT record;
  const BodyOptionReader<Table, Set> reader{table, set};
  body_fields(reader, body, name, mass, record);
}

}  // namespace reprise
