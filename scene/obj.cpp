#include "scene/obj.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/lower_case.hpp"
#include "protocol/parse_number.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "scene/polygon.hpp"

namespace reprise {
namespace {

/// These add no surface. Any other word is refused: skipping a mistyped `v` would shift every later
/// index, and skipping a free-form `surf` would leave a hole.
constexpr auto obj_statements_to_skip = std::to_array<std::string_view>(
    {"vt",     "vn",    "vp",    "vc",    "vw",       "o",        "g",          "s",
     "mg",     "l",     "p",     "t",     "usemtl",   "mtllib",   "usemap",     "maplib",
     "lod",    "bevel", "ctech", "stech", "c_interp", "d_interp", "shadow_obj", "trace_obj",
     "cstype", "deg",   "bmat",  "step",  "curv",     "curv2",    "parm",       "end"});

/// The words of one statement after another. A backslash at a line's end continues the statement.
class ObjWords {
 public:
  explicit ObjWords(std::string_view text) : rest_(text) {}

  /// Returns the next word, which is empty at the end of the statement.
  std::string_view next() {
    while (!rest_.empty()) {
      const char first = rest_.front();
      if (first == '\n' || first == '#') break;
      if (is_blank(first)) {
        rest_.remove_prefix(1);
      } else if (continues_here(0)) {
        next_line();
      } else {
        std::size_t size = 1;
        while (size < rest_.size() && !ends_word(size)) ++size;
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
      }
    }
    return {};
  }

  /// Moves to the next line, and returns whether there is one.
  bool next_line() {
    const std::size_t end = rest_.find('\n');
    rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
    ++line_;
    return !rest_.empty();
  }

  std::size_t line() const { return line_; }

 private:
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }

  bool continues_here(std::size_t at) const {
    if (rest_[at] != '\\') return false;
    const std::size_t after = rest_.find_first_not_of(" \t", at + 1);
    return after == std::string_view::npos || rest_[after] == '\n';
  }

  bool ends_word(std::size_t at) const {
    return is_blank(rest_[at]) || rest_[at] == '\n' || rest_[at] == '#' || continues_here(at);
  }

  std::string_view rest_;
  std::size_t line_ = 1;
};

template <class Number>
std::optional<Number> parse_obj_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  return parse_decimal<Number>(word);
}

class ObjReader {
 public:
  ObjReader(std::string_view text, const FileSpace& space) : words_(text), space_(space) {}

  protocol::MeshT read() {
    do {
      read_statement();
    } while (words_.next_line());
    // Faces are triangulated last, because a face may name a vertex that comes after it.
    split_faces();
    if (mesh_.triangles.empty()) {
      throw Error(ErrorCode::InvalidValue, "", "has no face with an area");
    }
    return std::move(mesh_);
  }

 private:
  struct Face {
    std::size_t line;
    std::size_t corner_count;
  };

  void read_statement() {
    const std::string_view word = words_.next();
    line_ = words_.line();
    const std::string keyword = in_lower_case(std::string(word));
    if (keyword == "v") {
      read_vertex();
    } else if (keyword == "f" || keyword == "fo") {
      read_face();
    } else if (keyword == "surf") {
      refuse(ErrorCode::InvalidValue, "free-form surfaces are not read; export polygons");
    } else if (word.empty() || std::ranges::count(obj_statements_to_skip, keyword) > 0) {
      while (!words_.next().empty()) continue;
    } else {
      refuse(ErrorCode::Malformed, excerpt(word) + " is not an OBJ statement");
    }
  }

  /// A weight or a colour may follow the coordinates.
  void read_vertex() {
    std::array<double, 3> point{};
    std::size_t count = 0;
    for (std::string_view word; !(word = words_.next()).empty(); ++count) {
      const std::optional<double> value = parse_obj_number<double>(word);
      if (!value || !std::isfinite(*value)) {
        const bool has_comma = word.find(',') != std::string_view::npos;
        refuse(ErrorCode::Malformed,
               excerpt(word) + " is not a finite number" +
                   (has_comma ? "; write a decimal point, and spaces between numbers" : ""));
      }
      if (count >= point.size()) continue;
      if (std::abs(*value * space_.scale) > limits::max_size_m) {
        refuse(ErrorCode::InvalidValue,
               excerpt(word) + " is more than " + format_number(limits::max_size_m) +
                   " m from the origin; a file in other units needs a scale");
      }
      point[count] = *value;
    }
    if (count < point.size()) refuse(ErrorCode::Malformed, "a vertex needs 3 coordinates");
    require_at_most(mesh_.vertices.size() + 1, limits::max_mesh_vertices, "vertices");
    mesh_.vertices.push_back(space_.to_world(point[0], point[1], point[2]));
  }

