//! Tests of layers that act on each other, and of the world as a whole.

mod abuse;
mod arranging;
mod changes;
mod damage;
mod play;
mod saving;
mod stick;
mod water;
