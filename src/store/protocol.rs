//! What a window and its [`Session`](super::Session) say to each other.

use super::{Catalog, Digest, Edit, Listing, Origin, SceneId, Stored, Thumbnail};
use crate::{Scene, scene::Pose};
#[cfg(desktop)]
use std::path::PathBuf;
use std::sync::Arc;

/// A way to name a scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Scene(SceneId),
    #[cfg(desktop)]
    File(PathBuf),
    /// One that comes with no file, such as a link.
    Received {
        title: String,
        scene: Box<Scene>,
    },
}

/// What a window asks of the store.
#[derive(Clone, Debug)]
pub enum Request {
    /// Answered by [`Reply::Opened`], with the same pose.
    Open(Target, Pose),
    /// This scene now plays. Answered by a [`Reply::Changed`], and by another after each change.
    Follow(Origin),
    /// `goes_on` says that it carries on the drag of the last one.
    Edit {
        scene: SceneId,
        edit: Box<Edit>,
        goes_on: bool,
    },
    /// Makes `scene` one of My scenes, and puts `from` back as it was. Answered by [`Reply::KeptAs`].
    KeepAs {
        from: SceneId,
        name: String,
        scene: Box<Scene>,
    },
    Command(Command),
    /// Answered by a [`Reply::Catalog`], and by another after each change.
    List(Option<Listing>),
    /// The answer to [`Reply::Draw`].
    Drawn(Digest, Thumbnail),
}

/// What the user can do to a scene in a list.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Rename(SceneId, String),
    Copy(SceneId),
    Delete(SceneId),
    Undelete(SceneId),
    /// Answered by [`Reply::Shared`].
    Share(SceneId),
    /// Answered by [`Reply::Version`].
    Recall(SceneId, Digest),
}

/// What the store tells a window.
#[derive(Clone, Debug)]
pub enum Reply {
    Opened(Box<Stored>, Pose),
    /// A scene could not be opened, and why.
    NotOpened(String),
    /// The scene that plays as it now stands, with the first `edit_count` of the window's edits in it.
    Changed {
        stored: Box<Stored>,
        edit_count: u64,
    },
    /// Its file opens again.
    Mended,
    /// The new scene, unless it could not be made.
    KeptAs(Option<Origin>),
    #[cfg_attr(not(desktop), expect(dead_code, reason = "only a wallpaper lists scenes by name"))]
    Renamed {
        old: String,
        new: String,
    },
    /// A scene as the text of one file.
    Shared {
        title: String,
        text: String,
    },
    /// An earlier version of a scene.
    Version(SceneId, Box<Scene>),
    Catalog(Arc<Catalog>),
    /// A list needs the picture of this scene.
    Draw(Digest, Box<Scene>),
    Said(String),
    Failed(String),
}
