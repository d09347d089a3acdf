//! The colours of a sky whose images are missing, guessed from its name and the map's sun and fog.

use glam::Vec3;
use surf_compiled::looks::Looks;
use surf_levels::Level;

use super::color::on_screen;

const NIGHT_WORDS: [&str; 8] = [
    "night", "space", "star", "black", "dark", "moon", "nebula", "borealis",
];

/// In the screen's colours.
#[derive(Clone, Copy)]
pub(super) struct Weather {
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub clouds: Vec3,
    pub has_stars: bool,
}

const DAY: Weather = Weather {
    zenith: Vec3::new(0.27, 0.48, 0.80),
    horizon: Vec3::new(0.76, 0.85, 0.93),
    clouds: Vec3::splat(0.97),
    has_stars: false,
};
const NIGHT: Weather = Weather {
    zenith: Vec3::new(0.03, 0.04, 0.10),
    horizon: Vec3::new(0.13, 0.17, 0.27),
    clouds: Vec3::new(0.15, 0.17, 0.24),
    has_stars: true,
};

impl Weather {
    pub fn of(level: &Level, looks: &Looks) -> Self {
        let name = looks.sky_name.to_lowercase();
        let is_night = NIGHT_WORDS.iter().any(|word| name.contains(word));
        let mut weather = if is_night { NIGHT } else { DAY };
        let sun = sun_hue(level).map_or(Vec3::ONE, |hue| hue.lerp(Vec3::ONE, 0.4));
        weather.horizon *= sun;
        weather.clouds *= sun;
        // Distant ground fades to the fog, and should meet the sky there.
        let skybox_fog = looks.skybox.as_ref().and_then(|skybox| skybox.fog);
        if let Some(fog) = skybox_fog.or(looks.fog) {
            weather.horizon = on_screen(fog.color);
            weather.zenith = weather.zenith.lerp(weather.horizon, 0.4);
            weather.clouds = weather.clouds.lerp(weather.horizon, 0.4);
        }
        weather
    }
}

fn sun_hue(level: &Level) -> Option<Vec3> {
    let value = |keys: &'_ [(String, String)], name: &str| {
        let (_, value) = keys.iter().find(|key| key.0.eq_ignore_ascii_case(name))?;
        Some(value.to_lowercase())
    };
    let mut keys = level.entities.iter().map(|entity| &entity.keys);
    let sun =
        keys.find(|keys| value(keys, "classname").is_some_and(|c| c == "light_environment"))?;
    let light = value(sun, "_light")?;
    let mut numbers = light.split_whitespace().map(|number| number.parse().ok());
    let color = Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??);
    Some(color.abs() / color.abs().max_element()).filter(|hue| hue.is_finite())
}
