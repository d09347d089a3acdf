//! What a material's name, and Quake 2's flags, say about a face and its brush.

use std::collections::HashMap;

use crate::model::level::{Look, Material};
use crate::model::{Contents, Face, FaceFlags, Game, Options, Plane};

/// What one face asks of its brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Drawn,
    /// Drawn, and makes the whole brush passable.
    Illusion,
    /// Unseen but solid: sky, caulk, nodraw.
    Hidden,
    /// As `Hidden`, but there only to block.
    Clip,
    /// Unseen, and leaves solidity to the other faces.
    Skip,
    /// As `Hidden` on what is known to be no trigger, and otherwise as `Skip`.
    Trigger,
    /// Unseen, and makes the whole brush passable.
    Passable,
    Water,
    /// Water, on no better evidence than a word in its name.
    ProbablyWater,
    /// As `Skip`, because its name suggests fog or light.
    ProbablyAir,
    Ladder,
}

/// Quake 2's bits.
mod flag {
    pub const LAVA: u32 = 8;
    pub const LIQUID: u32 = 8 | 16 | 32;
    pub const MIST: u32 = 64;
    pub const PLAYER_CLIP: u32 = 0x1_0000;
    pub const MONSTER_CLIP: u32 = 0x2_0000;
    pub const ORIGIN: u32 = 0x100_0000;
    pub const LADDER: u32 = 0x2000_0000;

    pub const SLICK: u32 = 2;
    pub const SKY: u32 = 4;
    pub const NO_DRAW: u32 = 0x80;
    pub const HINT_OR_SKIP: u32 = 0x100 | 0x200;
}

/// Names with "water" in them that are not water.
const DRY_WORDS: [&str; 16] = [
    "brick", "concrete", "block", "ramp", "tile", "rock", "wall", "floor", "stain", "mark",
    "damage", "pipe", "tower", "tank", "fall", "edge",
];

/// The materials met so far, each classified once.
pub(super) struct Materials<'a> {
    game: Game,
    options: &'a Options,
    by_spelling: HashMap<&'a str, usize>,
    by_name: HashMap<String, usize>,
    /// The faces of a brush mostly share a material, and comparing is quicker than hashing.
    last: Option<(&'a str, usize)>,
    roles: Vec<Role>,
    /// Whether the options gave each its role.
    is_chosen: Vec<bool>,
    pub list: Vec<Material>,
}

impl<'a> Materials<'a> {
    pub fn new(game: Game, options: &'a Options) -> Self {
        Self {
            game,
            options,
            by_spelling: HashMap::new(),
            by_name: HashMap::new(),
            last: None,
            roles: Vec::new(),
            is_chosen: Vec::new(),
            list: Vec::new(),
        }
    }

    /// The material's index in `list`, and its role.
    pub fn find(&mut self, spelling: &'a str) -> (usize, Role) {
        let index = match self.last {
            Some((last, index)) if last == spelling => index,
            _ => self
                .by_spelling
                .get(spelling)
                .copied()
                .unwrap_or_else(|| self.add(spelling)),
        };
        self.last = Some((spelling, index));
        (index, self.roles[index])
    }

    pub fn of_face(&mut self, face: &Face<'a>) -> (usize, Role) {
        let (index, role) = self.find(face.material);
        (
            index,
            self.quake2_flags(face)
                .and_then(role_from_flags)
                .unwrap_or(role),
        )
    }

