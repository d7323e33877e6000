//! `cargo bench` runs every section; `cargo bench -- goo presets` runs only those.
//!
//! Speeds are ratios within one run, because they are all that carries over between machines.

mod frames;
mod import;
mod passes;
mod steps;
mod window;

const FULL_HD: [u32; 2] = [1920, 1080];

type Section = (&'static str, fn() -> goolamp::Result<()>);

const SECTIONS: &[Section] = &[
    ("goo", frames::goo),
    ("lit", frames::lit),
    ("presets", frames::presets),
    ("colors", frames::own_colors),
    ("import", import::svg),
    ("wax", steps::wax),
    ("lamp3d", steps::lamp3d),
    ("window", window::lamp3d),
    ("bytes", window::bytes),
    ("jelly", steps::jelly),
    ("pile", steps::falling_pile),
];

fn main() -> goolamp::Result<()> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!("{}", goolamp::internal::Stopwatch::new([1, 1])?.describe());
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n== {name}");
            run()?;
        }
    }
    Ok(())
}

/// The middle value, which a stray slow run does not move.
fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
