//! Everyday things. Each stands on the origin of the axes that it is given, and faces +z.

use crate::{
    materials::{Material, crumbs, fractal, masonry, metal, noise, plain, rgb, worn},
    mesh::{Model, at, lean, spline, tip},
    prints::{printed, text},
};
use glam::{Affine3A, Vec2, Vec3};
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;
use std::f32::consts::{PI, TAU};

const TITLES: [&str; 29] = [
    "Knots",
    "EMBER DAYS",
    "The Ferry",
    "Bread",
    "LINEAR ALGEBRA",
    "Poems",
    "Walks by the Sea",
    "First Aid",
    "CHESS ENDINGS",
    "Winter Garden",
    "Dictionary",
    "THE TIN ROOF",
    "Drawing Hands",
    "Moss",
    "Field Notes",
    "THE LONG WAY ROUND",
    "Soups and Stews",
    "ATLAS",
    "Birds of the Coast",
    "A Quiet Year",
    "CALCULUS II",
    "Night Trains",
    "Collected Stories",
    "SPANISH VERBS",
    "House Plants",
    "The Salt Road",
    "MAPS 1-9",
    "Bicycle Repair",
    "Small Hours",
];
/// The colours of a cover and of its lettering.
const COVERS: [(u32, u32); 10] = [
    (0x1d2b3d, 0xd8c89a),
    (0xd9d2c0, 0x2a2a2a),
    (0x7c2820, 0xe6dcc4),
    (0x181818, 0xdddddd),
    (0xc9822e, 0x201810),
    (0x31503f, 0xd9cfa6),
    (0xe3e0d8, 0xa02820),
    (0x5b6f86, 0xf0f0e8),
    (0x8d7b60, 0x221a12),
    (0xb9b4a6, 0x223050),
];

impl Model {
    /// A book of `size`, upright with its spine to the front.
    pub fn book(&mut self, axes: Affine3A, size: [f32; 3], random: &mut Pcg32) {
        const BOARD: f32 = 0.016;
        let [thickness, height, depth] = size;
        let (cover, ink) = *COVERS.choose(random).expect("there are covers");
        let title = TITLES[self.books % TITLES.len()];
        self.books += 1;
        let letters = (45.0 * thickness).min(100.0 * height / title.len() as f32).min(15.0);
        let mut marks = text(
            title,
            [random.random_range(14.0..30.0), 50.0 * thickness + 0.35 * letters],
            letters,
            ink,
        );
        let band = random.random_range(3.0..16.0);
        marks += &format!(
            r##"<rect x="{}" width="{band}" height="99" fill="#{ink:06x}" opacity=".7"/>"##,
            100.0 * height - 24.0
        );
        let on_spine = move |own: Vec3| Vec2::new(height - own.y, thickness / 2.0 - own.x);
        let spine = printed(Vec2::new(height, thickness), cover, &marks, on_spine);
        self.block(axes * at([0.0, 0.0, -0.03], 0.0), &spine, [thickness, height, 0.06], 0.03);
        for side in [-0.5, 0.5] {
            let board = axes * at([side * (thickness - BOARD), 0.0, -0.035 - depth / 2.0], 0.0);
            self.block(board, &plain(cover, 0.35), [BOARD, height, depth], BOARD);
        }
        let paper = worn(0.9, |own| {
            rgb(0xd8cfb4) * (1.0 + 0.25 * noise(own * Vec3::new(70.0, 1.0, 1.0)).x)
        });
        self.block(
            axes * at([0.0, BOARD, -0.04 - depth / 2.0], 0.0),
            &paper,
            [thickness - 2.0 * BOARD, height - 2.0 * BOARD, depth - 0.05],
            0.01,
        );
    }

    /// `count` books side by side, to the right of the origin. The last leans on the others.
    pub fn book_row(&mut self, axes: Affine3A, count: u32, random: &mut Pcg32) {
        const LEANING_DEGREES: f32 = 13.0;
        let mut x = 0.0;
        for number in 1..=count {
            let size = [0.13..0.4, 1.75..2.55, 1.1..1.35].map(|range| random.random_range(range));
            let is_last = number == count;
            x += size[0] / 2.0 + if is_last { 0.42 } else { 0.012 };
            let place =
                at([x, 0.0, random.random_range(-0.16..0.0)], random.random_range(-1.5..1.5));
            let leaning = if is_last { LEANING_DEGREES } else { random.random_range(-0.5..0.7) };
            self.book(axes * place * lean(leaning), size, random);
            x += size[0] / 2.0;
        }
    }

