//! Tests of layers that act on each other, and of the world as a whole.

mod stick;
mod water;
