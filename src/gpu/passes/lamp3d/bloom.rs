//! The bloom: the glass's light, shrunk and blurred at two widths.

use super::programs::{BLUR, SHRINK};
use crate::gpu::{
    context::{GpuContext, HALF_FLOATS},
    layer_pass::View,
    pipelines::PipelineList,
    recorder::{CLEAR, OVERWRITE, Recorder},
    sampled::Sampled,
};

/// Cells along the picture's shorter side.
const CELLS: f32 = 90.0;
/// The blurs: the step between taps, in cells, and the share that is left unblurred. A small window
/// has half the cells each way, and half the steps.
const BLURS: [[(&str, f32); 3]; 4] = [
    [("STEP_X", 1.0), ("STEP_Y", 0.0), ("UNBLURRED", 0.0)],
    [("STEP_X", 0.0), ("STEP_Y", 1.0), ("UNBLURRED", 0.0)],
    [("STEP_X", 3.0), ("STEP_Y", 0.0), ("UNBLURRED", 0.3)],
    [("STEP_X", 0.0), ("STEP_Y", 3.0), ("UNBLURRED", 0.3)],
];

/// Two textures, between which it is blurred back and forth.
pub struct Bloom([Sampled; 2]);

impl Bloom {
    /// For the picture of `view`.
    pub fn new(context: &GpuContext, view: &View<'_>) -> Self {
        let cells = CELLS / (1.0 + f32::from(view.is_coarse));
        let pixels_per_cell = (view.size.min_element() as f32 / cells).max(1.0);
        let size = (view.size.as_vec2() / pixels_per_cell).ceil().as_uvec2();
        Self([(); 2].map(|()| Sampled::new(context, context.canvas(size, HALF_FLOATS))))
    }

    /// Lists what [`Self::record`] draws with.
    pub fn list_pipelines(list: &mut PipelineList) {
        list.need(&SHRINK, &[], &[HALF_FLOATS]);
        for constants in &BLURS {
            list.need(&BLUR, constants, &[HALF_FLOATS]);
        }
    }

    /// Where [`Self::record`] leaves it.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.0[0].view
    }

    /// Draws that of `light`, which covers the region. Any lamp's `group` says where that is.
    pub fn record(&self, recorder: &mut Recorder<'_>, group: &wgpu::BindGroup, light: &Sampled) {
        let mut pass = recorder.pass("lamp3d: bloom", &[self.view()], CLEAR);
        pass.quad(&SHRINK, &[], &[group, &light.group]);
        drop(pass);
        for (index, constants) in BLURS.iter().enumerate() {
            let from = &self.0[index % 2];
            let to = &self.0[1 - index % 2];
            let mut pass = recorder.pass("lamp3d: bloom", &[&to.view], OVERWRITE);
            pass.cover(&BLUR, constants, &[&from.group]);
        }
    }
}