    /// `count` books on top of each other. Returns the height of the pile.
    pub fn book_pile(&mut self, axes: Affine3A, count: u32, random: &mut Pcg32) -> f32 {
        let mut y = 0.0;
        for _ in 0..count {
            let size = [0.12..0.32, 1.75..2.3, 1.1..1.3].map(|range| random.random_range(range));
            let place = at(
                [random.random_range(-0.1..0.1), y + size[0] / 2.0, random.random_range(-0.1..0.0)],
                random.random_range(-8.0..8.0),
            );
            self.book(axes * place * at([size[1] / 2.0, 0.0, 0.0], 0.0) * lean(90.0), size, random);
            y += size[0];
        }
        y
    }

    /// A sheet of paper that hangs from the middle of its top, and has curled away from the wall.
    pub fn paper(&mut self, axes: Affine3A, size: [f32; 2], color: u32, marks: &str, curl: f32) {
        let size = Vec2::from(size);
        let print = printed(size, color, marks, move |own| Vec2::new(own.x + size.x / 2.0, -own.y));
        self.sheet(axes, &print, [12, 14], |uv| {
            let creases = 0.014 * (1.0 + noise((3.0 * uv).extend(size.x * 40.0)).x);
            let lift = curl * uv.y.powi(3) * (0.4 + uv.x * uv.x) + creases;
            Vec3::new((uv.x - 0.5) * size.x, -uv.y * size.y, lift)
        });
    }

    /// A drawing pin.
    pub fn pin(&mut self, axes: Affine3A, color: u32) {
        let profile =
            [[0.045, 0.0], [0.04, 0.03], [0.02, 0.05], [0.022, 0.11], [0.04, 0.125], [0.0, 0.14]];
        self.turned(
            axes * at([0.02, -0.07, 0.02], 14.0) * tip(-80.0),
            &plain(color, 0.12),
            &profile,
        );
    }

    pub fn mug(&mut self, axes: Affine3A, color: u32) {
        let glaze = plain(color, 0.09);
        let profile = [
            [0.3, 0.0],
            [0.38, 0.06],
            [0.4, 0.3],
            [0.41, 0.86],
            [0.405, 0.94],
            [0.375, 0.92],
            [0.36, 0.5],
            [0.3, 0.2],
            [0.0, 0.15],
        ];
        self.turned(axes, &glaze, &profile);
        self.tube(
            axes,
            &glaze,
            0.045,
            &[
                [0.39, 0.76, 0.0],
                [0.6, 0.78, 0.0],
                [0.68, 0.55, 0.0],
                [0.57, 0.3, 0.0],
                [0.38, 0.22, 0.0],
            ],
        );
    }

    /// A pen or a pencil, standing on its point.
    pub fn pen(&mut self, axes: Affine3A, color: u32, length: f32) {
        let profile = [
            [0.0, 0.0],
            [0.03, 0.14],
            [0.04, 0.3],
            [0.04, 0.6 * length],
            [0.043, 0.9 * length],
            [0.04, length],
            [0.0, length],
        ];
        self.turned(axes, &plain(color, 0.2), &profile);
    }

    /// A mug of them.
    pub fn pens(&mut self, axes: Affine3A, color: u32, random: &mut Pcg32) {
        self.mug(axes, color);
        for ink in [0x151515, 0xd6a520, 0x1c3c96, 0xe0e0dc, 0xa82018, 0x202020, 0x2c6b3a] {
            let turned =
                at([0.0, 0.15, 0.0], random.random_range(0.0..360.0)) * at([0.15, 0.0, 0.0], 0.0);
            self.pen(
                axes * turned * lean(random.random_range(14.0..31.0)),
                ink,
                random.random_range(1.3..1.8),
            );
        }
    }

