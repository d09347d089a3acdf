use std::rc::Rc;

use godot::classes::Engine;
use godot::global::Error;
use godot::prelude::*;
use surf_movement::Tuning;
use surf_movement::runs::{Difference, Frame, Replay, Stored};

use super::files::{self, Failure};
use super::recording::snapshot;
use crate::body::SurfCharacterBody3D;
use crate::data::SurfCommand;
use crate::data::SurfMovement;
use crate::physics::physics_engine;
use crate::simulation::Refusal;
use crate::support::convert::ToGodotVector;

/// A recorded run: each tick's command and position, with the tuning, tick rate and physics engine.
///
/// A [SurfReplayRecorder] makes one and a [SurfGhost3D] plays it. Its file holds only numbers and
/// text, so it is safe to load one from a stranger.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct SurfReplay {
    data: Rc<Replay>,
    error: GString,
    differing_tick: Option<usize>,
}

#[godot_api]
impl SurfReplay {
    /// Replaces this replay with the file's. A file that is cut, damaged, too large or from a newer
    /// version logs why and changes nothing.
    #[func]
    fn load_file(&mut self, path: GString) -> Error {
        self.adopt(files::load(&path))
    }

    /// Like [method load_file], for the result of [method to_bytes].
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> Error {
        self.adopt(files::parse(bytes.as_slice()))
    }

    /// Writes the replay atomically, by convention to a `.surfreplay` file. It refuses to replace a
    /// file that [method load_file] would refuse.
    #[func]
    fn save_file(&mut self, path: GString) -> Error {
        files::report(files::save(&path, &self.data), &mut self.error)
    }

    /// What [method save_file] would write.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.data.to_bytes().into()
    }

    /// Why the last load, save or [method verify] failed, or an empty string.
    #[func]
    fn get_error(&self) -> GString {
        self.error.clone()
    }

    /// The seconds that the recorded ticks add up to.
    #[func]
    fn get_duration(&self) -> f64 {
        self.data.duration()
    }

    /// How many ticks were recorded.
    #[func]
    fn get_tick_count(&self) -> i64 {
        self.data.ticks().len() as i64
    }

    /// Ticks a second at the start of the recording, or 0 if it is empty.
    #[func]
    fn get_tick_rate(&self) -> f64 {
        (self.data.ticks().first()).map_or(0.0, |frame| frame.delta.recip())
    }

    /// The time that a [SurfRunTimer] gave the run, or `NAN` if it was not timed.
    #[func]
    fn get_run_time(&self) -> f64 {
        self.data.header.run_time.unwrap_or(f64::NAN)
    }

    /// The timer's [member SurfRunTimer.course]. It comes from a file, so show it as plain text.
    #[func]
    fn get_course(&self) -> String {
        self.data.header.course.clone()
    }

    /// Whether the timer counted the run as practice.
    #[func]
    fn is_practice(&self) -> bool {
        self.data.header.practice
    }

    /// The name of the physics engine that it was recorded on.
    #[func]
    fn get_physics_engine(&self) -> String {
        self.data.header.physics_engine.clone()
    }

    /// A new resource with the recorded tuning. Null, with an error, if this release cannot read it.
    #[func]
    fn get_movement(&self) -> Option<Gd<SurfMovement>> {
        let tuning = self.tuning().inspect_err(|why| godot_error!("{why}"));
        tuning.ok().map(SurfMovement::from_tuning)
    }

    /// The command of a tick, counting from 0.
    #[func]
    fn get_command(&self, tick: i64) -> Option<Gd<SurfCommand>> {
        self.frame(tick)
            .map(|frame| SurfCommand::from_input(frame.input()))
    }

    /// Where the feet were after a tick, to the millimetre.
    #[func]
    fn get_position(&self, tick: i64) -> Vector3 {
        (self.frame(tick)).map_or(Vector3::ZERO, |frame| frame.position().to_godot())
    }

    /// Runs the commands again on `body`, with no signals, and says whether every tick repeats its
    /// position and velocity. The body is then put back as it was. If not, see [method get_error]
    /// and [method get_differing_tick].
    ///
    /// Call it in a physics frame, with the level, abilities, build and physics engine of the recording.
    #[func]
    fn verify(&mut self, body: Option<Gd<SurfCharacterBody3D>>) -> bool {
        let outcome = self.first_difference(body);
        self.differing_tick = outcome
            .clone()
            .ok()
            .flatten()
            .map(|difference| difference.tick);
        self.error = match &outcome {
            Ok(None) => GString::new(),
            Ok(Some(difference)) if self.data.is_from_earlier_release() => GString::from(&format!(
                "The replay was recorded by an earlier release, whose movement was not quite the \
                 same. It still plays, but it {difference}."
            )),
            Ok(Some(difference)) => GString::from(&format!("The replay {difference}.")),
            Err(why) => GString::from(why),
        };
        self.error.is_empty()
    }

    /// The first tick that differed in the last [method verify], or -1.
    #[func]
    fn get_differing_tick(&self) -> i64 {
        self.differing_tick.map_or(-1, |tick| tick as i64)
    }
}

