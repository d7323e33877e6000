//! A frame's time, pass by pass.

use goolamp::internal::Timing;

/// The labels of the passes of `frame`, each once, in their order.
pub fn labels(frame: &Timing) -> Vec<&'static str> {
    let mut labels = Vec::new();
    for (label, _) in &frame.passes {
        if !labels.contains(label) {
            labels.push(*label);
        }
    }
    labels
}

/// The milliseconds that the passes with this `label` took in `frame`, which is 0 if it had none.
pub fn time_of(frame: &Timing, label: &str) -> f64 {
    frame.passes.iter().filter(|pass| pass.0 == label).fold(0.0, |sum, pass| sum + pass.1)
}