    /// A bottle or a jar of `radius` and `height`, with a label and a cap. Its `neck` is a share of that radius.
    pub fn bottle(
        &mut self,
        axes: Affine3A,
        [radius, height, neck]: [f32; 3],
        color: u32,
        label: &str,
    ) {
        let shoulder = 0.55 + 0.3 * neck;
        let scaled = |profile: &[[f32; 2]]| {
            Vec::from_iter(profile.iter().map(|[r, y]| [r * radius, y * height]))
        };
        let body = [
            [0.85, 0.0],
            [1.0, 0.04],
            [1.0, 0.2],
            [1.0, shoulder - 0.1],
            [0.97, shoulder],
            [neck * 1.1, 0.86],
            [neck, 0.93],
        ];
        self.turned(axes, &plain(color, 0.06), &scaled(&body));
        let cap =
            [[neck * 1.1, 0.9], [neck * 1.12, 0.92], [neck * 1.12, 0.98], [neck, 1.0], [0.0, 1.0]];
        self.turned(axes, &metal(0xb8b0a0), &scaled(&cap));
        let size = Vec2::new(TAU * radius, 0.3 * height);
        let small_print =
            text("net 250 keep cool and dry", [240.0 * radius, 24.0 * height], 5.0, 0x444444);
        let marks =
            text(label, [240.0 * radius, 15.0 * height], 42.0 * radius, 0x6a2018) + &small_print;
        let round =
            move |own: Vec3| Vec2::new((own.x.atan2(own.z) + PI) * radius, 0.45 * height - own.y);
        self.turned(
            axes,
            &printed(size, 0xdcd4be, &marks, round),
            &scaled(&[[1.02, 0.15], [1.02, 0.3], [1.02, 0.45]]),
        );
    }

    /// A picture of `size` in a frame.
    pub fn framed(
        &mut self,
        axes: Affine3A,
        [width, height]: [f32; 2],
        frame: &Material,
        marks: &str,
    ) {
        const BAR: f32 = 0.11;
        for side in [-0.5, 0.5] {
            self.block(
                axes * at([side * width, 0.0, 0.0], 0.0),
                frame,
                [BAR, height + BAR, BAR],
                0.02,
            );
            self.block(
                axes * at([0.0, (side + 0.5) * height, 0.0], 0.0),
                frame,
                [width, BAR, BAR],
                0.02,
            );
        }
        self.paper(axes * at([0.0, height, -0.02], 0.0), [width, height], 0xe2ded2, marks, 0.0);
    }

    /// A flower pot of `radius`, as high as it is wide.
    pub fn pot(&mut self, axes: Affine3A, radius: f32, color: u32) {
        let axes = axes * Affine3A::from_scale(Vec3::splat(radius));
        let profile = [
            [0.7, 0.0],
            [0.76, 0.2],
            [0.93, 1.45],
            [1.01, 1.52],
            [1.03, 1.85],
            [0.94, 1.88],
            [0.9, 1.6],
        ];
        self.turned(axes, &masonry(rgb(color), radius), &profile);
        self.turned(axes, &crumbs(0x2a2018), &[[0.92, 1.62], [0.5, 1.68], [0.0, 1.7]]);
    }

    /// A leaf whose rib runs through `rib`. It is `width` wide where `widest` of the way along.
    pub fn leaf(
        &mut self,
        axes: Affine3A,
        rib: &[[f32; 3]],
        [width, widest]: [f32; 2],
        random: &mut Pcg32,
    ) {
        let seed = random.random_range(0.0..99.0);
        let green = rgb(0x3d6230).lerp(rgb(0x86964a), random.random::<f32>().powi(2));
        let skin = worn(0.2, move |own| green * (0.5 * fractal(7.0 * own + seed).x).exp());
        let facing = Vec3::new(random.random_range(-0.9..0.9), random.random_range(0.0..0.8), 1.0);
        self.sheet(axes, &skin, [6, 16], |uv| {
            let tangent = spline(rib, uv.y + 0.01) - spline(rib, uv.y - 0.01);
            let side = tangent.cross(facing).normalize();
            let outline = (PI * uv.y.powf(0.5_f32.log(widest))).sin().max(0.02).powf(0.8);
            let across = (uv.x - 0.5) * width * outline;
            let fold = across.abs() * (0.45 + 0.5 * noise(Vec3::new(5.0 * uv.y, seed, uv.x)).x);
            spline(rib, uv.y) + side * across + side.cross(tangent.normalize()) * fold
        });
    }

