#include <cmath>
#include <nlohmann/json.hpp>

#include "reprise/protocol/text.hpp"
#include "scene/import/gltf_document.hpp"

namespace reprise::gltf {

Value Value::operator[](const std::string& key) const {
  std::string inner = path_.empty() ? key : path_ + "." + key;
  if (json_ == nullptr) return {nullptr, std::move(inner)};
  if (!json_->is_object()) refuse_type("an object");
  const auto found = json_->find(key);
  return {found == json_->end() || found->is_null() ? nullptr : &*found, std::move(inner)};
}

std::size_t Value::size() const {
  if (json_ == nullptr) return 0;
  if (!json_->is_array()) refuse_type("an array");
  return json_->size();
}

Value Value::at(std::size_t index) const {
  return {index < size() ? &(*json_)[index] : nullptr, path_ + "[" + std::to_string(index) + "]"};
}

std::vector<Value> Value::items() const {
  std::vector<Value> items;
  items.reserve(size());
  for (std::size_t i = 0; i < size(); ++i) items.push_back(at(i));
  return items;
}

double Value::number(std::optional<double> fallback) const {
  if (json_ == nullptr && fallback) return *fallback;
  if (json_ == nullptr || !json_->is_number()) refuse_type("a number");
  return json_->get<double>();
}

double Value::non_negative(std::optional<double> fallback) const {
  const double value = number(fallback);
  if (value < 0) refuse("must not be negative");
  return value;
}

bool Value::flag(bool fallback) const {
  if (json_ == nullptr) return fallback;
  if (!json_->is_boolean()) refuse_type("true or false");
  return json_->get<bool>();
}

std::string Value::text(const char* fallback) const {
  if (json_ == nullptr && fallback != nullptr) return fallback;
  if (json_ == nullptr || !json_->is_string()) refuse_type("a string");
  return json_->get_ref<const std::string&>();
}

std::vector<double> Value::numbers(std::size_t count) const {
  if (size() != count) refuse("must be an array of " + std::to_string(count) + " numbers");
  std::vector<double> values;
  values.reserve(count);
  for (const Value& item : items()) values.push_back(item.number());
  return values;
}

std::size_t Value::index_below(std::size_t count) const {
  const double index = number();
  if (index < 0 || index >= static_cast<double>(count) || index != std::floor(index)) {
    refuse("is " + format_number(index) + ", but " +
           (count == 0 ? "the list that it points into is empty"
                       : "must be a whole number from 0 to " + std::to_string(count - 1)));
  }
  return static_cast<std::size_t>(index);
}

std::size_t Value::choice(std::initializer_list<std::string_view> names) const {
  const std::string given = text();
  std::string list;
  std::size_t place = 0;
  for (const std::string_view name : names) {
    if (name == given) return place;
    list.append(place++ == 0 ? "" : ", ").append(name);
  }
  refuse("unknown value " + excerpt(given) + "; expected one of " + list);
}

void Value::refuse(const std::string& cause, ErrorCode code) const {
  throw Error(code, path_, cause);
}

void Value::refuse_type(const std::string& expected) const {
  if (json_ == nullptr) refuse("is missing");
  refuse("expected " + expected + ", found a value of type " + json_->type_name());
}

}  // namespace reprise::gltf
