//! The `[jelly]` table.

use crate::{
    Result,
    asset::AssetFile,
    color::Color,
    settings::{COORDINATE, Node, Problem, Range, Setting, Sides, settings},
};
use glam::{DVec2, UVec2};

/// The most blobs that there can be.
pub const MAX_BLOBS: usize = 32_768;
/// The most particles in all blobs together.
pub const MAX_PARTICLES: usize = 2_000_000;
/// The most particles in one blob.
pub const MAX_RING: usize = 256;
/// How far a listed outline may reach from its centre along each axis, in radii.
pub const MAX_OUTLINE: f64 = 10.0;

settings! {
    /// Soft bodies.
    struct JellySettings checked by fits_the_limits merged by take_blobs_whole {
        /// Blobs in columns and rows, filling the picture. At most 32768 blobs in all.
        grid: Option<UVec2> = None, 1.0..=MAX_BLOBS as f64;
        /// Rearranges about as many blobs as `grid` has into square cells, to suit the picture's shape at the start.
        square_cells: bool = false;
        /// A small picture that colours the grid. With no `grid`, each pixel is a blob.
        picture: Option<AssetFile> = None;
        /// Whether each blob of the grid is tied to its cell's centre, or smaller and free to fall.
        anchored: bool = true;
        /// Particles in each blob's outline. At most 2 million in all.
        particles: u32 = 50, 6.0..=MAX_RING as f64;
        /// How fast a blob of radius 0.15 wobbles, in hertz. Smaller blobs are faster.
        stiffness: f64 = 5.5, 2.0..=20.0;
        /// How fast a wobble dies away, per second.
        damping: f64 = 4.0, 0.0..=50.0;
        /// Coulomb's coefficient, between blobs and against walls.
        friction: f64 = 0.35, 0.0..=2.0;
        /// How much further a blob stretches while it is pulled.
        stretch: f64 = 0.0, 0.0..=1.0;
        /// Left out, that of `[look]`.
        material: Option<crate::look::Material> = None;
        /// Free blobs.
        blobs: Vec<JellyBlob> = Vec::new(), 0.0..=MAX_BLOBS as f64;
    }
}

settings! {
    /// One listed blob. It is not anchored, unless it has a `cell`.
    struct JellyBlob {
        /// Its centre.
        position: DVec2 = DVec2::ZERO, COORDINATE;
        /// Its radius at rest.
        radius: f64 = 0.15, 0.001..=10.0;
        /// Units per second. Speeds above 25 are cut to that.
        velocity: DVec2 = DVec2::ZERO, COORDINATE;
        /// Water is 1.
        density: f64 = 0.5, 0.01..=100.0;
        /// Left out, it takes the next colour of the palette.
        color: Option<Color> = None;
        /// Written by saving: its place in the grid, along the rows from the top left. If any blob has one, the grid makes no blobs of its own.
        cell: Option<u32> = None, 0.0..=(MAX_BLOBS - 1) as f64;
        /// Written by saving: each of its particles, from the centre and in radii.
        outline: Vec<OutlinePoint> = Vec::new(), 0.0..=MAX_RING as f64;
    }
}

/// A particle of a listed outline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutlinePoint(pub DVec2);

impl Setting for OutlinePoint {
    fn read(&mut self, node: &Node, _: &Range) -> Result<()> {
        self.0.read(node, &(-MAX_OUTLINE..=MAX_OUTLINE))
    }

    fn write(&self) -> Option<toml::Value> {
        self.0.write()
    }

    fn allowed(&self, _: &Range) -> String {
        self.0.allowed(&(-MAX_OUTLINE..=MAX_OUTLINE))
    }
}

impl JellySettings {
    /// Whether the grid's blobs are among the listed ones, as they are in a saved scene.
    pub fn lists_its_grid(&self) -> bool {
        self.blobs.iter().any(|blob| blob.cell.is_some())
    }

    /// What is wrong with having `count` blobs, if anything.
    pub fn count_problem(&self, count: usize) -> Option<String> {
        (count > MAX_BLOBS || count * self.particles as usize > MAX_PARTICLES).then(|| {
            format!(
                "{count} blobs of {} particles are past the limit of {MAX_BLOBS} blobs and \
                 {MAX_PARTICLES} particles; use fewer",
                self.particles
            )
        })
    }
}

fn fits_the_limits(jelly: &JellySettings) -> Result<(), Problem> {
    let cells = jelly.grid.map_or(0, |grid| grid.element_product());
    let is_outside = |blob: &JellyBlob| blob.cell.is_some_and(|cell| cell >= cells);
    if let Some(index) = jelly.blobs.iter().position(is_outside) {
        let problem = format!("blob {index} has a cell outside the grid; remove that key");
        return Err(Problem::new("blobs", problem));
    }
    let count = if jelly.lists_its_grid() {
        jelly.blobs.len().max(cells as usize)
    } else {
        cells as usize + jelly.blobs.len()
    };
    jelly.count_problem(count).map_or(Ok(()), |problem| Err(Problem::new("grid", problem)))
}

/// A list of blobs stands in for a grid and its picture, so the three are one value.
fn take_blobs_whole(
    merged: &mut JellySettings,
    Sides { own, before, after }: Sides<'_, JellySettings>,
) {
    let changes_grid = before.grid != after.grid || before.picture != after.picture;
    if before.blobs != after.blobs || (changes_grid && own.blobs != before.blobs) {
        merged.grid = after.grid;
        merged.picture.clone_from(&after.picture);
        merged.blobs.clone_from(&after.blobs);
    }
}
