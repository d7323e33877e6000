//! Choosing the first scene. What was left in a place is tried first. If that will not start, something
//! safe does, the user hears why, and the scene stays as it is.

use super::{
    crashes::{self, Attempt},
    folder_store::FolderStore,
};
use crate::{
    Result, blocking,
    player::{Config, Player, Start},
    scene::Pose,
    store::{Digest, Place, Session, Stored, Target},
    task,
};
use std::time::Duration;

/// One scene that may be the first.
struct Candidate {
    start: Start,
    /// Its digest, if it is one that the user would be stuck with should it crash.
    guarded: Option<Digest>,
    /// Where it was left, if it was.
    place: Option<Place>,
    /// Whether it takes the changes that are made to it elsewhere.
    follows: bool,
}

/// The scenes that a host tries for each of its surfaces, in their order.
pub struct Launch {
    pub config: Config,
    /// Assignments from the command line.
    pub overrides: Vec<String>,
    /// Whether the scene's drawing or words should form out of a blob.
    pub morphs_in: bool,
    candidates: Vec<Candidate>,
    /// What the user should hear of a scene that could not even be read.
    notices: Vec<String>,
    attempt: Option<Attempt>,
}

/// The store, for a program that has no window yet.
pub fn open_session(sitting: u32) -> Result<Session<FolderStore>> {
    Ok(task::finish(Session::start(FolderStore::of_user()?, sitting)))
}

impl Launch {
    /// With no scene yet.
    pub fn new(config: Config, overrides: Vec<String>) -> Self {
        Self {
            config,
            overrides,
            morphs_in: false,
            candidates: Vec::new(),
            notices: Vec::new(),
            attempt: None,
        }
    }

    /// Adds the scene that was left in `place`, and says whether one was.
    pub fn add_place(&mut self, session: &mut Session<FolderStore>, place: Place) -> bool {
        let Some(reference) = task::finish(session.reference(place)).transpose() else {
            return false;
        };
        let opened = reference.and_then(|reference| {
            Ok((task::finish(session.open(Target::Scene(reference.scene)))?, reference.pose))
        });
        match opened {
            Ok((stored, pose)) => {
                let guarded = Some(session.digest_of(&stored.scene));
                self.push(stored, pose, guarded, Some(place));
            }
            Err(fault) => self.notices.push(passed_over(place, fault)),
        }
        true
    }

    /// Adds the scene that `target` names, with the user's changes.
    pub fn add(&mut self, session: &mut Session<FolderStore>, target: Target) -> Result<()> {
        let stored = task::finish(session.open(target))?;
        let guarded = (stored.scene != stored.original).then(|| session.digest_of(&stored.scene));
        self.push(stored, Pose::default(), guarded, None);
        Ok(())
    }

    /// Adds `stored` as it is, which then takes no changes from the store.
    pub fn add_unkept(&mut self, stored: Stored) {
        self.push(stored, Pose::default(), None, None).follows = false;
    }

    fn push(
        &mut self,
        stored: Stored,
        pose: Pose,
        guarded: Option<Digest>,
        place: Option<Place>,
    ) -> &mut Candidate {
        let known_fault = guarded.and_then(crashes::fault_of);
        let start = Start { stored, pose, overrides: self.overrides.clone(), known_fault };
        self.candidates.push_mut(Candidate { start, guarded, place, follows: true })
    }

    /// Has surfaces that come later start with `start`, which the others have gone over to.
    pub fn put_first(&mut self, start: Start) {
        self.candidates.drain(..self.candidates.len().saturating_sub(1));
        self.candidates.insert(
            0,
            Candidate { start, guarded: None, place: Some(Place::Wallpaper), follows: true },
        );
    }

    /// An error unless the command line's assignments suit the first scene.
    pub fn check_overrides(&self) -> Result<()> {
        let posed = |own: &Candidate| own.start.pose.applied_to(&own.start.stored.scene);
        self.candidates.first().map_or(Ok(()), |first| posed(first).set(&self.overrides))
    }

    /// A player of the first scene that starts on `size` pixels. Its time starts at 0.
    pub fn player(&mut self, size: [u32; 2]) -> Result<Player> {
        let mut notices = std::mem::take(&mut self.notices);
        let mut failure = crate::Error::Input("there is no scene to show".to_owned());
        for Candidate { start, guarded, place, follows } in &self.candidates {
            self.attempt = guarded.filter(|_| start.known_fault.is_none()).map(Attempt::begin);
            let mut conditions = self.config.conditions(size);
            conditions.is_unattended &= place.is_some();
            let mut arrival = match blocking::wait_for(start.clone().arrive(conditions))? {
                Ok(arrival) => arrival,
                Err(fault) => {
                    notices.extend(place.map(|place| passed_over(place, &fault)));
                    failure = fault;
                    continue;
                }
            };
            if self.morphs_in {
                arrival.world.morph_in()?;
            }
            notices.extend(arrival.fault.take());
            arrival.fault = (!notices.is_empty()).then(|| notices.join("\n"));
            let config = Config { follows: *follows, ..self.config.clone() };
            // Each monitor has a world of its own.
            self.config.seed = self.config.seed.wrapping_add(1);
            return Ok(Player::new(arrival, size, config, Duration::ZERO));
        }
        Err(failure)
    }

    /// Notes that the last player has drawn a frame.
    pub fn note_first_frame(&mut self) {
        self.attempt.take().into_iter().for_each(Attempt::succeed);
    }
}

fn passed_over(place: Place, fault: impl std::fmt::Display) -> String {
    format!(
        "the {}'s scene will not start, so another shows. It is still kept. {fault}",
        place.name()
    )
}