    /// `found` has each face's material and role.
    pub fn contents(
        &self,
        faces: &[Face],
        found: &[(usize, Role)],
        is_no_trigger: bool,
    ) -> Contents {
        let roles = found.iter().map(|&(_, role)| role);
        let is_called = |material: usize, word| {
            let name = self.list[material].name.rsplit('/').next();
            self.game != Game::Source && name.is_some_and(|name| name.contains(word))
        };
        let is_slick = |(face, &(material, _)): (&Face, &(usize, Role))| {
            let is_flagged =
                (self.quake2_flags(face)).is_some_and(|it| it.surface & flag::SLICK != 0);
            face.plane.is_some_and(Plane::is_floor)
                && (is_flagged || self.game == Game::Quake3 && is_called(material, "slick"))
        };
        let has = |role| roles.clone().any(|found| found == role);
        let flags = faces
            .iter()
            .filter_map(|face| self.quake2_flags(face))
            .fold(0, |all, face| all | face.contents);
        if has(Role::Ladder) || flags & flag::LADDER != 0 {
            Contents::Ladder
        } else if has(Role::Water) || has(Role::ProbablyWater) && !has(Role::Drawn) {
            let is_lava = |&(material, role): &(usize, Role)| {
                role != Role::Drawn && is_called(material, "lava")
            };
            match flags & flag::LAVA != 0 || found.iter().any(is_lava) {
                true => Contents::Lava,
                false => Contents::Water,
            }
        } else if has(Role::Passable)
            || has(Role::Illusion)
            || flags & flag::MIST != 0
            || roles.clone().all(|role| {
                matches!(role, Role::Skip | Role::ProbablyAir)
                    || role == Role::Trigger && !is_no_trigger
            })
        {
            Contents::Empty
        } else if faces.iter().zip(found).any(is_slick) {
            Contents::Slick
        } else {
            Contents::Solid
        }
    }

    /// What the options make of a compiled brush, if they name any of its materials.
    pub fn chosen_contents(&self, faces: &[(usize, Role)]) -> Option<Contents> {
        let has = |role| (faces.iter()).any(|face| self.is_chosen[face.0] && face.1 == role);
        [
            (Role::Water, Contents::Water),
            (Role::Illusion, Contents::Empty),
            (Role::Drawn, Contents::Solid),
        ]
        .into_iter()
        .find_map(|(role, contents)| has(role).then_some(contents))
    }

    pub fn is_drawn(&self, role: Role) -> bool {
        match role {
            Role::Drawn | Role::Illusion | Role::Water | Role::ProbablyWater => true,
            Role::Clip | Role::Ladder => self.options.draw_clip_brushes,
            Role::Hidden | Role::Skip | Role::Trigger | Role::Passable | Role::ProbablyAir => false,
        }
    }

    /// Quake 3 keeps these bits in shaders, and leaves stale ones in the map.
    fn quake2_flags(&self, face: &Face) -> Option<FaceFlags> {
        face.flags.filter(|_| self.game == Game::Quake2)
    }

    fn add(&mut self, spelling: &'a str) -> usize {
        let name = normalize(spelling);
        let index = *self.by_name.entry(name.clone()).or_insert(self.list.len());
        if index == self.list.len() {
            let is_in = |names: &[String]| names.iter().any(|listed| normalize(listed) == name);
            let chosen = if is_in(&self.options.water_materials) {
                Some(Role::Water)
            } else if is_in(&self.options.solid_materials) {
                Some(Role::Drawn)
            } else {
                is_in(&self.options.passable_materials).then_some(Role::Illusion)
            };
            self.is_chosen.push(chosen.is_some());
            let role = chosen.unwrap_or_else(|| role_from_name(&name, self.game));
            let look = match role {
                Role::Water | Role::ProbablyWater => Look::Water,
                Role::Clip | Role::Ladder => Look::Glass,
                _ if name.contains("glass") => Look::Glass,
                _ => Look::Opaque,
            };
            self.roles.push(role);
            self.list.push(Material { name, look });
        }
        self.by_spelling.insert(spelling, index);
        index
    }
}

fn normalize(name: &str) -> String {
    name.trim().to_lowercase().replace('\\', "/")
}

