//! The key-frame editor, for either robot.
//!
//! A [`Draft`] and its [`Trial`] need no window. [`EditorPlugin`] puts a timeline and sliders on them.

mod draft;
mod sliders;
mod timeline;
mod toolbar;
mod trial;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;
use bevy_egui::EguiPrimaryContextPass;
use robosoccer_core::{Match, Members, Pace};
use robosoccer_model::{DataFiles, InputError, Pose3};
use robosoccer_ui::Panels;
use robosoccer_view::{CameraMode, MatchCamera, Shot};
use robosoccer_world::{Placer, RobotPose};

pub use draft::{Draft, Edit};
pub use trial::Trial;

/// Shows one robot and the editor, in an app that has the `RoboSoccerPlugins` and spawns no match.
pub struct EditorPlugin(pub Editor);

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.0.clone());
        app.insert_resource(Panels { scoreboard: false, help: false, pause: false, tools: false });
        app.add_systems(Startup, spawn).add_systems(Update, (close_in, play, pose).chain());
        app.add_systems(EguiPrimaryContextPass, (toolbar::show, timeline::show, sliders::show).chain());
        app.add_systems(Last, rescue.run_if(on_message::<WindowCloseRequested>));
    }
}

/// The motions that are open, and what is shown of them.
#[derive(Resource, Clone, Debug)]
pub struct Editor {
    drafts: Vec<Draft>,
    /// Which of them is shown, and which of its frames.
    chosen: usize,
    frame: usize,
    /// The time that is shown: of the motion, or of the trial while there is one.
    seconds: f32,
    is_playing: bool,
    /// The latest try-out, and what was tried. It goes when that is changed.
    trial: Option<(Trial, Edit)>,
    /// Where the try-out that is under way will leave what came of it.
    trying: Option<Arc<OnceLock<Result<(Trial, Edit), InputError>>>>,
    folder: PathBuf,
    notice: String,
}

impl Editor {
    /// Opens every motion of a league's robot. They are saved in `folder`, which `--assets` can then name.
    pub fn open(data: &DataFiles, league: &str, folder: impl Into<PathBuf>) -> Result<Self, InputError> {
        let (drafts, folder) = (Draft::open_all(&trial::lone_robot(data, league)?)?, folder.into());
        let seconds = drafts[0].time_of(0);
        Ok(Self {
            drafts,
            chosen: 0,
            frame: 0,
            seconds,
            is_playing: false,
            trial: None,
            trying: None,
            folder,
            notice: String::new(),
        })
    }

    /// Shows the motion of this name.
    pub fn choose(&mut self, name: &str) -> Result<(), InputError> {
        let names = || self.drafts.iter().map(Draft::name);
        self.chosen =
            names().position(|known| known == name).ok_or_else(|| InputError::unknown("motion", name, names()))?;
        self.select(0);
        Ok(())
    }

    /// The motion that is shown.
    pub fn draft(&self) -> &Draft {
        &self.drafts[self.chosen]
    }

    /// The same, to change.
    pub fn draft_mut(&mut self) -> &mut Draft {
        &mut self.drafts[self.chosen]
    }

    fn select(&mut self, frame: usize) {
        self.frame = frame.min(self.draft().now.motion.frames.len() - 1);
        (self.seconds, self.is_playing, self.trial) = (self.draft().time_of(self.frame), false, None);
    }

    fn length(&self) -> f32 {
        self.trial.as_ref().map_or_else(|| self.draft().now.motion.seconds(), |(trial, _)| trial.seconds())
    }

    /// A try-out is an app of its own, and the window hangs if that is updated inside one of its systems.
    fn try_out(&mut self) {
        let (drafts, chosen, outcome) = (self.drafts.clone(), self.chosen, Arc::new(OnceLock::new()));
        (self.trying, self.notice) = (Some(outcome.clone()), "Trying it out…".into());
        std::thread::spawn(move || {
            let draft = &drafts[chosen];
            outcome.get_or_init(|| Trial::of(draft, &drafts).map(|trial| (trial, draft.now.clone())));
        });
    }

    fn show_outcome(&mut self) {
        let Some(outcome) = self.trying.take_if(|outcome| outcome.get().is_some()) else { return };
        match outcome.wait() {
            Ok(tried) => {
                (self.notice, self.seconds, self.is_playing) = (tried.0.to_string(), 0.0, true);
                self.trial = Some(tried.clone());
            }
            Err(error) => self.notice = error.to_string(),
        }
    }

    fn save(&mut self) {
        let saved = self.drafts[self.chosen].save(&self.folder);
        self.notice = saved.map_or_else(|error| error.to_string(), |path| format!("Saved {}", path.display()));
    }
}

fn spawn(mut commands: Commands, editor: Res<Editor>) {
    commands.spawn((editor.draft().setup().clone(), Pace::paused()));
}

fn close_in(editor: Res<Editor>, mut cameras: Query<&mut MatchCamera, Added<MatchCamera>>) {
    for mut camera in &mut cameras {
        let distance = 4.6 * editor.draft().setup().robot.height();
        let shot = Shot { target: Vec2::ZERO, heading: 3.9, elevation: 0.3, distance };
        *camera = MatchCamera { mode: CameraMode::Free, shot: Some(shot) };
    }
}

fn play(mut editor: ResMut<Editor>, time: Res<Time>) {
    editor.show_outcome();
    if editor.frame >= editor.draft().now.motion.frames.len()
        || editor.trial.as_ref().is_some_and(|(_, tried)| *tried != editor.draft().now)
    {
        let frame = editor.frame;
        editor.select(frame);
    }
    if editor.is_playing {
        editor.seconds = (editor.seconds + time.delta_secs()).min(editor.length());
        editor.is_playing = editor.seconds < editor.length();
    }
}

fn pose(editor: Res<Editor>, shown: Single<(&Members, &mut Pace), With<Match>>, mut placer: Placer) {
    let ((members, mut pace), draft) = (shown.into_inner(), editor.draft());
    pace.paused = true;
    let (pose, ball) = editor.trial.as_ref().map(|(trial, _)| trial.at(editor.seconds)).unwrap_or_else(|| {
        let (robot, angles) = (&draft.setup().robot, draft.pose_at(editor.seconds));
        let mut trunk = robot.trunk_to_ground(&angles, robot.standing().isometry.rotation).isometry;
        trunk.translation.z = trunk.translation.z.max(robot.trunk.shape.bounds().1.z);
        (RobotPose { trunk_to_pitch: Pose3::new(trunk), angles }, trial::ball_spot(draft).at_height(0.0))
    });
    placer.pose_robot(members.robots()[0], &pose);
    placer.launch_ball(members.ball(), ball, Default::default());
}

/// A window can be closed at any time, so unsaved motions go to a hidden folder, which play passes over.
fn rescue(mut editor: ResMut<Editor>) {
    let folder = editor.folder.join(".unsaved");
    for draft in editor.drafts.iter_mut().filter(|draft| draft.is_changed()) {
        match draft.save(&folder) {
            Ok(path) => warn!("{} was not saved, and is kept in {}", draft.name(), path.display()),
            Err(error) => error!("{error}"),
        }
    }
}
