//! What is in each room. Lamps may stand anywhere along z = 0, so only flat things come within 0.7 of that.

use crate::{
    camera::View,
    materials::{cloth, crumbs, fractal, masonry, metal, noise, plain, plaster, rgb, wood},
    mesh::{Model, at, lean, spline, tip},
    prints::{handwriting, month, snapshot, text},
};
use glam::{Affine3A, Vec2, Vec3};
use rand::RngExt;
use rand_pcg::Pcg32;

/// A room, ready to be traced.
pub struct Room {
    pub model: Model,
    pub view: View,
    /// The z of what is behind the lamp.
    pub wall: f32,
}

type Furnishing = fn() -> Room;

/// Each room, by the name of its files.
pub const ALL: [(&str, Furnishing); 3] = [("curtain", curtain), ("desk", desk), ("shelf", shelf)];

const HERE: Affine3A = Affine3A::IDENTITY;
const BLUE_INK: u32 = 0x1c2a66;
const BLACK_INK: u32 = 0x222222;
const PAPER: u32 = 0xe6e3da;
/// Wider than any plate shows.
const WIDE: f32 = 30.0;

/// A desk that is worked at, with a pinboard on its wall.
fn desk() -> Room {
    const WALL: f32 = -2.1;
    let random = &mut Pcg32::new(5, 1);
    let mut room = Model::default();
    room.block(at([0.0, -2.0, WALL - 0.5], 0.0), &plaster(0xd2cdc2), [WIDE, 12.0, 1.0], 0.01);
    room.block(at([0.0, -0.3, 2.45], 0.0), &wood(0xa27a52), [WIDE, 0.3, 9.0], 0.02);

    let board = at([-1.75, 1.95, WALL], 0.0) * lean(0.8);
    room.block(board, &crumbs(0xa87d50), [3.9, 3.4, 0.1], 0.01);
    room.block(board, &wood(0xc7a679), [4.0, 0.13, 0.26], 0.02);
    for side in [-1.98, 1.98] {
        room.block(board * at([side, 0.0, 0.0], 0.0), &wood(0xc7a679), [0.13, 3.4, 0.26], 0.02);
    }
    let bill = text("CORNER SHOP", [7.0, 22.0], 7.5, BLACK_INK)
        + &String::from_iter((0..9).map(|line| {
            text(
                &format!("item {line}0{line} . . {}.{}9", line % 4, line * 7 % 10),
                [5.0, 36.0 + 9.0 * line as f32],
                6.0,
                0x555555,
            )
        }));
    let pinned = [
        ([-0.55, 3.95], [0.95, 1.25], PAPER, snapshot([6.0, 6.0, 89.0, 98.0], 4), -7.0),
        (
            [-0.62, 2.72],
            [0.76, 0.76],
            0xe8d86a,
            handwriting([6.0, 8.0, 70.0, 66.0], BLUE_INK, random),
            5.0,
        ),
        ([-1.55, 3.6], [0.62, 1.45], 0xeeeeea, bill, 3.0),
        (
            [-2.55, 4.2],
            [1.45, 2.0],
            PAPER,
            handwriting([12.0, 16.0, 135.0, 180.0], BLACK_INK, random),
            -2.0,
        ),
        ([-3.2, 3.0], [1.0, 0.72], PAPER, snapshot([0.0, 0.0, 100.0, 72.0], 9), 9.0),
        (
            [-1.2, 4.9],
            [0.76, 0.76],
            0xe89ab0,
            handwriting([6.0, 8.0, 70.0, 50.0], BLACK_INK, random),
            -4.0,
        ),
    ];
    for (number, ([x, y], size, color, marks, leaning)) in pinned.into_iter().enumerate() {
        let place = at([x, y, WALL + 0.055 + 0.012 * number as f32], 0.0) * lean(leaning);
        room.paper(place, size, color, &marks, random.random_range(0.06..0.2));
        room.pin(place, [0xb82020, 0x2050b0, 0xe0c020][number % 3]);
    }
    let calendar = at([4.3, 4.3, WALL + 0.02], 0.0) * lean(-1.5);
    room.paper(
        calendar,
        [1.52, 2.3],
        PAPER,
        &(snapshot([6.0, 12.0, 146.0, 92.0], 2) + &month(112.0)),
        0.12,
    );
    room.pin(calendar, 0xd0d0d0);
    room.paper(
        at([0.95, 3.75, WALL + 0.01], 0.0) * lean(-6.0),
        [0.76, 0.76],
        0xa8dc9a,
        &handwriting([6.0, 6.0, 70.0, 56.0], BLACK_INK, random),
        0.17,
    );

    room.pot(at([1.55, 0.0, -1.4], 0.0), 0.58, 0xa8603c);
    room.spider_plant(at([1.55, 0.95, -1.4], 0.0), 34, 2.3, random);
    let pile = room.book_pile(at([-1.75, 0.0, -0.8], 5.0), 4, random);
    room.pens(at([-1.08, pile, -1.4], 200.0), 0x30485e, random);
    room.carton(at([-2.1, pile, -1.3], -17.0), [0.8, 0.3, 0.5], 0x3068a8, "Staples");
    room.book_row(at([-6.6, 0.0, -0.72], 0.0), 11, random);
    room.mug(at([2.75, 0.0, -1.05], -30.0), 0xd8d4c8);
    room.bottle(at([3.5, 0.0, -1.6], -10.0), [0.34, 2.1, 0.42], 0x2a4a30, "Tonic");
    room.carton(at([4.7, 0.0, -1.45], 12.0), [1.3, 0.9, 1.0], 0x8fb0a8, "Tissues");
    room.heap(at([4.7, 0.85, -1.45], 0.0), &plain(0xeeeeee, 0.9), [0.7, 0.7, 0.3]);
    room.book_pile(at([6.6, 0.0, -0.8], -9.0), 3, random);
    room.heap(at([-0.75, 0.0, -0.95], 0.0), &plain(PAPER, 0.7), [0.42, 0.42, 0.42]);

    let rubber = plain(0x161616, 0.3);
    room.tube(
        HERE,
        &rubber,
        0.028,
        &[
            [0.0, 0.03, -0.1],
            [0.5, 0.03, -0.5],
            [0.95, 0.03, -0.62],
            [0.6, 0.05, -1.2],
            [0.55, 0.03, -1.8],
            [0.3, 0.2, -2.0],
            [0.35, 0.9, -1.95],
        ],
    );
    room.block(at([0.45, 0.7, WALL], 0.0), &plain(0xe0ded6, 0.2), [0.86, 0.86, 0.2], 0.04);
    room.block(at([0.36, 0.88, WALL + 0.2], 0.0), &rubber, [0.36, 0.42, 0.3], 0.07);
    room.tube(
        HERE,
        &plain(0xe4e4e0, 0.3),
        0.018,
        &[
            [3.9, 0.02, -2.0],
            [3.7, 0.02, -0.8],
            [2.6, 0.02, -0.2],
            [2.9, 0.04, 0.35],
            [3.3, 0.02, -0.1],
            [2.3, 0.02, 0.1],
            [1.7, 0.02, 0.9],
            [2.0, 0.02, 1.6],
            [1.4, 0.02, 3.5],
            [1.9, 0.02, 6.0],
        ],
    );
    let lying = tip(90.0);
    room.paper(
        at([-2.0, 0.005, 0.3], -21.0) * lying,
        [1.48, 2.1],
        PAPER,
        &handwriting([12.0, 10.0, 135.0, 190.0], BLUE_INK, random),
        0.04,
    );
    room.paper(
        at([-3.4, 0.002, -0.2], 14.0) * lying,
        [2.2, 1.1],
        0xc0a070,
        &handwriting([70.0, 40.0, 170.0, 90.0], BLACK_INK, random),
        0.03,
    );
    room.pen(at([-1.15, 0.07, 0.95], 24.0) * lean(90.0), 0x1c3c96, 1.4);
    room.coins(at([1.25, 0.0, 0.35], 0.0), 4, 0.4, random);
    Room { model: room, view: View { pitch: 8.0, yaw: 9.0, roll: 1.3 }, wall: WALL }
}