    /// A tuft of `count` long leaves that arch out to `reach`. Only a little of that is along z.
    pub fn spider_plant(&mut self, axes: Affine3A, count: u32, reach: f32, random: &mut Pcg32) {
        for _ in 0..count {
            let way = Vec2::from_angle(random.random_range(0.0..TAU)) * Vec2::new(1.0, 0.25);
            let length = reach * random.random_range(0.55..1.0);
            let rise = random.random_range(0.25..1.15);
            let droop = random.random_range(0.1..0.45);
            let rib = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share: f32| {
                let out = way * length * share.powf(1.4) * (1.25 - 0.55 * rise);
                [out.x, length * (1.5 * rise * share - (0.5 * rise + droop) * share.powi(3)), out.y]
            });
            self.leaf(axes, &rib, [random.random_range(0.11..0.2), 0.45], random);
        }
    }

    /// A stem through `points`, with `count` leaves of about `length` along it.
    pub fn vine(
        &mut self,
        axes: Affine3A,
        points: &[[f32; 3]],
        count: u32,
        length: f32,
        random: &mut Pcg32,
    ) {
        self.tube(axes, &plain(0x55602e, 0.4), 0.014, points);
        for number in 1..=count {
            let root =
                spline(points, (number as f32 - random.random_range(0.0..0.6)) / count as f32);
            let side = if number % 2 == 0 { 1.0 } else { -1.0 };
            let way = Vec3::new(
                side * random.random_range(0.3..1.0),
                random.random_range(-0.9..0.5),
                random.random_range(0.1..0.5),
            );
            let way = way.normalize() * length * random.random_range(0.6..1.2);
            let rib =
                [root, root + 0.55 * way + Vec3::Y * 0.1 * length, root + way].map(Vec3::into);
            self.leaf(axes, &rib, [0.68 * way.length(), 0.36], random);
        }
    }

    /// A small box with `label` on its front.
    pub fn carton(&mut self, axes: Affine3A, size: [f32; 3], color: u32, label: &str) {
        let [width, height, _] = size;
        let stripe = format!(
            r##"<rect y="{}" width="999" height="{}" fill="#e4e0d4"/>"##,
            22.0 * height,
            36.0 * height
        );
        let marks = stripe
            + &text(
                label,
                [10.0 * width, 48.0 * height],
                (130.0 * width / label.len() as f32).min(22.0 * height),
                0x202028,
            );
        let print = printed(Vec2::new(width, height), color, &marks, move |own| {
            Vec2::new(own.x + width / 2.0, height - own.y)
        });
        self.block(axes, &print, size, 0.015);
    }

    /// A ball of paper or a dropped cloth, which lies in a heap of `size`.
    pub fn heap(&mut self, axes: Affine3A, material: &Material, size: [f32; 3]) {
        self.sheet(axes, material, [64, 32], |uv| {
            let way = Vec3::NEG_Y.rotate_z(PI * uv.y).rotate_y(TAU * uv.x);
            let folds = fractal(0.8 * way + size[0] * 20.0).abs();
            (way * (0.75 + 0.4 * folds.x) + Vec3::Y * 0.6) * Vec3::from(size) / 2.0
        });
    }

    /// Coins, where they fell within `spread`.
    pub fn coins(&mut self, axes: Affine3A, count: u32, spread: f32, random: &mut Pcg32) {
        for number in 0..count {
            let place = [
                random.random_range(-spread..spread),
                0.004 * number as f32,
                random.random_range(-0.5..0.5) * spread,
            ];
            let color = [0xb87850, 0xb8b8b0, 0xb09850][number as usize % 3];
            self.turned(
                axes * at(place, 0.0),
                &metal(color),
                &[[0.11, 0.0], [0.11, 0.018], [0.09, 0.02], [0.0, 0.018]],
            );
        }
    }
}
