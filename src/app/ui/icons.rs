//! The icons, as lines, since the font has none.

use egui::{Color32, Painter, Pos2, Stroke, vec2};

/// Lines through points, each from -10 to 10 with y down. A lone point is a dot.
pub type Icon = &'static [&'static [[i8; 2]]];

/// Arrows in four directions.
pub const MOVE: Icon = &[
    &[[-9, 0], [9, 0]],
    &[[0, -9], [0, 9]],
    &[[-3, -6], [0, -9], [3, -6]],
    &[[-3, 6], [0, 9], [3, 6]],
    &[[-6, -3], [-9, 0], [-6, 3]],
    &[[6, -3], [9, 0], [6, 3]],
];
/// Three bars.
pub const MENU: Icon = &[&[[-8, -6], [8, -6]], &[[-8, 0], [8, 0]], &[[-8, 6], [8, 6]]];
/// A diagonal arrow with two heads.
pub const RESIZE: Icon =
    &[&[[-7, -7], [7, 7]], &[[-7, 0], [-7, -7], [0, -7]], &[[7, 0], [7, 7], [0, 7]]];

/// Four squares.
pub const SCENES: Icon = &[
    &[[-8, -8], [-2, -8], [-2, -2], [-8, -2], [-8, -9]],
    &[[2, -8], [8, -8], [8, -2], [2, -2], [2, -9]],
    &[[-8, 2], [-2, 2], [-2, 8], [-8, 8], [-8, 1]],
    &[[2, 2], [8, 2], [8, 8], [2, 8], [2, 1]],
];
/// Two upright bars.
pub const PAUSE: Icon = &[&[[-4, -8], [-4, 8]], &[[4, -8], [4, 8]]];
/// A triangle that points right.
pub const PLAY: Icon = &[&[[-5, 0], [-5, -8], [8, 0], [-5, 8], [-5, 0]]];
/// Two sliders.
pub const SETTINGS: Icon = &[&[[-9, -5], [9, -5]], &[[-9, 5], [9, 5]], &[[-4, -5]], &[[4, 5]]];
/// The four corners of a frame.
pub const FULLSCREEN: Icon = &[
    &[[-8, -3], [-8, -8], [-3, -8]],
    &[[8, -3], [8, -8], [3, -8]],
    &[[-8, 3], [-8, 8], [-3, 8]],
    &[[8, 3], [8, 8], [3, 8]],
];
/// A diagonal cross.
pub const CROSS: Icon = &[&[[-6, -6], [6, 6]], &[[-6, 6], [6, -6]]];

/// A bookmark.
pub const SAVE: Icon = &[&[[-6, 0], [-6, -8], [6, -8], [6, 7], [0, 2], [-6, 7], [-6, 0]]];
/// A folder.
pub const OPEN: Icon =
    &[&[[-9, 0], [-9, -7], [-3, -7], [-1, -4], [9, -4], [9, 7], [-9, 7], [-9, 0]]];
/// A camera.
pub const CAMERA: Icon = &[
    &[[-9, 0], [-9, -4], [-4, -4], [-3, -7], [3, -7], [4, -4], [9, -4], [9, 7], [-9, 7], [-9, 0]],
    &[[0, 1]],
];
/// An arrow that turns back.
pub const UNDO: Icon = &[
    &[[-8, -3], [3, -3], [6, -2], [8, 1], [8, 3], [6, 6], [3, 7], [-3, 7]],
    &[[-4, -7], [-8, -3], [-4, 1]],
];
/// An arrow that turns forward.
pub const REDO: Icon = &[
    &[[8, -3], [-3, -3], [-6, -2], [-8, 1], [-8, 3], [-6, 6], [-3, 7], [3, 7]],
    &[[4, -7], [8, -3], [4, 1]],
];
/// A clock's face.
pub const CLOCK: Icon = &[
    &[
        [0, -8],
        [4, -7],
        [7, -4],
        [8, 0],
        [7, 4],
        [4, 7],
        [0, 8],
        [-4, 7],
        [-7, 4],
        [-8, 0],
        [-7, -4],
        [-4, -7],
        [0, -8],
    ],
    &[[0, -5], [0, 0], [4, 2]],
];
/// A triangle that points back at a bar.
pub const RESTART: Icon = &[&[[-7, -7], [-7, 7]], &[[7, 0], [7, -7], [-3, 0], [7, 7], [7, 0]]];
/// An arrow that goes round.
pub const RESET: Icon = &[
    &[
        [-8, -3],
        [-4, -7],
        [0, -8],
        [4, -7],
        [7, -4],
        [8, 0],
        [7, 4],
        [4, 7],
        [0, 8],
        [-4, 7],
        [-7, 4],
    ],
    &[[-8, -8], [-8, -3], [-3, -3]],
];
/// A question mark.
pub const HELP: Icon =
    &[&[[-5, -4], [-4, -7], [0, -9], [4, -7], [5, -4], [4, -2], [0, 1], [0, 4]], &[[0, 6], [0, 8]]];
/// An arrow out of a box.
pub const LINK: Icon = &[
    &[[-2, -7], [-8, -7], [-8, 8], [7, 8], [7, 2]],
    &[[-1, 1], [8, -8]],
    &[[2, -8], [8, -8], [8, -2]],
];
/// A pencil.
pub const PENCIL: Icon =
    &[&[[-6, 6], [-5, 2], [3, -6], [6, -3], [-2, 5], [-6, 6]], &[[1, -4], [4, -1]]];
/// Three small dots.
pub const MORE: Icon = &[&[[-6, 0], [-4, 0]], &[[-1, 0], [1, 0]], &[[4, 0], [6, 0]]];

/// Draws `icon` round `centre`.
pub fn paint(painter: &Painter, icon: Icon, centre: Pos2, color: Color32) {
    for line in icon {
        let points: Vec<_> =
            line.iter().map(|[x, y]| centre + vec2((*x).into(), (*y).into())).collect();
        match points[..] {
            [dot] => painter.circle_filled(dot, 3.4, color),
            _ => painter.line(points, Stroke::new(2.0, color)),
        };
    }
}
