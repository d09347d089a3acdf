use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use surf_levels::{Axes, Error, Game, Options};

use super::job::Job;
use super::load::load;
use super::loaded::Loaded;
use super::own_scenes::OwnScenes;
use super::settings::Settings;

/// Loads a `.map`, `.vmf`, `.glb` or `.gltf` level, or a compiled `.bsp`, `.bsp.bz2` or `.pk3`, while
/// the game runs.
///
/// The result is an ordinary scene, with its teleports, boosters, doors, logic and timer zones
/// wired up. Each spawn is a [Marker3D] in the group `surf_spawn`. The root's metadata holds
/// `surf_start`, the [Transform3D] at which a player's feet should begin, and `surf_bounds`, an [AABB],
/// both in the level's own space. If the map asks for settings of its own, `surf_movement` is a
/// [SurfMovement] that has them.
///
/// ```gdscript
/// var level := SurfLevelLoader.new().load_file("user://surf_beginner.vmf")
/// if level:
///     add_child(level)
///     var start: Transform3D = level.global_transform * level.get_meta("surf_start")
///     $Player.teleport(start.origin)
///     $Player.view_yaw = start.basis.get_euler().y
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct SurfLevelLoader {
    /// Metres per map unit, for all but glTF. It scales the speeds of pushes too. The presets
    /// expect the default, an inch.
    #[var]
    #[init(val = Options::default().scale)]
    scale: f64,
    /// Where the axes of a map point: one of the `AXES_` constants.
    #[var]
    axes: i64,
    /// Whose rules the entities of a `.map` follow: one of the `GAME_` constants.
    #[var]
    game: i64,
    /// Where to look for textures and materials, by the names that the level uses, in any letter
    /// case. Faces with none get a grid. Material resources are loaded only from `res://`, since
    /// they can hold scripts.
    #[var]
    material_folder: GString,
    /// Your own copies of the games, for the textures, skies and models that a map does not pack.
    /// Each is a folder, with loose files and archives in it, or one `.vpk`, `.wad` or `.pk3`.
    #[var]
    game_folders: PackedStringArray,
    /// Names of materials whose brushes are water. Source and Quake 3 keep that fact in other files,
    /// so otherwise it is guessed from the name.
    #[var]
    water_materials: PackedStringArray,
    /// Names of materials that are drawn and solid, whatever they sound like.
    #[var]
    solid_materials: PackedStringArray,
    /// Names of materials that are drawn and do not block, such as foliage.
    #[var]
    passable_materials: PackedStringArray,
    /// Draws clip brushes as glass. It shows ramps whose visible part is a missing model.
    #[var]
    draw_clip_brushes: bool,
    /// Makes every mesh of a `.glb` or `.gltf` collide, as if its name ended in `-col`.
    #[var]
    collide_all_meshes: bool,
    /// Adds a sun and a dim fill light, with no shadows. Turn it off if the game brings its own light.
    /// A compiled map holds its light, and never gets them.
    #[var]
    #[init(val = true)]
    add_sun: bool,
    /// A file of timer zones: bhoptimer's JSON, Momentum Mod's JSON or SurfTimer's SQL. Left empty, it
    /// is any `.json`, `.zones.json` or `.sql` file beside the map that has the map's name.
    #[var]
    zone_file: GString,
    /// Makes doors, buttons, hazards and logic act. Off, they stand still for your scripts to move.
    #[var]
    #[init(val = true)]
    run_logic: bool,
    /// Your own scenes for classes of entity: each key is a class name, and each value a
    /// [PackedScene] or its path. An entity's keys set the variables that the root's script exports.
    #[var]
    entity_scenes: VarDictionary,
    /// The layers of the level's solids.
    #[var]
    #[init(val = 1)]
    collision_layer: u32,
    /// The layers of the level's volumes.
    #[var]
    #[init(val = 1)]
    volume_layer: u32,
    /// The layers on which the level's volumes see players. At first that is all of them.
    #[var]
    #[init(val = u32::MAX)]
    volume_mask: u32,
    /// Above zero, the meshes of all but compiled maps get UVs for a [LightmapGI], with texels of
    /// this many metres. Only the editor can make them.
    #[var]
    lightmap_texel_size: f32,

    error: GString,
    warnings: PackedStringArray,
    job: Option<Job>,
    base: Base<RefCounted>,
}

