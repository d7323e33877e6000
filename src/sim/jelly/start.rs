//! The jelly that a scene starts with.

use super::{
    JellyLayer, MAX_FILL, Surroundings, blob::Home, lattice::Lattice, neighbours::Neighbours,
    ring::Template,
};
use crate::{
    color::Color,
    scene::jelly::{Jelly, JellyBlob},
    sim::{
        Random,
        paint::{Paint, PaintBox},
    },
};
use glam::{DVec2, UVec2, Vec2};
use image::{RgbaImage, imageops};
use rand::RngExt;

/// The grid's columns and rows: as set, or else the picture's.
fn grid_size(settings: &Jelly, picture: Option<&RgbaImage>, half_extent: Vec2) -> Option<UVec2> {
    let size = settings.grid.or(picture.map(|picture| picture.dimensions().into()))?;
    if !settings.square_cells || settings.lists_its_grid() {
        return Some(size);
    }
    let count = size.element_product() as f32;
    let squared = half_extent * (count / half_extent.element_product()).sqrt();
    Some(squared.round().clamp(Vec2::ONE, Vec2::splat(count)).as_uvec2())
}

/// Why the scene's jelly cannot start in a picture of `half_extent`, if it cannot.
pub fn problem(
    settings: &Jelly,
    picture: Option<&RgbaImage>,
    half_extent: DVec2,
) -> Option<String> {
    let in_grid = grid_size(settings, picture, half_extent.as_vec2())
        .filter(|_| !settings.lists_its_grid())
        .map_or(0, |size| size.element_product() as usize);
    let area: f64 =
        settings.blobs.iter().map(|blob| std::f64::consts::PI * blob.radius.powi(2)).sum();
    let fill = area / (4.0 * half_extent.element_product());
    let too_wide =
        settings.blobs.iter().position(|blob| blob.radius > 1.0).map(|index| {
            format!("blob {index} is larger than the picture; use a radius of at most 1")
        });
    let too_full = (fill > MAX_FILL.into() && !settings.lists_its_grid()).then(|| {
        format!("the blobs cover {fill:.2} of the picture, and there is room for {MAX_FILL}; use fewer or smaller ones")
    });
    settings.count_problem(in_grid + settings.blobs.len()).or(too_wide).or(too_full)
}

impl JellyLayer {
    /// The grid's blobs, then the listed ones.
    pub fn new(
        settings: &Jelly,
        picture: Option<&RgbaImage>,
        half_extent: DVec2,
        random: Random,
    ) -> Self {
        let half_extent = half_extent.as_vec2();
        let mut jelly = Self {
            blobs: Vec::new(),
            particles: Vec::new(),
            previous: Vec::new(),
            template: Template::new(settings.particles as usize),
            neighbours: Neighbours::default(),
            lattice: grid_size(settings, picture, half_extent)
                .map(|size| Lattice { size, half_extent }),
            half_extent,
            paints: PaintBox::default(),
            calm_ticks: 0,
            homing_ticks: 0,
        };
        if let Some(lattice) = jelly.lattice.filter(|_| !settings.lists_its_grid()) {
            jelly.fill_lattice(lattice, settings, picture, random);
        }
        for listed in &settings.blobs {
            jelly.add(listed);
        }
        jelly.make_room();
        jelly
    }

    fn fill_lattice(
        &mut self,
        lattice: Lattice,
        settings: &Jelly,
        picture: Option<&RgbaImage>,
        mut random: Random,
    ) {
        let UVec2 { x: columns, y: rows } = lattice.size;
        let colors = picture.map(|picture| {
            imageops::resize(picture, columns, rows, imageops::FilterType::Triangle)
        });
        for cell in 0..columns * rows {
            let home = Home { cell };
            let (place, radius) = (lattice.place(cell), lattice.radius(home, settings.anchored));
            // Free blobs start out of line, or they would stand in columns.
            let room =
                (lattice.cell() / 2.0 - radius).max(Vec2::ZERO) * f32::from(!settings.anchored);
            let shift =
                Vec2::new(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0)) * room;
            let blob = self.add(&JellyBlob { radius: radius.into(), ..JellyBlob::default() });
            (blob.centre, blob.home) = (lattice.centre(cell) + shift, Some(home));
            blob.paint = match colors.as_ref().map(|colors| colors[(place.x, place.y)].0) {
                Some([r, g, b, _]) => Paint::Own(Color([r, g, b])),
                None => Paint::Palette((place.x + place.y) as usize),
            };
            let squeeze = (0.52 * lattice.cell() / radius).min(Vec2::ONE);
            self.parts(cell as usize).1.reset(radius * squeeze / Vec2::new(squeeze.y, squeeze.x));
        }
        // So that the first picture already shows them pressed together.
        let settling_ticks =
            if settings.anchored { (20_000 / self.blobs.len()).clamp(2, 60) } else { 0 };
        (0..settling_ticks).for_each(|_| self.step(settings, &Surroundings::default()));
    }
}
