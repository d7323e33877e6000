//! Memory stays flat, by a count of this thread's allocations.

use goolamp::{Button, Command, Scene, World};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn memory_is_flat_over_100_000_ticks_with_clicks() {
    let mut world = World::new(&Scene::preset("goo").unwrap(), [1280, 720]).unwrap();
    let mut settled = 0;
    for tick in 0..100_000 {
        let position = [f64::from(tick % 17) / 10.0, f64::from(tick % 7) / 10.0];
        world.apply(match tick % 10 {
            0 => Command::Press { id: 0, position, button: Button::Left, shift: false },
            9 => Command::Release { id: 0 },
            _ => Command::Move { id: 0, position },
        });
        world.advance_to(f64::from(tick) / 60.0);
        drop(world.frame());
        if tick == 9_999 {
            settled = LIVE_BYTES.get();
        }
    }
    assert_eq!(LIVE_BYTES.get(), settled);
}

#[test]
fn stepping_either_lamp_allocates_nothing() {
    for name in ["lamp", "lamp3d"] {
        let mut world = World::new(&Scene::preset(name).unwrap(), [1280, 720]).unwrap();
        let (before, allocations) = (world.state(), ALLOCATIONS.get());
        world.advance_to(40.0);
        assert_eq!(ALLOCATIONS.get(), allocations, "{name}");
        let after = world.state();
        assert_ne!((after.wax, after.lamp3d), (before.wax, before.lamp3d));
    }
}
