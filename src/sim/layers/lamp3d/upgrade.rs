//! What earlier releases wrote and today's format lacks. It goes as a scene or a `--set` is read, so
//! that no other code knows of it.

use super::settings::Lamp3dSettings;

/// Whether `key` is one that a stored scene, link or installed entry may have, and that is now ignored.
pub fn is_retired(key: &str) -> bool {
    let parts: Vec<&str> = key.split('.').collect();
    // It chose between two interiors for the classic bottle, of which only the deep one is left.
    matches!(
        parts[..],
        ["lamp3d", "deep"] | ["lamp3d", "others", "deep"] | ["lamp3d", "others", _, "deep"]
    )
}

impl Lamp3dSettings {
    /// Takes all that counted in a widget's own copy of a preset: each lamp's colours and metal.
    #[cfg(feature = "app")]
    pub fn take_colors_of(&mut self, kept: &Self) {
        self.wax = kept.wax;
        self.liquid = kept.liquid;
        self.metal = kept.metal;
        for (own, kept) in self.others.iter_mut().zip(&kept.others) {
            own.wax = kept.wax;
            own.liquid = kept.liquid;
            own.metal = kept.metal;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Scene;

    #[test]
    fn a_lamp_that_says_how_deep_it_is_opens_with_all_else_that_it_says() {
        let expected = Scene::parse("[lamp3d]\nheat = 2\n[[lamp3d.others]]\nfill = 0.1").unwrap();
        let stored = "[lamp3d]\nheat = 2\nDeep = false\n[[lamp3d.others]]\ndeep = true\nfill = 0.1";
        assert_eq!(Scene::parse(stored).unwrap(), expected);

        let mut scene = Scene::parse("").unwrap();
        scene.set(["lamp3d.deep=true"]).unwrap();
        assert_eq!(scene, Scene::parse("[lamp3d]").unwrap());
        let others = "lamp3d.others=[{deep = true, fill = 0.1}]";
        scene.set(["lamp3d.heat=2", others, "lamp3d.others.0.deep=false"]).unwrap();
        assert_eq!(scene, expected);
        assert!(Scene::parse("goo.deep = true").is_err());
    }
}
