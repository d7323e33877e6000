//! Which blobs may soon touch, found with a uniform grid in linear time.

use super::{
    blob::Blob,
    contact::{Contact, Line},
};
use glam::{UVec2, Vec2};

/// Lists of numbers, one for each key, packed end to end by a counting sort.
#[derive(Clone, Debug, Default)]
struct Buckets {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Buckets {
    /// Replaces the lists by `entries`, each a key below `keys` and an item.
    fn fill(&mut self, keys: usize, entries: impl Iterator<Item = (u32, u32)> + Clone) {
        // Each key is counted two places on, so that the running sum leaves its start one place on.
        self.starts.clear();
        self.starts.resize(keys + 2, 0);
        entries.clone().for_each(|(key, _)| self.starts[key as usize + 2] += 1);
        for key in 2..self.starts.len() {
            self.starts[key] += self.starts[key - 1];
        }
        // That place is the key's cursor, which ends at the start of the next key.
        self.items.resize(self.starts[keys + 1] as usize, 0);
        entries.for_each(|(key, item)| {
            let next = &mut self.starts[key as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        });
    }

    /// The list of `key`, which is empty if the key is unknown.
    fn get(&self, key: usize) -> &[u32] {
        self.starts
            .get(key..key + 2)
            .map_or(&[], |ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

/// Thousands of blobs on one spot would make millions of pairs; the rest meet as these part.
const MAX_PARTNERS_IN_CELL: usize = 48;
/// The least side of a cell, in mean radii.
const CELL_RADII: f32 = 3.0;
/// A blob may stretch by this factor before the next search.
const STRETCH_MARGIN: f32 = 1.12;

/// Where a blob may be until the next search.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    /// The furthest that it may reach from its present centre.
    reach: f32,
    first_cell: UVec2,
    last_cell: UVec2,
}

/// The pairs of blobs that are near each other.
#[derive(Clone, Debug, Default)]
pub struct Neighbours {
    pub contacts: Vec<Contact>,
    /// The contacts of the search before.
    previous: Vec<Contact>,
    /// For each blob, twice the index of each of its contacts, plus its side of it.
    by_blob: Buckets,
    /// For each cell, the blobs whose bounds overlap it.
    by_cell: Buckets,
    bounds: Vec<Bounds>,
}

impl Neighbours {
    /// Forgets every pair; needed when blobs change their numbers.
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.by_blob.starts.clear();
    }

    /// Finds the pairs that may touch within `seconds`, keeping the normals of those known. Any
    /// `common_velocity` will do, and the nearer it is to the blobs' own, the fewer pairs there are.
    pub fn find(&mut self, blobs: &[Blob], half_extent: Vec2, seconds: f32, common_velocity: Vec2) {
        let grid = self.sort_into_cells(blobs, half_extent, seconds, common_velocity);
        self.pair_within_cells(blobs, grid);
        self.list_contacts_by_blob(blobs.len());
    }

    /// Enters each blob in every cell that it may reach, and returns the grid's columns and rows.
    fn sort_into_cells(
        &mut self,
        blobs: &[Blob],
        half_extent: Vec2,
        seconds: f32,
        common_velocity: Vec2,
    ) -> UVec2 {
        let count = blobs.len().max(1) as f32;
        let mean_spacing = 2.0 * (half_extent.element_product() / count).sqrt();
        let mean_radius = blobs.iter().map(|blob| blob.radius).sum::<f32>() / count;
        // Small, scattered blobs get about four cells each, so that the grid stays linear in size.
        let side = (CELL_RADII * mean_radius).max(mean_spacing / 2.0);
        let grid = (2.0 * half_extent / side).as_uvec2() + 1;
        let cell_of = |point: Vec2| ((point + half_extent) / side).as_uvec2().min(grid - 1);
        self.bounds.clear();
        self.bounds.extend(blobs.iter().map(|blob| {
            let reach =
                STRETCH_MARGIN * blob.reach + blob.velocity.distance(common_velocity) * seconds;
            Bounds {
                reach,
                first_cell: cell_of(blob.centre - reach),
                last_cell: cell_of(blob.centre + reach),
            }
        }));
        let entries = self.bounds.iter().zip(0..).flat_map(|(bounds, blob)| {
            let Bounds { first_cell: first, last_cell: last, .. } = *bounds;
            (first.y..=last.y)
                .flat_map(move |y| (first.x..=last.x).map(move |x| (y * grid.x + x, blob)))
        });
        self.by_cell.fill(grid.element_product() as usize, entries);
        grid
    }

    /// Makes a contact for each pair of blobs that share a cell and may reach each other.
    fn pair_within_cells(&mut self, blobs: &[Blob], grid: UVec2) {
        std::mem::swap(&mut self.contacts, &mut self.previous);
        self.contacts.clear();
        for cell in 0..grid.element_product() {
            let members = self.by_cell.get(cell as usize);
            for (place, &a) in members.iter().enumerate() {
                for &b in members[place + 1..].iter().take(MAX_PARTNERS_IN_CELL) {
                    let bounds_a = self.bounds[a as usize];
                    let bounds_b = self.bounds[b as usize];
                    // A pair that shares several cells is taken in the first.
                    let first = bounds_a.first_cell.max(bounds_b.first_cell);
                    let distance_squared =
                        blobs[a as usize].centre.distance_squared(blobs[b as usize].centre);
                    if first.y * grid.x + first.x == cell
                        && distance_squared < (bounds_a.reach + bounds_b.reach).powi(2)
                    {
                        let normal = self.previous_normal(a, b);
                        self.contacts.push(Contact { blobs: [a, b], normal, lines: None });
                    }
                }
            }
        }
    }

    /// The normal that a pair had before this search, or zero if it is new. It must be read while
    /// `by_blob` still refers to `previous`.
    #[inline(always)]
    fn previous_normal(&self, a: u32, b: u32) -> Vec2 {
        for entry in self.by_blob.get(a as usize) {
            let contact = &self.previous[*entry as usize / 2];
            if contact.blobs == [a, b] {
                return contact.normal;
            }
        }
        Vec2::ZERO
    }

    fn list_contacts_by_blob(&mut self, blob_count: usize) {
        let sides = self.contacts.iter().zip(0..).flat_map(|(contact, index)| {
            [(contact.blobs[0], 2 * index), (contact.blobs[1], 2 * index + 1)]
        });
        self.by_blob.fill(blob_count, sides);
    }

    /// The lines that press on one blob.
    pub fn lines(&self, blob: usize) -> impl Iterator<Item = &Line> {
        let line = |entry: &u32| {
            Some(&self.contacts[*entry as usize / 2].lines.as_ref()?[*entry as usize % 2])
        };
        self.by_blob.get(blob).iter().filter_map(line)
    }
}
