// The 3D lamp's entry points, in the order of its passes. docs/lamp3d.md says what each does.

import package::lamp3d::gbuffer::{lamp_corner, lamp_gbuffer};
import package::lamp3d::inside::{glass_corner, inside};
import package::lamp3d::tank::tank;
import package::lamp3d::refine::{mark_edges, stretch_corner, stretch};
import package::lamp3d::specks::{speck_corner, speck};
import package::lamp3d::glitter::{flake_corner, spark_corner, spark};
import package::lamp3d::lens::{shrink_corner, shrink, blur};
import package::lamp3d::compose::{
    room_sensor_corner, light_room, show_room, glow, metal_sensor_corner, show_metal, glass_sensor_corner,
    show_glass, show_tank,
};
