//! The scene as its home has it, beside the one that plays. The two differ by what the command line
//! gives, a seed, and where the blobs are. So a change to either is carried to the other as an [`Edit`].

use crate::{
    Result,
    asset::FileSource,
    scene::Settings,
    store::{Edit, Origin, Stored},
};

/// What a player knows of its scene's home.
#[derive(Clone)]
pub struct Kept {
    pub origin: Origin,
    /// With every edit that has been sent there.
    pub settings: Settings,
    /// What Reset brings back.
    pub original: Settings,
    /// Assignments from the command line, which play and are never kept.
    overrides: Vec<String>,
    /// `settings` as they were opened, with those.
    given: Settings,
    /// Whether the user has touched it here, so that another window must not change what is picked.
    pub is_touched: bool,
}

impl Kept {
    /// `stored`, to be played as `posed` with `overrides`, whose files come from `files`.
    pub fn new(
        stored: Stored,
        posed: &Settings,
        overrides: Vec<String>,
        files: &FileSource,
    ) -> Result<Self> {
        let mut given = posed.clone();
        given.assign(&overrides, files)?;
        Ok(Self {
            origin: stored.origin,
            settings: stored.scene.0,
            original: stored.original.0,
            overrides,
            given,
            is_touched: false,
        })
    }

    /// `settings` with each of the overrides that they can take.
    pub fn overridden(&self, settings: &Settings) -> Settings {
        let mut files = FileSource::NONE;
        self.given.clone().visit_files(&mut |file| files.loaded.push(file.clone()));
        let mut overridden = settings.clone();
        for assignment in &self.overrides {
            let _ = overridden.assign_unchecked(assignment, &files);
        }
        if overridden.check().is_ok() { overridden } else { settings.clone() }
    }

    /// The kept settings as they would be after `played`, which is an edit of those that play.
    pub fn after(&self, played: &Edit) -> Settings {
        let mut after = self.settings.clone();
        played.apply_to(&mut after);
        after.layers.leave_out_given(
            &self.given.layers,
            &self.settings.layers,
            &played.before.layers,
        );
        after.layers.take_selection_of(&played.after.layers);
        after
    }

    /// Forgets the command line, now that the scene has been replaced whole.
    pub fn drop_overrides(&mut self) {
        self.overrides.clear();
        self.given = Settings::default();
    }

    /// Takes the scene as its home now has it, and gives the edit that does the same to what plays.
    pub fn update(&mut self, stored: Stored) -> Edit {
        let before = self.overridden(&self.settings);
        self.origin = stored.origin;
        self.settings = stored.scene.0;
        self.original = stored.original.0;
        Edit { before, after: self.overridden(&self.settings) }
    }
}
