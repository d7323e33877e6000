//! What can be told of a room from its picture: how bright, sharp and grainy that is, and where a
//! lamp might stand.

use super::{
    super::photo::{Photo, SIZES},
    row::{LAMP_HEIGHT, Row},
};
use crate::{color::Color, sim::round_for_saving};
use glam::{DVec2, Vec3};
use image::RgbaImage;
use std::sync::Arc;

/// The layout is read from the first mipmap that has no side longer than this.
const SMALL_SIDE: u32 = 96;
/// The sharpness and the grain are read from about this many rows.
const SAMPLED_ROWS: u32 = 96;

/// Measures of a picture.
#[derive(Debug)]
pub struct Survey {
    /// The factor that makes its colours albedos.
    pub albedo_gain: f32,
    /// Its mean colour, in linear light.
    pub mean: Vec3,
    /// The width of its sharpest edges, in texels.
    pub edge_texels: f32,
    /// The standard deviation of its noise, as a share of white in sRGB.
    pub grain: f32,
    small: Arc<RgbaImage>,
}

/// The value that `share` of `values` are under, or 0 if there are none.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    let rank = (share * values.len() as f32) as usize;
    if rank >= values.len() {
        return 0.0;
    }
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

/// From 0 to 1. Green stands for all three colours.
fn lightness(picture: &RgbaImage, x: u32, y: u32) -> f32 {
    f32::from(picture.get_pixel(x.min(picture.width() - 1), y.min(picture.height() - 1))[1]) / 255.0
}

impl Survey {
    /// Of the picture that has these mipmaps.
    pub fn of(levels: &[Arc<RgbaImage>]) -> Self {
        /// The surfaces that this share of a room are darker than are taken to have this albedo.
        const PALE_SHARE: f32 = 0.9;
        const PALE_ALBEDO: f32 = 0.8;
        /// A picture that is darker than this is of dark things, and not just underexposed.
        const DARKEST_PALE: f32 = 0.15;
        /// The share of a picture that is not one of its strongest edges, and the texels that the widest spans.
        const EDGELESS_SHARE: f32 = 0.999;
        const WIDEST_EDGE: u32 = 8;
        /// The median size of a second difference of Gaussian noise, in standard deviations: 0.6745 √6.
        const MEDIAN_CURVATURE: f32 = 1.65;

        let full = &levels[0];
        let small =
            levels.iter().find(|own| own.width().max(own.height()) <= SMALL_SIDE).unwrap_or(full);
        let colors = || small.pixels().map(|own| Color([own[0], own[1], own[2]]).linear());
        let rows = (0..full.height()).step_by(full.height().div_ceil(SAMPLED_ROWS) as usize);
        let places = || rows.clone().flat_map(|y| (0..full.width()).map(move |x| (x, y)));
        let rise =
            |(x, y): (u32, u32), run: u32| lightness(full, x + run, y) - lightness(full, x, y);
        // An edge's width is its height over its steepest slope.
        let [slope, height] = [1, WIDEST_EDGE]
            .map(|run| quantile(places().map(|at| rise(at, run).abs()), EDGELESS_SHARE));
        let curvature = quantile(places().map(|at| (rise(at, 4) - 2.0 * rise(at, 2)).abs()), 0.5);
        Self {
            albedo_gain: PALE_ALBEDO
                / quantile(colors().map(Vec3::max_element), PALE_SHARE).max(DARKEST_PALE),
            mean: colors().sum::<Vec3>() / small.pixels().len() as f32,
            edge_texels: if slope > 0.0 { (height / slope).max(1.0) } else { 1.0 },
            grain: curvature / MEDIAN_CURVATURE,
            small: small.clone(),
        }
    }

