#include "collision/mesh_scratch.hpp"

#include <algorithm>

#include "collision/thread_scratch.hpp"

namespace reprise {

MeshScratch& MeshScratch::of_thread() { return thread_scratch<MeshScratch>(); }

void MeshScratch::sort_triangles(std::size_t count) {
  std::sort(triangles_.data(), triangles_.data() + count);
}

void MeshScratch::grow(std::size_t count) { triangles_.resize(2 * count); }

}  // namespace reprise