#[godot_api]
impl SurfLevelLoader {
    /// The map's (x, y, z) becomes (x, z, -y), as with GodotVMF and glTF exports.
    #[constant]
    const AXES_X_Z_NEG_Y: i64 = 0;
    /// The map's (x, y, z) becomes (y, z, x), as with func_godot.
    #[constant]
    const AXES_Y_Z_X: i64 = 1;

    /// Works out the game from the file.
    #[constant]
    const GAME_DETECT: i64 = 0;
    /// Quake and QuakeWorld.
    #[constant]
    const GAME_QUAKE: i64 = 1;
    /// Quake 2.
    #[constant]
    const GAME_QUAKE2: i64 = 2;
    /// Quake 3 and DeFRaG.
    #[constant]
    const GAME_QUAKE3: i64 = 3;
    /// Half-Life and Counter-Strike 1.6.
    #[constant]
    const GAME_GOLDSRC: i64 = 4;
    /// Source.
    #[constant]
    const GAME_SOURCE: i64 = 5;

    /// Returns the level, for you to add to the tree, or `null` if it cannot be read whole. Logs one
    /// error if so, or one warning if anything was not understood.
    ///
    /// An exported game holds no level files under `res://`, only the scenes imported from them. For
    /// such a path this returns that scene, which for all but glTF the Import dock's options
    /// shaped, and not the loader's.
    #[func]
    pub fn load_file(&mut self, path: GString) -> Option<Gd<Node3D>> {
        let result = self.settings().and_then(|settings| load(&path, &settings));
        self.report(&path, result)
    }

    /// Emitted on each frame of a load that [method start_loading] began, with a `ratio` that rises
    /// from 0 to 1.
    #[signal]
    fn progress_changed(ratio: f64);

    /// Emitted once for each [method start_loading]. `level` is what [method load_file] would
    /// return, or `null` if the load was canceled. If nothing is connected, the level is freed.
    #[signal]
    fn loading_finished(level: Option<Gd<Node3D>>);

    /// As [method load_file], but the game goes on meanwhile, also in a browser and during a pause.
    /// It cancels any earlier load. Call it on the main thread, and keep the loader until the end.
    ///
    /// ```gdscript
    /// loader.progress_changed.connect($ProgressBar.set_as_ratio)
    /// loader.start_loading("user://surf_utopia.bsp")
    /// var level: Node3D = await loader.loading_finished
    /// ```
    #[func(gd_self)]
    fn start_loading(mut this: Gd<Self>, path: GString) {
        let main_loop = godot::init::is_main_thread().then(|| Engine::singleton().get_main_loop());
        let Some(Ok(mut tree)) = main_loop.flatten().map(Gd::try_cast::<SceneTree>) else {
            godot_error!("start_loading needs the main thread of a running game; use load_file");
            return;
        };
        Self::cancel_loading(this.clone());
        let job = Job::start(path, this.bind().settings());
        this.bind_mut().job = Some(job);
        let advance = this.callable("_advance");
        if !tree.is_connected("process_frame", &advance) {
            tree.connect("process_frame", &advance);
        }
    }

    /// Stops the load that [method start_loading] began, if any, and frees what it has made.
    #[func(gd_self)]
    fn cancel_loading(mut this: Gd<Self>) {
        if this.bind_mut().job.take().is_none() {
            return;
        }
        this.bind_mut().forget_last();
        this.signals().loading_finished().emit(Gd::null_arg());
    }

    /// Whether a load that [method start_loading] began is under way.
    #[func]
    fn is_loading(&self) -> bool {
        self.job.is_some()
    }