    /// The place near which a foot is best put: on something even and pale, as light from above makes a table's
    /// top, and just behind where that ends in something darker. It is no higher than `highest`, and within `across` of the middle.
    fn standing_place(&self, highest: f64, across: f64) -> DVec2 {
        /// That edge is looked for this far below the foot, and all within this far to each side.
        const EDGE_BELOW: [f64; 3] = [0.04, 0.055, 0.07];
        const REACH: f64 = 0.07;
        /// What white is worth over black.
        const PALENESS_WORTH: f64 = 0.05;
        /// Other things being equal, the foot goes here, and each unit away from it costs this much.
        const USUAL: DVec2 = DVec2::new(0.45, 0.84);
        const STRAYING_COST: f64 = 0.22;
        const LOWEST: f64 = 0.93;
        const SIDE_TAPS: i32 = 4;
        const CANDIDATES: u32 = 24;

        let size = DVec2::new(self.small.width().into(), self.small.height().into());
        let at = |place: DVec2| {
            f64::from(lightness(&self.small, (place.x * size.x) as u32, (place.y * size.y) as u32))
        };
        let steps = |middle: DVec2| {
            (-SIDE_TAPS..=SIDE_TAPS).map(move |side| {
                let place = middle + DVec2::X * REACH * f64::from(side) / f64::from(SIDE_TAPS);
                at(place + DVec2::Y / size.y) - at(place - DVec2::Y / size.y)
            })
        };
        let merit = |foot: &DVec2| {
            let edges = EDGE_BELOW.map(|below| -steps(*foot + DVec2::Y * below).sum::<f64>());
            let clutter: f64 = [-0.015, 0.0, 0.01]
                .iter()
                .flat_map(|down| steps(*foot + DVec2::Y * down))
                .map(f64::abs)
                .sum();
            (edges.into_iter().fold(0.0, f64::max) - clutter) / f64::from(2 * SIDE_TAPS + 1)
                + PALENESS_WORTH * at(*foot)
                - STRAYING_COST * foot.distance(USUAL)
        };
        let corner = DVec2::new(0.5 - across, highest.min(LOWEST));
        let span = DVec2::new(0.5 + across, LOWEST) - corner;
        let candidates = (0..CANDIDATES * CANDIDATES).map(|number| {
            corner
                + span * DVec2::new((number % CANDIDATES).into(), (number / CANDIDATES).into())
                    / f64::from(CANDIDATES - 1)
        });
        candidates.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(USUAL)
    }
}

/// Fills in what `photo` leaves out, so that `row` shows whole in a picture of `half_extent`. The
/// photograph has this `survey`, and is `aspect` times as wide as it is high.
pub fn guess(photo: &mut Photo, survey: &Survey, aspect: f64, row: Row, half_extent: DVec2) {
    /// The lamp takes this share of the height that shows, and leaves this much over itself.
    const USUAL_SIZE: f64 = 0.66;
    const HEADROOM: f64 = 0.04;
    /// One lamp stands within this share of the photograph from its middle.
    const OFF_CENTRE: f64 = 0.2;
    /// The wall meets the table this many lamps' heights above the foot.
    const WALL_ABOVE: f64 = 0.13;

    let picture_aspect = half_extent.x / half_extent.y;
    let shown_height = (aspect / picture_aspect).min(1.0);
    // In heights of a lamp.
    let row_width = f64::from(row.count as f32 * row.spacing / LAMP_HEIGHT);
    let fitting = shown_height * USUAL_SIZE.min(picture_aspect / row_width);
    let size =
        *photo.size.get_or_insert(round_for_saving(fitting.clamp(*SIZES.start(), *SIZES.end())));
    let foot = *photo.foot.get_or_insert_with(|| {
        let middle =
            survey.standing_place(size + HEADROOM, if row.count == 1 { OFF_CENTRE } else { 0.0 });
        let to_first = f64::from(row.x_at(0.0) / LAMP_HEIGHT) * size / aspect;
        (middle + DVec2::X * to_first).clamp(DVec2::ZERO, DVec2::ONE).map(round_for_saving)
    });
    photo.wall.get_or_insert(round_for_saving((foot.y - WALL_ABOVE * size).max(0.0)));
}
