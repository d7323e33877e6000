//! Structs that Rust and WGSL share. A test holds the two declarations together.

/// Declares a plain struct that has a counterpart of the same name in WGSL. Fields whose names start
/// with an underscore are padding, which WGSL adds by itself.
macro_rules! shader_struct {
    (
        $(#[$about:meta])*
        struct $name:ident { $($(#[$help:meta])* $field:ident: $type:ty,)+ }
    ) => {
        $(#[$about])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        pub struct $name {
            $($(#[$help])* pub $field: $type,)+
        }

        impl $name {
            /// The struct's name and size, and each field's name, offset and size.
            #[cfg(test)]
            pub const LAYOUT: $crate::shader_struct::Layout = (
                stringify!($name),
                size_of::<Self>(),
                &[$((stringify!($field), std::mem::offset_of!(Self, $field), size_of::<$type>()),)+],
            );
        }
    };
}
pub(crate) use shader_struct;

/// A struct's name and size, and each field's name, offset and size.
#[cfg(test)]
pub type Layout = (&'static str, usize, &'static [(&'static str, usize, usize)]);
