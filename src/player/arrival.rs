//! Starting a stored scene. One that will not start gives way to its original, and stays as it is kept.

use super::kept::Kept;
use crate::{
    Error, Result, Scene, World,
    asset::FileSource,
    drawing::Fonts,
    look::Background,
    scene::{Pose, Settings},
    store::Stored,
};

/// Seeds are short enough to read out to a friend.
pub const SEEDS: u64 = 1_000_000;

/// A scene that is to be started, and how.
#[derive(Clone)]
pub struct Start {
    pub stored: Stored,
    pub pose: Pose,
    /// Assignments from the command line.
    pub overrides: Vec<String>,
    /// Why the scene must not be tried, if it must not.
    pub known_fault: Option<String>,
}

/// What a scene is started in.
#[derive(Clone)]
pub struct Conditions {
    pub size: [u32; 2],
    /// For a scene that names none.
    pub seed: u64,
    pub files: FileSource,
    pub fonts: Fonts,
    /// Whether it loses its background, as in a widget.
    pub is_transparent: bool,
    /// Whether it runs even if it was kept stopped, as a wallpaper does.
    pub is_unattended: bool,
}

/// A world that has loaded.
pub struct Arrival {
    pub world: World,
    pub(super) kept: Kept,
    /// The background that it has lost, to be transparent.
    pub(super) hidden_background: Option<Background>,
    pub(super) countdown_began: Option<f64>,
    /// Why it shows the scene's original, if it does.
    pub fault: Option<String>,
}

impl Start {
    /// `stored` as it is.
    pub fn of(stored: Stored) -> Self {
        Self { stored, pose: Pose::default(), overrides: Vec::new(), known_fault: None }
    }

    /// Starts it. The inner error means that the scene is to blame, and names its file. The outer one
    /// is the command line's or the machine's.
    pub async fn arrive(self, conditions: Conditions) -> Result<Result<Arrival>> {
        let Self { stored, pose, overrides, known_fault } = self;
        let posed = pose.applied_to(&stored.scene);
        let kept = Kept::new(stored.clone(), &posed.0, overrides, &conditions.files)?;
        let fault = match known_fault {
            Some(fault) => fault,
            None => match open(&kept, &posed, &conditions).await? {
                Ok(arrival) => {
                    return Ok(Ok(Arrival { countdown_began: pose.countdown_began, ..arrival }));
                }
                Err(fault) => fault.to_string(),
            },
        };
        let file = stored.file.display().to_string();
        let fault = if fault.starts_with(&file) { fault } else { format!("{file}: {fault}") };
        if stored.original == posed {
            return Ok(Err(Error::Input(fault)));
        }
        let notice = format!(
            "{} is shown as it came, since it will not start with your changes, which are still kept. \
             Reset moves them to its earlier versions. {fault}",
            stored.origin.title
        );
        let original = open(&kept, &stored.original, &conditions).await?;
        Ok(original
            .map(|own| Arrival { fault: Some(notice), ..own })
            .map_err(|_| Error::Input(fault)))
    }
}

/// Starts `scene` with the overrides of `kept`. The inner error means that it fails without them too.
async fn open(kept: &Kept, scene: &Scene, conditions: &Conditions) -> Result<Result<Arrival>> {
    let Conditions { size, seed, fonts, is_transparent, is_unattended, .. } = *conditions;
    let mut settings = kept.overridden(&scene.0);
    let is_overridden = settings != scene.0;
    settings.common.seed.get_or_insert(seed % SEEDS);
    if is_unattended {
        settings.unpause();
    }
    let hidden_background = is_transparent.then(|| hide_background(&mut settings));
    match World::open(Scene(settings), size, fonts).await {
        Ok(world) => {
            let kept = kept.clone();
            Ok(Ok(Arrival { world, kept, hidden_background, countdown_began: None, fault: None }))
        }
        Err(error) if is_overridden => {
            World::open(scene.clone(), size, fonts).await.err().map(Err).ok_or(error)
        }
        Err(fault) => Ok(Err(fault)),
    }
}

/// Makes the background transparent, and returns what it was.
pub fn hide_background(settings: &mut Settings) -> Background {
    std::mem::replace(&mut settings.common.look.background, Background::Transparent)
}
