//! Declares a lamp's settings once, for each form in which they are needed.

/// Makes these from the keys of one lamp and those of the stage, which are written as in `settings!`:
///
/// - `Lamp3dSettings`, which is the first lamp and the stage;
/// - `OtherLamp`, in which any key of a lamp may be left out;
/// - `LampSettings`, in which none is, and its `Build`, which has the `fixed` ones;
/// - `LampMut`, through which the panel and the keys change any lamp.
macro_rules! lamp_table {
    (fixed { $($fixed:tt)* } live { $($live:tt)* } stage { $($stage:tt)* }) => {
        lamp_table!(@whole { $($fixed)* } { $($live)* });
        lamp_table!(@keys { $($fixed)* $($live)* } $($stage)*);
    };
    (
        @whole
        { $($(#[doc = $_help:literal])+ $fixed:ident: $fixed_type:ty = $($_usual:expr),+;)* }
        { $($(#[doc = $_about:literal])+ $live:ident: $live_type:ty = $($_default:expr),+;)* }
    ) => {
        /// The settings of one lamp that cannot change while it runs.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Build { $(pub $fixed: $fixed_type,)* }

        /// All that one lamp is, with nothing left out.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct LampSettings { pub build: Build, $(pub $live: $live_type,)* }

        impl OtherLamp {
            /// It, with what it leaves out taken from the `first`.
            fn completed(&self, first: &Lamp3dSettings) -> LampSettings {
                LampSettings {
                    build: Build { $($fixed: self.$fixed.unwrap_or(first.$fixed),)* },
                    $($live: self.$live.unwrap_or(first.$live),)*
                }
            }

            fn spelling_out(lamp: &LampSettings) -> Self {
                Self { $($fixed: Some(lamp.build.$fixed),)* $($live: Some(lamp.$live),)* id: None }
            }
        }
    };
    (
        @keys
        { $($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr $(, $range:expr)?;)* }
        $($stage:tt)*
    ) => {
        settings! {
            /// A lava lamp in three dimensions, on a table in a dark room.
            struct Lamp3dSettings checked by check merged by merge_lamps {
                $($(#[doc = $help])+ $key: $type = $default $(, $range)?;)*
                $($stage)*
            }
        }

        settings! {
            /// One more lamp.
            struct OtherLamp {
                $($(#[doc = $help])+ $key: Option<$type> = None $(, $range)?;)*
                /// What tells it from the others.
                id: Option<u32> = None;
            }
        }

        /// One lamp's settings, to change.
        pub struct LampMut<'a> { $(pub $key: &'a mut $type,)* }

        impl LampMut<'_> {
            /// Takes each value that `lamp` has.
            fn take(self, lamp: &OtherLamp) {
                $(*self.$key = lamp.$key.unwrap_or(*self.$key);)*
            }
        }

        impl Lamp3dSettings {
            /// The lamp numbered `index`, to change. What it has left to the first becomes its own.
            fn lamp_mut(&mut self, index: usize) -> LampMut<'_> {
                let Self { $($key,)* others, .. } = self;
                match index.checked_sub(1).map(|other| &mut others[other]) {
                    None => LampMut { $($key,)* },
                    Some(own) => LampMut { $($key: own.$key.get_or_insert(*$key),)* },
                }
            }
        }
    };
}
pub(super) use lamp_table;
