//! Shaders and pipelines as constant data, so that a test can validate each without a GPU.

use super::shared::profile::PROFILE_ENTRIES;
use crate::look::MAX_LIGHTS;

/// The constants that `shaders/common/` imports from Rust.
const COMMON_CONSTANTS: [(&str, f64); 2] =
    [("MAX_LIGHTS", MAX_LIGHTS as f64), ("PROFILE_ENTRIES", PROFILE_ENTRIES as f64)];

/// A file at the top of `shaders/`, with all that it imports.
pub struct Module {
    pub name: &'static str,
    /// The WGSL that `build.rs` has linked.
    pub linked: &'static str,
    /// What its files import from `package::rust`.
    pub constants: &'static [(&'static str, f64)],
    /// The structs that it shares with Rust.
    #[cfg(test)]
    pub structs: &'static [crate::shader_struct::Layout],
}

/// A [`Module`] of the named file in `shaders/`, with the Rust constants and structs that it uses.
macro_rules! module {
    ($name:literal $(; const $($constant:ident),+)? $(; struct $($shared:ty),+)?) => {
        $crate::gpu::program::Module {
            name: $name,
            linked: include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl")),
            constants: &[$($((stringify!($constant), $constant as f64)),+)?],
            #[cfg(test)]
            structs: &[$($(<$shared>::LAYOUT),+)?],
        }
    };
}
pub(crate) use module;

impl Module {
    /// The whole WGSL text. A whole constant is an abstract integer, and so suits any type.
    pub fn source(&self) -> String {
        let constants = COMMON_CONSTANTS.iter().chain(self.constants);
        let constants: String =
            constants.map(|(name, value)| format!("const {name} = {value};\n")).collect();
        constants + self.linked
    }
}

/// One binding of a bind group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    Uniform,
    /// A texture that can be filtered.
    Texture,
    /// A texture in three dimensions that can be filtered.
    Volume,
    /// A float texture that is only loaded from.
    FloatTable,
    /// An unsigned texture.
    UintTable,
    Sampler,
}

/// The bindings of one bind group, numbered from 0.
pub type Group = &'static [Binding];

/// Group 0 of every program: see `shaders/common/globals.wgsl`.
pub const GLOBALS: Group =
    &[Binding::Uniform, Binding::FloatTable, Binding::Texture, Binding::Sampler];

/// A texture with its own sampler.
pub const SAMPLED: Group = &[Binding::Texture, Binding::Sampler];

/// Adds to what is in the target.
pub const ADD: Option<wgpu::BlendState> = {
    let add = wgpu::BlendComponent {
        dst_factor: wgpu::BlendFactor::One,
        ..wgpu::BlendComponent::REPLACE
    };
    Some(wgpu::BlendState { color: add, alpha: add })
};

/// Replaces the colour in the target, and leaves its alpha.
pub const COLOR_ONLY: Option<wgpu::BlendState> = {
    let (src_factor, dst_factor) = (wgpu::BlendFactor::Zero, wgpu::BlendFactor::One);
    let alpha = wgpu::BlendComponent { src_factor, dst_factor, ..wgpu::BlendComponent::REPLACE };
    Some(wgpu::BlendState { alpha, ..wgpu::BlendState::REPLACE })
};

/// Goes over what is in the target.
pub const OVER: Option<wgpu::BlendState> = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);

/// What a program does with the depth buffer, in a pass that has one. All is drawn at depth 0, so
/// the buffer is a mask, which the GPU tests before it runs a fragment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Depth {
    Ignores,
    /// It takes the pixels that it draws.
    Takes,
    /// It draws only on pixels that have not been taken.
    Avoids,
}

/// All of a pipeline except its constants and its targets' formats.
pub struct Program {
    pub module: &'static Module,
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// Groups 1 and up; an empty one is unused.
    pub groups: &'static [Group],
    pub blend: Option<wgpu::BlendState>,
    pub depth: Depth,
}

impl Program {
    /// A program that replaces every pixel of its target.
    pub const fn fullscreen(
        module: &'static Module,
        fragment: &'static str,
        groups: &'static [Group],
    ) -> Self {
        Self { module, vertex: "fullscreen", fragment, groups, blend: None, depth: Depth::Ignores }
    }
}

/// Values for a shader's `override` declarations.
pub type Constants<'a> = &'a [(&'static str, f32)];
