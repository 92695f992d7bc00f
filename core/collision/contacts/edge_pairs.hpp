// The searches among the pairs of edges of two polytopes.
#pragma once

#include "collision/polytope.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

struct EdgeList {
  std::uint16_t items[max_polytope_edges + 8];
  int count = 0;
};

/// The edges that may have an axis separating by more than `floor`, which is not above zero. The
/// axis lies between the edge's two normals, so one of those must put `witness`, a point of the
/// other shape, above the floor.
void list_edges_facing(const Polytope& shape, Vec3 witness, Real floor, EdgeList& list);

/// Some edges of each of two shapes.
struct EdgePairs {
  const Polytope& a;
  const EdgeList& of_a;
  const Polytope& b;
  const EdgeList& of_b;
  const MatrixPose& b_in_a;
};

struct EdgeAxis {
  int edge_a = 0, edge_b = 0;
  Real separation = -unreachable;
};

/// The pair whose axis separates most.
EdgeAxis most_separated_edge_pair(const EdgePairs& pairs);
/// Its `separation` is the square of the distance, negated.
EdgeAxis nearest_edge_pair(const EdgePairs& pairs);

}  // namespace reprise::inline REPRISE_CONTACT_ISA
