//! Which blobs may soon touch, found with a uniform grid in linear time.

use super::{blob::Blob, contact::Contact};
use glam::{UVec2, Vec2};

/// Lists of numbers, one for each key, packed end to end by a counting sort.
#[derive(Clone, Debug, Default)]
struct Buckets {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Buckets {
    fn fill(&mut self, keys: usize, entries: impl Iterator<Item = (u32, u32)> + Clone) {
        self.starts.clear();
        self.starts.resize(keys + 2, 0);
        entries.clone().for_each(|(key, _)| self.starts[key as usize + 2] += 1);
        for key in 2..self.starts.len() {
            self.starts[key] += self.starts[key - 1];
        }
        self.items.resize(self.starts[keys + 1] as usize, 0);
        entries.for_each(|(key, item)| {
            let next = &mut self.starts[key as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        });
    }

    fn get(&self, key: usize) -> &[u32] {
        self.starts
            .get(key..key + 2)
            .map_or(&[], |ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

/// Thousands of blobs on one spot would make millions of pairs; the rest meet as these part.
const MAX_PARTNERS_IN_CELL: usize = 48;

/// The pairs of blobs that are near each other.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    pub contacts: Vec<Contact>,
    previous: Vec<Contact>,
    /// For each blob, twice the index of each of its contacts, plus its side of it.
    by_blob: Buckets,
    by_cell: Buckets,
    /// The furthest that each blob may reach from its centre, and the first and last cell of that.
    bounds: Vec<(f32, UVec2, UVec2)>,
}

impl Neighbours {
    /// Forgets every pair; needed when blobs change their numbers.
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.by_blob.starts.clear();
    }

    /// Finds the pairs that may touch within `seconds`, keeping the normals of those known.
    pub fn find(&mut self, blobs: &[Blob], half_extent: Vec2, seconds: f32) {
        let side = 2.0 * (half_extent.element_product() / blobs.len().max(1) as f32).sqrt();
        let mean_radius =
            blobs.iter().map(|blob| blob.radius).sum::<f32>() / blobs.len().max(1) as f32;
        let side = (3.0 * mean_radius).max(side / 2.0);
        let grid = (2.0 * half_extent / side).as_uvec2() + 1;
        let cell_of = |point: Vec2| ((point + half_extent) / side).as_uvec2().min(grid - 1);
        self.bounds.clear();
        self.bounds.extend(blobs.iter().map(|blob| {
            let reach = 1.12 * blob.reach + blob.velocity.length() * seconds;
            (reach, cell_of(blob.centre - reach), cell_of(blob.centre + reach))
        }));
        let entries = self.bounds.iter().zip(0..).flat_map(|(&(_, low, high), blob)| {
            (low.y..=high.y)
                .flat_map(move |y| (low.x..=high.x).map(move |x| (y * grid.x + x, blob)))
        });
        self.by_cell.fill(grid.element_product() as usize, entries);

        std::mem::swap(&mut self.contacts, &mut self.previous);
        self.contacts.clear();
        for cell in 0..grid.element_product() {
            let members = self.by_cell.get(cell as usize);
            for (place, &a) in members.iter().enumerate() {
                for &b in members[place + 1..].iter().take(MAX_PARTNERS_IN_CELL) {
                    let ((reach_a, low_a, _), (reach_b, low_b, _)) =
                        (self.bounds[a as usize], self.bounds[b as usize]);
                    // A pair that shares several cells is taken in the first.
                    let first = low_a.max(low_b);
                    let apart = blobs[a as usize].centre.distance_squared(blobs[b as usize].centre);
                    if first.y * grid.x + first.x == cell && apart < (reach_a + reach_b).powi(2) {
                        let mut old = self
                            .by_blob
                            .get(a as usize)
                            .iter()
                            .map(|entry| &self.previous[*entry as usize / 2]);
                        let normal = old
                            .find(|old| old.blobs == [a, b])
                            .map_or(Vec2::ZERO, |old| old.normal);
                        self.contacts.push(Contact { blobs: [a, b], normal, lines: None });
                    }
                }
            }
        }
        let sides = self.contacts.iter().zip(0..).flat_map(|(contact, index)| {
            [(contact.blobs[0], 2 * index), (contact.blobs[1], 2 * index + 1)]
        });
        self.by_blob.fill(blobs.len(), sides);
    }

    /// The lines that press on one blob.
    pub fn lines(&self, blob: usize) -> impl Iterator<Item = &super::contact::Line> {
        let line = |entry: &u32| {
            Some(&self.contacts[*entry as usize / 2].lines.as_ref()?[*entry as usize % 2])
        };
        self.by_blob.get(blob).iter().filter_map(line)
    }
}