  void read_face() {
    std::size_t count = 0;
    for (std::string_view word; !(word = words_.next()).empty();) {
      require_at_most(++count, limits::max_obj_face_corners, "corners in a face");
      corners_.push_back(read_corner(word));
    }
    // Some exporters write a loose edge as a face of two corners.
    if (count < 2) refuse(ErrorCode::Malformed, "a face needs 3 corners");
    require_at_most(faces_.size() + 1, limits::max_mesh_triangles, "faces");
    triangle_count_ += count - 2;
    require_at_most(triangle_count_, limits::max_mesh_triangles, "triangles");
    faces_.push_back({line_, count});
  }

  /// `vertex`, `vertex/texture`, `vertex//normal` or `vertex/texture/normal`.
  std::uint32_t read_corner(std::string_view word) const {
    const auto number = parse_obj_number<std::int32_t>(word.substr(0, word.find('/')));
    if (!number || word.find_first_not_of("0123456789+-/") != std::string_view::npos) {
      refuse(ErrorCode::Malformed, excerpt(word) + " is not a vertex index");
    }
    if (*number == 0) refuse(ErrorCode::InvalidValue, "vertices count from 1, so there is no 0");
    const auto count = static_cast<std::int64_t>(mesh_.vertices.size());
    const std::int64_t index = *number > 0 ? *number - 1 : count + *number;
    if (index < 0) refuse_vertex(*number, " come before this line");
    return static_cast<std::uint32_t>(index);
  }

  void split_faces() {
    PolygonSplitter splitter(mesh_.vertices);
    std::span<const std::uint32_t> rest = corners_;
    for (const Face& face : faces_) {
      line_ = face.line;
      const std::span<const std::uint32_t> corners = rest.first(face.corner_count);
      rest = rest.subspan(face.corner_count);
      const std::uint32_t highest = std::ranges::max(corners);
      if (highest >= mesh_.vertices.size()) refuse_vertex(highest + 1, " are in the file");
      try {
        splitter.split(corners, mesh_.triangles);
      } catch (const Error& error) {
        refuse(error.code(), error.cause());
      }
    }
  }

  void require_at_most(std::size_t count, std::size_t limit, const char* what) const {
    if (count > limit) {
      refuse(ErrorCode::LimitExceeded, "more than " + std::to_string(limit) + " " + what);
    }
  }

  [[noreturn]] void refuse_vertex(std::int64_t number, const char* where) const {
    refuse(ErrorCode::InvalidValue, "there is no vertex " + std::to_string(number) + "; " +
                                        std::to_string(mesh_.vertices.size()) + where);
  }

  [[noreturn]] void refuse(ErrorCode code, const std::string& cause) const {
    throw Error(code, "", "line " + std::to_string(line_) + ": " + cause);
  }

  ObjWords words_;
  FileSpace space_;
  /// The line on which the current statement begins.
  std::size_t line_ = 1;
  protocol::MeshT mesh_;
  std::vector<Face> faces_;
  /// The vertex indices of all faces, one face after another, counting from 0.
  std::vector<std::uint32_t> corners_;
  /// The number of triangles, including those that will turn out to have no area.
  std::size_t triangle_count_ = 0;
};

}  // namespace

void FileSpace::check() const {
  if (scale >= limits::min_scale && scale <= limits::max_scale) return;
  throw Error(ErrorCode::InvalidValue, "scale",
              "must be from " + format_number(limits::min_scale) + " to " +
                  format_number(limits::max_scale));
}

protocol::Vec3 FileSpace::to_world(double x, double y, double z) const {
  if (up == protocol::UpAxis::Z) return {scale * x, scale * z, 0 - scale * y};
  return {scale * x, scale * y, scale * z};
}

protocol::MeshT parse_obj(std::string_view bytes, const FileSpace& space) {
  const std::string text = decode_text(bytes);
  return ObjReader(text, space).read();
}

}  // namespace reprise
