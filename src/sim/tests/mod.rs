//! Tests of layers that act on each other, and of the world as a whole.

mod abuse;
mod damage;
mod keeping;
mod stick;
mod water;
