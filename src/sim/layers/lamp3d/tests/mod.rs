//! Tests of the lamps as a layer. Their statistics over minutes are in tests/suite/lamp3d.rs.

mod casting;
mod gestures;
mod glitter;
mod pace;
mod pictures;
mod rooms;
mod row;
