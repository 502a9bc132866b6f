//! Union-find (disjoint sets) over the vertices of a graph.
//!
//! Invariant: each set is a tree of parents, and its root is its lowest vertex. For example,
//! uniting 1 with 3 and then 3 with 2 gives the parents `[0, 1, 1, 1]`: the sets {0} and {1, 2, 3}.

use super::graph::Vertex;

/// Vertices, in sets that can be merged.
#[derive(Default)]
pub struct UnionFind {
    /// A root is its own parent.
    parent: Vec<u32>,
    set_count: usize,
}

impl UnionFind {
    /// Puts each of `vertex_count` vertices in a set of its own.
    pub fn reset(&mut self, vertex_count: usize) {
        self.parent.clear();
        self.parent.extend(0..vertex_count as u32);
        self.set_count = vertex_count;
    }

    pub fn set_count(&self) -> usize {
        self.set_count
    }

    /// The vertex that stands for the set of `vertex`.
    #[inline]
    pub fn root(&mut self, mut vertex: Vertex) -> Vertex {
        loop {
            let parent = self.parent[vertex] as Vertex;
            if parent == vertex {
                return vertex;
            }
            // Path halving: skipping a generation makes the next search shorter.
            let grandparent = self.parent[parent];
            self.parent[vertex] = grandparent;
            vertex = grandparent as Vertex;
        }
    }

    /// Merges the sets of two vertices.
    #[inline]
    pub fn unite(&mut self, [one, other]: [Vertex; 2]) {
        let one = self.root(one);
        let other = self.root(other);
        if one != other {
            self.parent[one.max(other)] = one.min(other) as u32;
            self.set_count -= 1;
        }
    }
}