/// A sideboard before a drawn curtain, where things are put down.
fn curtain() -> Room {
    const WALL: f32 = -2.2;
    let random = &mut Pcg32::new(8, 2);
    let mut room = Model::default();
    let sprigs = cloth(|own| {
        let ground = rgb(0xb7ab98);
        let tile = (own.truncate() / 0.9).round();
        let from_sprig = own.truncate() - 0.9 * tile - 0.16 * noise(tile.extend(3.0)).truncate();
        let petals = 0.11
            + 0.035 * (5.0 * from_sprig.to_angle() + tile.x).sin()
            + 0.05 * noise(14.0 * own).x;
        let is_stripe =
            (own.x / 0.9).rem_euclid(1.0) > 0.46 && (own.x / 0.9).rem_euclid(1.0) < 0.52;
        let is_sprig = from_sprig.length() < petals && (tile.x + tile.y) % 2.0 == 0.0;
        if is_sprig {
            rgb(0x84766a)
        } else if is_stripe {
            0.6 * ground
        } else {
            ground
        }
    });
    room.sheet(HERE, &sprigs, [900, 40], |uv| {
        let flat = Vec2::new((uv.x - 0.5) * WIDE, 8.0 * uv.y - 2.0);
        let sway = fractal(Vec3::new(0.5 * flat.x, 0.11 * flat.y, 0.0));
        let phase = 6.3 * flat.x + 2.6 * sway.x;
        let depth = (0.19 + 0.08 * sway.y) * phase.sin() + 0.08 * sway.z;
        Vec3::new(flat.x + 0.06 * (2.0 * phase).sin(), flat.y, WALL - 0.3 + depth)
    });
    room.block(at([0.0, -0.25, -0.3], 0.0), &wood(0x6e4a30), [WIDE, 0.25, 3.8], 0.06);
    for door in -3..=3 {
        let x = 4.2 * door as f32 + 1.3;
        room.block(at([x, -4.3, 1.3], 0.0), &wood(0x5e3e28), [4.15, 4.0, 0.2], 0.03);
        room.turned(
            at([x, -0.9, 1.4], 0.0) * tip(-90.0),
            &metal(0xb09850),
            &[[0.06, 0.0], [0.05, 0.12], [0.14, 0.2], [0.0, 0.27]],
        );
    }

    let vase = at([-1.15, 0.0, -1.35], 0.0);
    room.turned(
        vase,
        &plain(0x8fa3a0, 0.1),
        &[
            [0.28, 0.0],
            [0.44, 0.35],
            [0.45, 0.8],
            [0.22, 1.35],
            [0.17, 1.6],
            [0.22, 1.75],
            [0.15, 1.7],
        ],
    );
    for [x, y] in [[0.95, 3.7], [0.35, 4.3], [-0.5, 4.0], [-1.2, 3.2], [1.25, 2.7]] {
        room.vine(
            vase,
            &[[0.0, 1.5, 0.0], [0.12 * x, 2.1, 0.02], [0.5 * x, 0.8 * y, 0.1], [x, y, 0.15]],
            11,
            0.36,
            random,
        );
    }
    room.framed(
        at([1.3, 0.0, -1.35], -19.0) * tip(11.0),
        [1.35, 1.85],
        &wood(0x30241c),
        &snapshot([14.0, 14.0, 121.0, 160.0], 12),
    );
    room.paper(
        at([0.85, 2.15, -1.72], -15.0) * lean(12.0),
        [0.6, 0.8],
        PAPER,
        &handwriting([5.0, 4.0, 55.0, 44.0], BLUE_INK, random),
        0.02,
    );
    let pile = room.book_pile(at([-2.95, 0.0, -0.8], -6.0), 2, random);
    room.mug(at([-2.5, pile, -1.3], 150.0), 0x9a3a2a);
    room.bottle(at([-3.4, pile, -1.5], 15.0), [0.2, 0.8, 0.9], 0x6a3a10, "Vit D");
    room.bottle(at([2.5, 0.0, -1.0], 10.0), [0.38, 0.85, 0.95], 0xc8b890, "Cedar");
    room.bottle(at([3.15, 0.0, -1.65], -25.0), [0.37, 3.0, 0.36], 0x14200f, "Rioja");
    room.heap(at([4.6, 0.0, -1.2], 20.0), &cloth(|_| rgb(0x4a5468)), [2.0, 0.75, 1.0]);
    room.carton(at([1.75, 0.0, -0.75], 31.0), [0.55, 0.16, 0.36], 0xb08820, "Matches");
    room.pot(at([-5.3, 0.0, -1.3], 0.0), 0.62, 0xcfcabd);
    room.spider_plant(at([-5.3, 1.0, -1.3], 0.0), 26, 2.0, random);
    room.book_row(at([5.9, 0.0, -0.75], 0.0), 7, random);
    room.coins(at([-1.4, 0.0, 0.2], 0.0), 6, 0.5, random);
    room.paper(
        at([2.2, 0.004, -0.2], -28.0) * tip(90.0),
        [2.2, 1.1],
        PAPER,
        &handwriting([70.0, 40.0, 170.0, 90.0], BLACK_INK, random),
        0.05,
    );
    room.tube(
        HERE,
        &plain(0x161616, 0.3),
        0.028,
        &[
            [0.0, 0.03, -0.1],
            [-0.5, 0.03, -0.5],
            [-0.2, 0.03, -0.9],
            [0.6, 0.03, -1.0],
            [0.4, 0.05, -2.1],
            [0.3, -0.5, -2.3],
        ],
    );
    Room { model: room, view: View { pitch: 7.0, yaw: -7.0, roll: -1.1 }, wall: WALL }
}