impl SurfReplay {
    pub(super) fn wrap(data: Rc<Replay>) -> Gd<Self> {
        Gd::from_object(Self {
            data,
            error: GString::new(),
            differing_tick: None,
        })
    }

    pub(super) fn from_file(path: &GString) -> Option<Gd<Self>> {
        files::load(path)
            .inspect_err(Failure::log)
            .ok()
            .map(Self::wrap)
    }

    pub(super) fn data(&self) -> &Replay {
        &self.data
    }

    fn adopt(&mut self, loaded: Result<Rc<Replay>, Failure>) -> Error {
        files::report(loaded.map(|data| self.data = data), &mut self.error)
    }

    fn frame(&self, tick: i64) -> Option<&Frame> {
        let ticks = self.data.ticks();
        let frame = usize::try_from(tick).ok().and_then(|tick| ticks.get(tick));
        if frame.is_none() {
            godot_error!(
                "There is no tick {tick} in a replay of {} ticks.",
                ticks.len()
            );
        }
        frame
    }

    fn tuning(&self) -> Result<Tuning, String> {
        Tuning::from_bytes(&self.data.header.tuning)
            .map_err(|why| format!("The replay's tuning cannot be read: {why}."))
    }

    fn first_difference(
        &self,
        body: Option<Gd<SurfCharacterBody3D>>,
    ) -> Result<Option<Difference>, String> {
        let body = (body.filter(|body| body.is_inside_tree()))
            .ok_or("Verifying needs a body that is in the scene tree.")?;
        if self.data.ticks().is_empty() {
            return Err("The replay is empty.".into());
        }
        // Elsewhere move_and_slide uses the rendered frame's delta, and rounds differently.
        if !Engine::singleton().is_in_physics_frame() {
            return Err("Verifying must happen in a physics frame.".into());
        }
        let (recorded, running) = (&self.data.header.physics_engine, physics_engine());
        if *recorded != running {
            return Err(format!(
                "The replay was recorded on {recorded:?}, and this is {running:?}."
            ));
        }
        let simulation = SurfCharacterBody3D::simulation_of(&body);
        let (tuning, start) = (self.tuning()?, &self.data.header.start_state);
        let rerun = || {
            // Only now, since the starting state says which abilities are enabled.
            if let Some(how) = self.data.setup.difference(&simulation.setup()) {
                return Err(format!("The replay was recorded {how}."));
            }
            let mut ticks = 0..;
            Ok(self.data.rerun(|input, delta| {
                let cues = ticks.next().map(|tick| self.data.cues_of(tick));
                cues.into_iter()
                    .flatten()
                    .for_each(|cue| simulation.cue(cue));
                simulation.run(input, None, delta);
                snapshot(&simulation.state())
            }))
        };
        match simulation.rehearse(tuning, start, rerun) {
            Ok(outcome) => outcome,
            Err(Refusal::MidTick) => Err("Verifying cannot happen in mid-tick.".into()),
            Err(Refusal::Bytes(why)) => Err(format!(
                "The replay's starting state cannot be loaded: {why}."
            )),
        }
    }
}
