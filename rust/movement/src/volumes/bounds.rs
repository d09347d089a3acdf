//! Axis-aligned boxes, and a tree of them for finding what is near.

use glam::Vec3;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Touches nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self {
        min: Vec3::INFINITY,
        max: Vec3::NEG_INFINITY,
    };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| {
            all.union(Self {
                min: point,
                max: point,
            })
        })
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    #[must_use]
    pub fn grown(self, by: Vec3) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// A bounding volume hierarchy over numbered boxes.
///
/// Nodes are stored depth first, so a node over `n` leaves takes `2n - 1` places, and a search
/// needs no stack.
#[derive(Clone, Debug, Default)]
pub(super) struct BoundsTree {
    nodes: Vec<Node>,
    /// The node of each item.
    leaves: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// The first node that is not below this one.
    end: usize,
    /// Meaningful in leaves only.
    item: usize,
}

impl BoundsTree {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().enumerate().collect();
        let mut tree = Self {
            nodes: Vec::with_capacity(2 * items.len()),
            leaves: vec![0; items.len()],
        };
        if !items.is_empty() {
            tree.add_branch(&mut items);
        }
        tree
    }

    fn add_branch(&mut self, items: &mut [(usize, Bounds)]) {
        let index = self.nodes.len();
        let bounds = items
            .iter()
            .fold(Bounds::EMPTY, |all, item| all.union(item.1));
        self.nodes.push(Node {
            bounds,
            end: index + 2 * items.len() - 1,
            item: items[0].0,
        });
        if let [(item, _)] = items {
            self.leaves[*item] = index;
            return;
        }
        let centers = items
            .iter()
            .map(|item| item.1.center())
            .filter(|center| center.is_finite());
        let axis = Bounds::around(centers).size().max_position();
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| {
            a.1.center()[axis].total_cmp(&b.1.center()[axis])
        });
        let (low, high) = items.split_at_mut(middle);
        self.add_branch(low);
        self.add_branch(high);
    }

    /// Gives an item a new box without rebalancing. Returns false if the tree has no such item.
    pub fn refit(&mut self, item: usize, bounds: Bounds) -> bool {
        let Some(&leaf) = self.leaves.get(item) else {
            return false;
        };
        self.refit_branch(0, leaf, bounds);
        true
    }

    fn refit_branch(&mut self, index: usize, leaf: usize, bounds: Bounds) {
        if index == leaf {
            self.nodes[leaf].bounds = bounds;
            return;
        }
        let low = index + 1;
        let high = self.nodes[low].end;
        self.refit_branch(if leaf < high { low } else { high }, leaf, bounds);
        self.nodes[index].bounds = self.nodes[low].bounds.union(self.nodes[high].bounds);
    }

    /// The items whose boxes touch `region`.
    pub fn touching(&self, region: Bounds) -> impl Iterator<Item = usize> + '_ {
        let mut index = 0;
        std::iter::from_fn(move || {
            while let Some(node) = self.nodes.get(index) {
                if !node.bounds.touches(&region) {
                    index = node.end;
                    continue;
                }
                index += 1;
                if index == node.end {
                    return Some(node.item);
                }
            }
            None
        })
    }
}