fn role_from_flags(FaceFlags { contents, surface }: FaceFlags) -> Option<Role> {
    if contents & flag::LIQUID != 0 {
        Some(Role::Water)
    } else if contents & flag::PLAYER_CLIP != 0 {
        Some(Role::Clip)
    } else if contents & (flag::MONSTER_CLIP | flag::ORIGIN) != 0 {
        Some(Role::Passable)
    } else if surface & flag::HINT_OR_SKIP != 0 {
        Some(Role::Skip)
    } else {
        (surface & (flag::SKY | flag::NO_DRAW) != 0).then_some(Role::Hidden)
    }
}

fn role_from_name(name: &str, game: Game) -> Role {
    let (folder, base) = name.rsplit_once('/').unwrap_or(("", name));
    let is_source = game == Game::Source;
    // Source keeps its tools in one folder, and has ordinary materials called "ladder" or "sky".
    let tool = if is_source {
        base.strip_prefix("tools")
            .filter(|_| folder.ends_with("tools"))
    } else {
        Some(base)
    };
    if let Some(role) = tool.and_then(|tool| tool_role(tool, folder, game)) {
        return role;
    }
    let has_wads = matches!(game, Game::Quake | Game::GoldSrc);
    let is_sky = match game {
        Game::Source => false,
        Game::Quake3 => {
            folder.ends_with("skies")
                || folder.ends_with("sky")
                || base.ends_with("sky")
                || base.contains("skybox")
        }
        _ => base.starts_with("sky"),
    };
    let sounds_wet = ["water", "slime", "lava"]
        .iter()
        .any(|word| base.contains(word))
        || folder.ends_with("liquids");
    let is_glow =
        folder.ends_with("sfx") && ["beam", "flame"].iter().any(|word| base.contains(word));
    if base.starts_with('*') || game == Game::GoldSrc && base.starts_with('!') {
        Role::Water
    } else if is_sky {
        Role::Hidden
    } else if game == Game::Quake3 && (is_glow || base.contains("fog")) {
        Role::ProbablyAir
    } else if !has_wads && sounds_wet && !DRY_WORDS.iter().any(|word| base.contains(word)) {
        Role::ProbablyWater
    } else {
        Role::Drawn
    }
}

fn tool_role(tool: &str, folder: &str, game: Game) -> Option<Role> {
    let is_common = folder.ends_with("common");
    Some(match tool {
        "skip" if game == Game::Quake => Role::Hidden,
        "nodraw" if game == Game::Quake3 => Role::Skip,
        "nodraw" | "nodraw_roof" | "caulk" | "skybox" | "skybox2d" | "skyfog" => Role::Hidden,
        "null" | "bevel" | "solidhint" if folder.is_empty() => Role::Hidden,
        "cliphull1" | "clipbevel" | "clipbevelbrush" => Role::Clip,
        "slick" | "cushion" | "noimpact" if is_common => Role::Hidden,
        "skip" | "hintskip" => Role::Skip,
        "trigger" | "aaatrigger" => Role::Trigger,
        "hint" | "origin" | "areaportal" | "clusterportal" | "antiportal" | "occluder"
        | "blocklight" | "block_los" | "nodrawnonsolid" | "donotenter" | "nodrop" | "lightgrid" => {
            Role::Passable
        }
        "npcclip" | "botclip" | "monsterclip" | "clip_mon" | "grenadeclip" | "missileclip"
        | "droneclip" => Role::Passable,
        "watercaulk" if is_common => Role::Skip,
        "contentwater" if game == Game::GoldSrc => Role::Water,
        "fog" if game == Game::Source => Role::Passable,
        "invisibleladder" | "ladderclip" => Role::Ladder,
        "ladder" if is_common => Role::Ladder,
        "clip" | "playerclip" | "weapclip" | "fullclip" | "full_clip" | "invisible"
        | "blockbullets" => Role::Clip,
        _ if (is_common || game == Game::Source) && tool.contains("clip") => Role::Clip,
        _ if (is_common || game == Game::Source)
            && (tool.contains("caulk") || tool.starts_with("nodraw")) =>
        {
            Role::Hidden
        }
        _ => return None,
    })
}
