//! The list of layers, and the structs that have a field for each.

pub mod clock;
pub mod goo;
pub mod jelly;
pub mod lamp3d;
pub mod shape;
pub mod state;
pub mod stick;
pub mod water;
pub mod wax;
pub mod words;

pub use lamp3d::is_retired;

#[cfg(feature = "app")]
use super::controls::Controls;
#[cfg(desktop)]
use super::looping::{LoopFrames, LoopNeeds, LoopTime, Looping};
use super::{Context, Layer, LiveLayer, Setup, casting::Castable};
#[cfg(feature = "app")]
use crate::settings::Setting;
use crate::{Result, settings::settings};

/// Makes [`LayerId`], [`LayerSettings`], [`Layers`] and [`LayerFrames`] from one list.
macro_rules! layers {
    ($($(#[doc = $help:literal])+ $name:ident: $id:ident = $layer:ty;)+ front to back: $($hit:ident),+) => {
        /// Names a layer.
        #[derive(Clone, Copy, Debug, Hash, PartialEq)]
        pub enum LayerId { $($id,)+ }

        impl LayerId {
            /// The order in which a pointer meets them.
            pub const FRONT_TO_BACK: [Self; [$(Self::$id),+].len()] = [$(Self::$hit),+];
        }

        settings! {
            /// The table of each layer that is on.
            struct LayerSettings {
                $($(#[doc = $help])+ $name: Option<<$layer as Layer>::Settings> = None;)+
            }
        }

        /// Each layer that is on.
        #[derive(Clone, Debug, Default)]
        pub struct Layers { $(pub $name: Option<$layer>,)+ }

        /// What each layer has to draw.
        #[derive(Clone, Debug, Default)]
        pub struct LayerFrames { $(pub $name: Option<<$layer as Layer>::Frame>,)+ }

        #[cfg(feature = "app")]
        impl LayerSettings {
            /// The controls of each layer that is on, from the back to the front.
            pub fn controls(&mut self) -> Vec<&mut dyn Controls> {
                self.named_controls().into_iter().map(|(_, table)| table).collect()
            }

            /// Those, each with its layer's id.
            pub fn named_controls(&mut self) -> Vec<(LayerId, &mut dyn Controls)> {
                let mut all: Vec<(LayerId, &mut dyn Controls)> = Vec::new();
                $(if let Some(table) = &mut self.$name {
                    all.push((LayerId::$id, table));
                })+
                all.sort_by_key(|(id, _)| LayerId::FRONT_TO_BACK.iter().position(|other| other == id));
                all.reverse();
                all
            }

            /// The controls of one layer, if it is on.
            pub fn controls_of(&mut self, id: LayerId) -> Option<&mut dyn Controls> {
                match id { $(LayerId::$id => Some(self.$name.as_mut()?),)+ }
            }

            /// Switches one layer off.
            pub fn switch_off(&mut self, id: LayerId) {
                match id { $(LayerId::$id => self.$name = None,)+ }
            }

            /// Picks in each layer what is picked in `other`.
            pub fn take_selection_of(&mut self, other: &Self) {
                $(if let Some((own, other)) = self.$name.as_mut().zip(other.$name.as_ref()) {
                    own.take_selection_of(other);
                })+
            }

            /// Takes out what the command line has `given` to layers that have `played` but are off in
            /// `kept`. Such a layer is off here too, unless the user has replaced one of its given values,
            /// as by typing other words.
            pub fn leave_out_given(&mut self, given: &Self, kept: &Self, played: &Self) {
                $(if let Some((own, given)) = self.$name.as_ref().zip(given.$name.as_ref())
                    && played.$name.is_some()
                    && kept.$name.is_none()
                {
                    let usual = <$layer as Layer>::Settings::default();
                    let mut as_given = own.clone();
                    as_given.merge(&usual, given);
                    let mut users = usual;
                    users.merge(given, own);
                    self.$name = (as_given != *own).then_some(users);
                })+
            }
        }

        impl Layers {
            /// Starts each layer that has a table.
            pub async fn start(settings: LayerSettings, setup: &mut Setup) -> Result<Self> {
                Ok(Self {$($name: match settings.$name {
                    Some(own) => Some(<$layer>::start(own, setup).await?),
                    None => None,
                },)+})
            }

            /// The tables in `new` of the layers that are off or cannot carry on.
            pub fn to_start(&self, new: &LayerSettings, reseeded: bool) -> LayerSettings {
                LayerSettings {$($name: new.$name.as_ref().filter(|new| {
                    self.$name.as_ref().is_none_or(|layer| layer.restarts(new, reseeded))
                }).cloned(),)+}
            }

            /// Takes `new`. Those of [`Self::to_start`] must be in `fresh`; the others carry on.
            pub fn retune(&mut self, new: LayerSettings, fresh: Self, context: &Context<'_>) {
                $(retune(&mut self.$name, new.$name, fresh.$name, context);)+
            }

            /// A copy of the layers that `is_wanted` picks.
            pub fn copy_of(&self, is_wanted: impl Fn(LayerId) -> bool) -> Self {
                Self { $($name: self.$name.as_ref().filter(|_| is_wanted(LayerId::$id)).cloned(),)+ }
            }

            /// A copy of the layers that `other` has too.
            pub fn copy_like(&self, other: &Self) -> Self {
                self.copy_of(|id| other.get(id).is_some())
            }

            /// Takes each layer that is in `copy` back to it.
            pub fn restore(&mut self, copy: Self, context: &Context<'_>) {
                $(if let Some((layer, before)) = self.$name.as_mut().zip(copy.$name) {
                    layer.restore(before, context);
                })+
            }

            /// The settings in effect.
            pub fn settings(&self) -> LayerSettings {
                LayerSettings { $($name: self.$name.as_ref().map(Layer::settings).cloned(),)+ }
            }

            /// Settings that start each layer as it is now.
            pub fn snapshot(&self, context: &Context<'_>) -> LayerSettings {
                LayerSettings { $($name: self.$name.as_ref().map(|layer| layer.snapshot(context)),)+ }
            }

            /// What to draw now.
            pub fn frames(&self, context: &Context<'_>) -> LayerFrames {
                LayerFrames { $($name: self.$name.as_ref().and_then(|layer| layer.frame(context)),)+ }
            }

            /// What they ask of a loop that starts now.
            #[cfg(desktop)]
            pub fn loop_needs(&self, context: &Context<'_>) -> LoopNeeds {
                let mut needs = LoopNeeds::default();
                $(if let Some(layer) = &self.$name {
                    needs = needs.and(<$layer as Layer>::Frame::loop_needs(layer, context));
                })+
                needs
            }

            /// What to draw at `time` of a loop that starts with these layers. See [`LoopFrames`].
            #[cfg(desktop)]
            pub fn loop_frames(
                &self,
                start: &LayerFrames,
                running: LayerFrames,
                earlier: Option<&LayerFrames>,
                time: LoopTime<'_>,
            ) -> LayerFrames {
                LayerFrames {$($name: match (&self.$name, &start.$name, running.$name) {
                    (Some(layer), Some(start), Some(running)) => {
                        let earlier = earlier.and_then(|earlier| earlier.$name.as_ref());
                        Some(Looping::in_loop(layer, LoopFrames { start, running, earlier }, time))
                    }
                    (_, _, running) => running,
                },)+}
            }

            /// One layer, if it is on.
            pub fn get(&self, id: LayerId) -> Option<&dyn LiveLayer> {
                match id { $(LayerId::$id => Some(self.$name.as_ref()?),)+ }
            }

            /// One layer to change, if it is on.
            pub fn get_mut(&mut self, id: LayerId) -> Option<&mut dyn LiveLayer> {
                match id { $(LayerId::$id => Some(self.$name.as_mut()?),)+ }
            }
        }
    };
}

layers! {
    /// The goo layer.
    goo: Goo = goo::GooLayer;
    /// The wax layer.
    wax: Wax = wax::WaxLayer;
    /// The jelly layer.
    jelly: Jelly = jelly::JellyLayer;
    /// The shape layer.
    shape: Shape = shape::ShapeLayer;
    /// The water layer.
    water: Water = water::WaterLayer;
    /// The stick layer.
    stick: Stick = stick::StickLayer;
    /// The 3D lamp.
    lamp3d: Lamp3d = lamp3d::Lamp3dLayer;
    /// The words layer.
    words: Words = words::WordsLayer;
    /// The clock layer.
    clock: Clock = clock::ClockLayer;

    front to back: Stick, Clock, Words, Water, Jelly, Shape, Goo, Wax, Lamp3d
}

#[cfg(feature = "app")]
impl LayerSettings {
    /// A step of the store's migration: takes what counted in a widget's own copy of a preset.
    pub fn take_widget_colors(&mut self, kept: &Self) {
        if let Some((own, kept)) = self.lamp3d.as_mut().zip(kept.lamp3d.as_ref()) {
            own.take_colors_of(kept);
        }
    }
}

impl LayerSettings {
    /// The layers whose things the user has put in the picture. A lamp is one only in a photograph.
    #[cfg(feature = "app")]
    pub fn to_arrange(&self) -> Vec<LayerId> {
        let is_in_photo = self.lamp3d.as_ref().is_some_and(|lamp| lamp.photo.is_some());
        let all = [
            self.words.is_some().then_some(LayerId::Words),
            self.clock.is_some().then_some(LayerId::Clock),
            self.shape.is_some().then_some(LayerId::Shape),
            is_in_photo.then_some(LayerId::Lamp3d),
        ];
        all.into_iter().flatten().collect()
    }

    /// Whether they have a 3D lamp.
    #[cfg(feature = "app")]
    pub fn has_lamp(&self) -> bool {
        self.lamp3d.is_some()
    }

    /// Whether they have a lamp that can cast things in its wax.
    #[cfg(feature = "app")]
    pub fn can_cast(&self) -> bool {
        self.lamp3d.as_ref().is_some_and(|lamp| !lamp.glitter)
    }

    /// Whether that is so wide that what is added should start in its wax. In a bottle it would be small.
    #[cfg(feature = "app")]
    pub fn suits_new_casts(&self) -> bool {
        self.can_cast() && self.lamp3d.as_ref().is_some_and(|lamp| lamp.bottle.fills_picture())
    }
}

impl LayerFrames {
    /// The shape, unless it is flat and so no part of the goo's field.
    pub fn shape_in_goo(&self) -> Option<&shape::ShapeFrame> {
        self.shape.as_ref().filter(|shape| !shape.is_flat)
    }
}

impl Layers {
    /// The lamp that casts things in its wax, and the layers that can be cast, from the top of it down.
    pub fn for_casting(
        &mut self,
    ) -> (Option<&mut lamp3d::Lamp3dLayer>, [Option<&mut dyn Castable>; 3]) {
        let castable = [
            self.shape.as_mut().map(|own| own as &mut dyn Castable),
            self.clock.as_mut().map(|own| own as &mut dyn Castable),
            self.words.as_mut().map(|own| own as &mut dyn Castable),
        ];
        (self.lamp3d.as_mut(), castable)
    }

    /// The layers that are on, from the front to the back.
    pub fn iter(&self) -> impl Iterator<Item = (LayerId, &dyn LiveLayer)> {
        LayerId::FRONT_TO_BACK.into_iter().filter_map(|id| Some((id, self.get(id)?)))
    }

    /// Calls `visit` with each layer that is on, from the back to the front.
    pub fn for_each(&mut self, mut visit: impl FnMut(LayerId, &mut dyn LiveLayer)) {
        for id in LayerId::FRONT_TO_BACK.into_iter().rev() {
            if let Some(layer) = self.get_mut(id) {
                visit(id, layer);
            }
        }
    }
}

fn retune<L: Layer>(
    slot: &mut Option<L>,
    new: Option<L::Settings>,
    fresh: Option<L>,
    context: &Context<'_>,
) {
    *slot = match (new, fresh, slot.take()) {
        (Some(_), Some(mut fresh), old) => {
            old.into_iter().for_each(|old| fresh.follow(old, context));
            Some(fresh)
        }
        (Some(new), None, Some(mut layer)) => {
            layer.retune(new, context);
            Some(layer)
        }
        _ => None,
    };
}