    #[func(gd_self)]
    fn _advance(mut this: Gd<Self>) {
        let Some(ratio) = this.bind().job.as_ref().map(Job::progress) else {
            return;
        };
        this.signals().progress_changed().emit(f64::from(ratio));
        let finished = this.bind_mut().advance();
        match finished {
            Some(Some(level)) if !this.has_connections("loading_finished") => level.free(),
            Some(level) => this.signals().loading_finished().emit(level.as_ref()),
            None => {}
        }
    }

    /// Why the last load failed, with the file, the line and the cause; or empty.
    #[func]
    fn get_error(&self) -> GString {
        self.error.clone()
    }

    /// What the last load skipped or did not understand, with missing solid props first.
    /// They quote the file, so show them as plain text, never as BBCode.
    #[func]
    fn get_warnings(&self) -> PackedStringArray {
        self.warnings.clone()
    }
}

impl SurfLevelLoader {
    /// What [`Self::report`] makes of the job's result, once it has one.
    fn advance(&mut self) -> Option<Option<Gd<Node3D>>> {
        let result = self.job.as_mut()?.advance()?;
        let path = self.job.take()?.path;
        Some(self.report(&path, result))
    }

    fn forget_last(&mut self) {
        self.error = GString::new();
        self.warnings.clear();
    }

    fn report(&mut self, path: &GString, result: Result<Loaded, Error>) -> Option<Gd<Node3D>> {
        self.forget_last();
        match result {
            Ok(loaded) => {
                if !loaded.warnings.is_empty() {
                    godot_warn!("{path}: {}", loaded.warnings.join("\n"));
                }
                self.warnings = loaded.warnings.iter().map(GString::from).collect();
                Some(loaded.root)
            }
            Err(error) => {
                let message = format!("{path}: {error}");
                godot_error!("{message}");
                self.error = GString::from(&message);
                None
            }
        }
    }

    fn settings(&self) -> Result<Settings, Error> {
        let axes = match self.axes {
            Self::AXES_X_Z_NEG_Y => Axes::KeepX,
            Self::AXES_Y_Z_X => Axes::XToZ,
            other => {
                return Err(Error::new(format!(
                    "`axes` must be one of the AXES_ constants, not {other}"
                )));
            }
        };
        let game = match self.game {
            Self::GAME_DETECT => None,
            Self::GAME_QUAKE => Some(Game::Quake),
            Self::GAME_QUAKE2 => Some(Game::Quake2),
            Self::GAME_QUAKE3 => Some(Game::Quake3),
            Self::GAME_GOLDSRC => Some(Game::GoldSrc),
            Self::GAME_SOURCE => Some(Game::Source),
            other => {
                return Err(Error::new(format!(
                    "`game` must be one of the GAME_ constants, not {other}"
                )));
            }
        };
        let strings =
            |list: &PackedStringArray| list.as_slice().iter().map(GString::to_string).collect();
        let mut options = surf_compiled::Options::default();
        options.level = Options {
            scale: self.scale,
            axes,
            game,
            water_materials: strings(&self.water_materials),
            solid_materials: strings(&self.solid_materials),
            passable_materials: strings(&self.passable_materials),
            draw_clip_brushes: self.draw_clip_brushes,
        };
        options.game_folders = (self.game_folders.as_slice().iter())
            .filter(|path| !path.is_empty())
            .map(|path| ProjectSettings::singleton().globalize_path(path))
            .map(|path| path.to_string().into())
            .collect();
        let own_scenes = OwnScenes::new(&self.entity_scenes)?;
        (options.extras.runs_logic, options.extras.own_classes) =
            (self.run_logic, own_scenes.classes());
        Ok(Settings {
            own_scenes,
            zone_file: self.zone_file.clone(),
            collision_layer: self.collision_layer,
            volume_layer: self.volume_layer,
            volume_mask: self.volume_mask,
            lightmap_texel_size: self.lightmap_texel_size,
            options,
            material_folder: self.material_folder.clone(),
            collide_all_meshes: self.collide_all_meshes,
            add_sun: self.add_sun,
        })
    }
}
