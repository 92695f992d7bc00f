// Pairs and joints are edges between two bodies, threaded on a list at each.
#pragma once

#include "world/state/body.hpp"
#include "world/state/pool.hpp"

namespace reprise {

/// A link names an edge and one of its ends: slot * 2 + side.
struct Edge {
  Index body[2] = {no_index, no_index};
  Index next[2] = {no_index, no_index};
  Index previous[2] = {no_index, no_index};
};

/// Operations on the lists that start at `Body::*Head` and run through `T::edge`.
template <class T, Index Body::* Head>
struct EdgeLists {
  template <class Array>
  static void link(Pool<Body>& bodies, Pool<T, Array>& items, Index slot) {
    Edge& edge = items[slot].edge;
    for (Index side = 0; side < 2; ++side) {
      Index& head = bodies[edge.body[side]].*Head;
      edge.next[side] = head;
      edge.previous[side] = no_index;
      if (head != no_index) items[head / 2].edge.previous[head % 2] = slot * 2 + side;
      head = slot * 2 + side;
    }
  }

  template <class Array>
  static void unlink(Pool<Body>& bodies, Pool<T, Array>& items, Index slot) {
    const Edge& edge = items[slot].edge;
    for (Index side = 0; side < 2; ++side) {
      const Index next = edge.next[side], previous = edge.previous[side];
      if (next != no_index) items[next / 2].edge.previous[next % 2] = previous;
      (previous == no_index ? bodies[edge.body[side]].*Head
                            : items[previous / 2].edge.next[previous % 2]) = next;
    }
  }

  /// Calls visit(slot, other body's slot), in no meaningful order. It may unlink that edge.
  template <class Array, class Visit>
  static void for_each(const Body& body, const Pool<T, Array>& items, Visit visit) {
    for (Index link = body.*Head; link != no_index;) {
      const Index slot = link / 2, side = link % 2;
      const Edge& edge = items[slot].edge;
      link = edge.next[side];
      visit(slot, edge.body[1 - side]);
    }
  }
};

}  // namespace reprise
