//! Source's materials: a shader's name and its parameters.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3};
use source_kv::Value;

use super::color::to_linear;
use super::data::{Blend, Material};
use crate::support::{Error, text_of};

/// Of water that names no colour.
const WATER_COLOR: Vec3 = Vec3::new(0.02, 0.07, 0.09);
/// Of glass that only bends the view.
const REFRACTION_OPACITY: f32 = 0.2;

pub(super) struct Vmt {
    /// In lower case, as the keys are.
    shader: String,
    keys: BTreeMap<String, String>,
    scroll: Vec2,
}

impl Vmt {
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let root: Value = source_kv::from_str(&tidy(&text_of(file)))
            .map_err(|error| Error::new(surf_levels::excerpt(&error.to_string())))?;
        let Some((shader, body @ Value::Obj(_))) = entries(&root).next() else {
            return Err(Error::new("it names no shader"));
        };
        let mut vmt = Self {
            shader,
            keys: BTreeMap::new(),
            scroll: Vec2::ZERO,
        };
        vmt.take_in(body);
        Ok(vmt)
    }

    /// The path of the material that this one patches.
    pub fn included(&self) -> Option<&str> {
        self.get("include").filter(|_| self.shader == "patch")
    }

    pub fn patch(mut self, base: Self) -> Self {
        self.keys.remove("include");
        Self {
            keys: base.keys.into_iter().chain(self.keys).collect(),
            ..base
        }
    }

    /// The names of its texture, and of the one that it blends to.
    pub fn textures(&self) -> [Option<&str>; 2] {
        if matches!(self.shader.as_str(), "water" | "refract") {
            return [None; 2];
        }
        let blends = self.shader != "unlittwotexture";
        [
            self.get("$basetexture").or(self.get("$hdrbasetexture")),
            self.get("$basetexture2").filter(|_| blends),
        ]
    }

    /// All but the textures.
    pub fn material(&self, name: &str) -> Material {
        let shader = self.shader.strip_prefix("sdk_").unwrap_or(&self.shader);
        let is_water = shader == "water" || self.is_on("%compilewater");
        let opacity = match shader {
            "refract" => REFRACTION_OPACITY,
            _ => self.number("$alpha").unwrap_or(1.0).clamp(0.0, 1.0),
        };
        let blend = if shader.contains("modulate") {
            Blend::Multiply
        } else if self.is_on("$additive") {
            Blend::Additive
        } else if self.is_on("$translucent") || opacity < 1.0 {
            Blend::Translucent
        } else if self.is_on("$alphatest") {
            let reference = self.number("$alphatestreference");
            Blend::Cutout(
                reference
                    .filter(|value| (0.01..1.0).contains(value))
                    .unwrap_or(0.5),
            )
        } else {
            Blend::Opaque
        };
        // Grey leaves what is under such a decal as it is.
        let gain = if shader == "decalmodulate" { 2.0 } else { 1.0 };
        let tints = ["$color", "$color2"].map(|key| self.color(key).unwrap_or(Vec3::ONE));
        let unlit = ["unlit", "sky", "sprite", "refract"];
        Material {
            uv_transform: self
                .get("$basetexturetransform")
                .map_or(Affine2::IDENTITY, uv_transform),
            scroll: self.scroll,
            tint: tints[0] * tints[1] * to_linear(Vec3::splat(gain)),
            opacity,
            blend,
            is_unlit: blend == Blend::Multiply || unlit.iter().any(|kind| shader.starts_with(kind)),
            glows_by_alpha: blend == Blend::Opaque && self.is_on("$selfillum"),
            is_two_sided: self.is_on("$nocull"),
            is_decal: self.is_on("$decal") || shader.starts_with("decal"),
            is_hidden: self.is_on("$no_draw") || self.is_on("%compilenodraw"),
            water: is_water.then(|| self.color("$fogcolor").unwrap_or(WATER_COLOR)),
            ..Material::plain(name)
        }
    }

    /// A block's own keys, then those of its blocks that apply to today's hardware.
    fn take_in(&mut self, block: &Value) {
        for (key, value) in entries(block) {
            if let Value::Str(text) = value {
                self.keys.insert(key, text.trim().to_owned());
            }
        }
        for (name, inner) in entries(block) {
            let is_modern = !name.starts_with('<') && name.contains("dx9") && !name.contains("hdr");
            if is_modern || name == "insert" || name == "replace" {
                self.take_in(inner);
            } else if name == "proxies" {
                let mut scrolls = inner.get_all("texturescroll").filter_map(scroll);
                self.scroll = scrolls.next().unwrap_or_default();
            }
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        let value = self.keys.get(key)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    fn number(&self, key: &str) -> Option<f32> {
        numbers(self.get(key)?).next()
    }

    fn is_on(&self, key: &str) -> bool {
        self.number(key).is_some_and(|value| value != 0.0)
    }

    /// Braces hold bytes, and brackets hold fractions.
    fn color(&self, key: &str) -> Option<Vec3> {
        const BRIGHTEST: f32 = 8.0;
        let text = self.get(key)?;
        let color = match numbers(text).collect::<Vec<_>>()[..] {
            [grey] => Vec3::splat(grey),
            [red, green, blue, ..] => Vec3::new(red, green, blue),
            _ => return None,
        };
        let full = if text.starts_with('{') { 255.0 } else { 1.0 };
        Some(to_linear((color / full).min(Vec3::splat(BRIGHTEST))))
    }
}

fn entries(block: &Value) -> impl Iterator<Item = (String, &Value)> {
    let entries = block.as_obj().into_iter().flatten();
    entries.map(|(key, value)| (key.to_ascii_lowercase(), value))
}

fn numbers(text: &str) -> impl Iterator<Item = f32> {
    let words = text.split(|c: char| c.is_whitespace() || "[]{},".contains(c));
    words.filter_map(|word| word.parse().ok().filter(|value: &f32| value.abs() < 1e6))
}

fn scroll(proxy: &Value) -> Option<Vec2> {
    let number = |key| numbers(proxy.get_string(key)?).next();
    let target = proxy.get_string("texturescrollvar")?;
    let angle = number("texturescrollangle").unwrap_or(0.0).to_radians();
    let rate = number("texturescrollrate")?;
    (target.eq_ignore_ascii_case("$basetexturetransform")).then(|| Vec2::from_angle(angle) * rate)
}

/// From `center .5 .5 scale 1 1 rotate 0 translate 0 0`.
fn uv_transform(text: &str) -> Affine2 {
    let [x, y, across, down, degrees, right, lower] = numbers(text).collect::<Vec<_>>()[..] else {
        return Affine2::IDENTITY;
    };
    let center = Vec2::new(x, y);
    Affine2::from_translation(center + Vec2::new(right, lower))
        * Affine2::from_angle(degrees.to_radians())
        * Affine2::from_scale(Vec2::new(across, down))
        * Affine2::from_translation(-center)
}

/// Mends what the games forgive and authors therefore ship: a last brace that is missing, text
/// after it, and a condition such as `[$X360]` at the end of a line.
fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for line in text.split(['\n', '\r']) {
        let comment = (line
            .match_indices(['"', '/'])
            .scan(false, |is_quoted, (at, mark)| {
                *is_quoted ^= mark == "\"";
                Some((!*is_quoted && line[at..].starts_with("//")).then_some(at))
            }))
        .flatten()
        .next();
        let line = line[..comment.unwrap_or(line.len())].trim_end();
        match line
            .strip_suffix(']')
            .and_then(|line| line.rsplit_once('['))
        {
            Some((line, condition)) if condition.contains('$') => {
                let is_for_desktops = condition.contains("WIN");
                if is_for_desktops != condition.starts_with('!') {
                    tidy.push_str(line);
                }
            }
            _ => tidy.push_str(line),
        }
        tidy.push('\n');
    }
    let (mut depth, mut is_quoted) = (0_usize, false);
    for (at, byte) in tidy.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b'{' => depth += 1,
            b'}' if depth <= 1 => return tidy[..=at].to_owned(),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    tidy + &"}".repeat(depth)
}