/// A long shelf on a wall of painted brick.
fn shelf() -> Room {
    const WALL: f32 = -1.9;
    const BRICK: Vec2 = Vec2::new(2.25, 0.75);
    const JOINT: f32 = 0.09;
    let random = &mut Pcg32::new(3, 3);
    let mut room = Model { books: 11, ..Model::default() };
    room.block(
        at([0.0, -4.0, WALL - 0.55], 0.0),
        &masonry(rgb(0xb5b0a6), 0.0),
        [WIDE, 12.0, 1.0],
        0.01,
    );
    for course in -5..9 {
        for column in -6..7 {
            let x = BRICK.x
                * (column as f32 + 0.5 * (course % 2) as f32 + random.random_range(-0.012..0.012));
            let place = at(
                [
                    x + 0.4,
                    BRICK.y * course as f32 + 0.2,
                    WALL - 0.25 + random.random_range(-0.02..0.02),
                ],
                random.random_range(-0.8..0.8),
            );
            let paint = masonry(
                rgb(0xcbc5ba) * random.random_range(0.86..1.05),
                random.random_range(0.0..99.0),
            );
            room.block(
                place * lean(random.random_range(-0.5..0.5)),
                &paint,
                [BRICK.x - JOINT, BRICK.y - JOINT, 0.5],
                0.05,
            );
        }
    }
    room.block(at([0.0, -0.2, -0.6], 0.0), &wood(0x9a7248), [WIDE, 0.2, 2.8], 0.03);
    let iron = plain(0x1a1a1a, 0.35);
    for x in [-6.4, -2.3, 2.9, 7.0] {
        room.tube(
            at([x, -0.2, 0.0], 0.0),
            &iron,
            0.05,
            &[[0.0, 0.0, 0.5], [0.02, -0.35, -0.8], [0.0, -1.5, WALL]],
        );
    }

    room.book_row(at([-3.3, 0.0, -0.72], 0.0), 8, random);
    room.book_row(at([4.2, 0.0, -0.72], 0.0), 10, random);
    let pile = room.book_pile(at([1.65, 0.0, -0.74], -3.0), 5, random);
    let plant = at([1.3, pile, -1.3], 0.0);
    room.pot(plant, 0.46, 0xa8603c);
    for [x, rise, end] in [
        [-0.95, 1.5, 0.2],
        [1.3, 1.2, -0.6],
        [-0.5, 2.1, 2.0],
        [0.7, 1.9, 1.3],
        [-0.7, 1.0, -0.5],
        [0.1, 1.7, 2.2],
    ] {
        room.vine(
            plant,
            &[
                [0.0, 0.8, 0.0],
                [0.4 * x, rise, 0.15],
                [0.85 * x, 0.6 * rise + 0.4 * end, 0.3],
                [x, end, 0.35],
            ],
            7,
            0.46,
            random,
        );
    }
    room.bottle(at([3.35, 0.0, -1.2], -15.0), [0.42, 1.3, 0.85], 0x7a5a28, "Buttons");
    room.framed(
        at([-4.6, 0.0, -1.25], 6.0) * tip(13.0),
        [1.6, 2.2],
        &iron,
        &snapshot([20.0, 20.0, 140.0, 190.0], 7),
    );
    room.carton(at([-6.5, 0.0, -1.25], 4.0), [1.7, 1.0, 1.1], 0xa88658, "Cables");
    room.carton(at([-6.4, 1.0, -1.3], -9.0), [1.2, 0.45, 0.9], 0x803028, "Cards");
    room.pens(at([-3.85, 0.0, -1.1], 120.0), 0xc8b040, random);
    room.coins(at([-0.9, 0.0, 0.3], 0.0), 3, 0.25, random);

    let string = [
        [-9.0, 4.4],
        [-6.5, 3.5],
        [-4.0, 4.2],
        [-1.6, 3.45],
        [0.4, 3.6],
        [2.2, 4.25],
        [5.0, 3.5],
        [9.0, 4.3],
    ]
    .map(|[x, y]| [x, y, WALL + 0.08]);
    room.tube(HERE, &plain(0x8a7550, 0.8), 0.014, &string);
    for (seed, share) in [0.1, 0.2, 0.37, 0.45, 0.53, 0.66, 0.8, 0.87].into_iter().enumerate() {
        let place = at(spline(&string, share).into(), random.random_range(-5.0..5.0))
            * lean(random.random_range(-8.0..8.0));
        room.paper(
            place,
            [0.62, 0.9],
            PAPER,
            &snapshot([5.0, 7.0, 57.0, 68.0], 20 + seed as u32),
            0.08,
        );
        room.block(place * at([0.0, -0.14, 0.05], 0.0), &wood(0xc7a679), [0.05, 0.28, 0.07], 0.01);
    }
    Room { model: room, view: View { pitch: 4.0, yaw: 2.5, roll: 0.5 }, wall: WALL }
}
