//! The part of Quake 3's shader scripts that one texture and a lightmap can show.

use glam::{Affine2, Vec2, Vec3};

use super::data::{Blend, Material};
use crate::support::text_of;

const WATER_COLOR: Vec3 = Vec3::new(0.02, 0.07, 0.09);

/// The lines of one shader, and those of each of its stages, in lower case.
#[derive(Default)]
pub(super) struct Shader {
    general: Lines,
    stages: Vec<Lines>,
}

#[derive(Default)]
struct Lines(String);

/// Every shader of a script, with its name. One that never ends is left out.
pub(super) fn parse(file: &[u8]) -> Vec<(String, Shader)> {
    /// The game's own limit.
    const MAX_STAGES: usize = 8;
    let text = without_comments(&text_of(file)).to_lowercase();
    let (mut shaders, mut shader, mut name) = (Vec::new(), Shader::default(), "");
    let mut depth = 0_usize;
    let lines = text.split(['\n', '\r']);
    for piece in lines.flat_map(|line| line.split_inclusive(['{', '}'])) {
        let words = piece.trim_end_matches(['{', '}']).trim();
        match (depth, shader.stages.last_mut()) {
            _ if words.is_empty() => {}
            (0, _) => name = words,
            (1, _) => shader.general.push(words),
            (_, stage) => stage.into_iter().for_each(|stage| stage.push(words)),
        }
        if piece.ends_with('{') {
            depth += 1;
            if depth == 2 && shader.stages.len() < MAX_STAGES {
                shader.stages.push(Lines::default());
            }
        } else if piece.ends_with('}') && depth > 0 {
            depth -= 1;
            if depth == 0 && !name.is_empty() {
                shaders.push((
                    std::mem::take(&mut name).to_owned(),
                    std::mem::take(&mut shader),
                ));
            }
        }
    }
    shaders
}

/// As in the game, `/*` begins a comment only where a word could begin, since a path may hold it.
fn without_comments(mut text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    while let Some(at) = text.find('/') {
        kept.push_str(&text[..at]);
        let rest = &text[at + 1..];
        let begins_word = kept.chars().next_back().is_none_or(char::is_whitespace);
        text = match rest.as_bytes().first() {
            Some(b'/') => rest.trim_start_matches(|c| c != '\n' && c != '\r'),
            Some(b'*') if begins_word => rest[1..].split_once("*/").map_or("", |(_, after)| after),
            _ => {
                kept.push('/');
                rest
            }
        };
    }
    kept + text
}

impl Shader {
    /// The path of the image that says most about it.
    pub fn image(&self) -> Option<&str> {
        let image = self.main_stage().and_then(Lines::image);
        image.or_else(|| self.general.after("qer_editorimage").next())
    }

    pub fn is_sky(&self) -> bool {
        self.general.has("surfaceparm", "sky") || self.general.after("skyparms").next().is_some()
    }

    /// What the paths of its box's six images begin with.
    pub fn sky_box(&self) -> Option<&str> {
        self.general
            .after("skyparms")
            .next()
            .filter(|&path| path != "-")
    }

    /// All but the texture and the sky.
    pub fn material(&self, name: &str) -> Material {
        let general = &self.general;
        let is_lit = |stage: &Lines| {
            let lights = ["vertex", "exactvertex", "lightingdiffuse"];
            stage.has("map", "$lightmap") || lights.iter().any(|light| stage.has("rgbgen", light))
        };
        let modifier = |kind| self.main_stage()?.modifier(kind);
        let is_fog = general.has("surfaceparm", "fog") && self.stages.is_empty();
        Material {
            uv_transform: modifier("scale").map_or(Affine2::IDENTITY, Affine2::from_scale),
            scroll: modifier("scroll").unwrap_or_default(),
            blend: self.stages.first().map_or(Blend::Opaque, Lines::blend),
            is_unlit: !self.stages.is_empty() && !self.stages.iter().any(is_lit),
            is_two_sided: ["none", "disable", "twosided"]
                .iter()
                .any(|word| general.has("cull", word)),
            is_decal: general.all("polygonoffset").next().is_some(),
            is_hidden: is_fog || general.has("surfaceparm", "nodraw"),
            water: general.has("surfaceparm", "water").then_some(WATER_COLOR),
            ..Material::plain(name)
        }
    }

    /// A reflection is only a last resort. A stage that is blended over the first one is the
    /// surface itself, with fire or the like showing through its holes.
    fn main_stage(&self) -> Option<&Lines> {
        let with_image = || self.stages.iter().filter(|stage| stage.image().is_some());
        let plain = || with_image().filter(|stage| !stage.has("tcgen", "environment"));
        let cover = plain().find(|stage| stage.blend() == Blend::Translucent);
        cover
            .or_else(|| plain().next())
            .or_else(|| with_image().next())
    }
}

impl Lines {
    fn push(&mut self, line: &str) {
        self.0.extend([line, "\n"]);
    }

    /// The remaining words of each line that begins with `keyword`.
    fn all(&self, keyword: &str) -> impl Iterator<Item = std::str::SplitWhitespace<'_>> {
        let lines = self.0.lines().map(str::split_whitespace);
        lines.filter_map(move |mut words| (words.next() == Some(keyword)).then_some(words))
    }

    fn after(&self, keyword: &str) -> impl Iterator<Item = &str> {
        self.all(keyword)
            .take(1)
            .flatten()
            .map(|word| word.trim_matches('"'))
    }

    fn has(&self, keyword: &str, value: &str) -> bool {
        self.all(keyword)
            .any(|mut words| words.next() == Some(value))
    }

    fn image(&self) -> Option<&str> {
        let still = self.after("map").chain(self.after("clampmap")).next();
        let path = still.or_else(|| self.after("animmap").nth(1));
        path.filter(|path| !path.starts_with(['$', '*']))
    }

    fn modifier(&self, kind: &str) -> Option<Vec2> {
        self.all("tcmod").find_map(|mut words| {
            words.next().filter(|&word| word == kind)?;
            let mut number = || {
                words
                    .next()?
                    .parse()
                    .ok()
                    .filter(|value: &f32| value.abs() < 1e6)
            };
            Some(Vec2::new(number()?, number()?))
        })
    }

    fn blend(&self) -> Blend {
        if self.after("alphafunc").next().is_some() {
            return Blend::Cutout(0.5);
        }
        match self.after("blendfunc").collect::<Vec<_>>()[..] {
            [] | ["gl_one", "gl_zero", ..] => Blend::Opaque,
            ["add", ..] | [_, "gl_one" | "gl_one_minus_src_color", ..] => Blend::Additive,
            ["filter" | "gl_dst_color" | "gl_zero", ..] => Blend::Multiply,
            _ => Blend::Translucent,
        }
    }
}
