//! A stand-in for Quake's palette, which is in the game's files and not in its maps.

pub(super) type Palette = [[u8; 3]; 256];

/// The palette is rows of sixteen shades. These are the first, middle and last of each, roughly.
const RAMPS: [[[u8; 3]; 3]; 16] = [
    [[0, 0, 0], [115, 115, 115], [235, 235, 235]],
    [[15, 10, 5], [80, 60, 30], [145, 110, 35]],
    [[10, 10, 15], [75, 75, 110], [140, 140, 205]],
    [[0, 0, 0], [50, 50, 5], [105, 105, 15]],
    [[5, 0, 0], [65, 0, 0], [125, 0, 0]],
    [[20, 20, 0], [90, 70, 10], [175, 105, 35]],
    [[35, 20, 5], [135, 65, 45], [255, 215, 30]],
    [[10, 5, 0], [105, 70, 50], [225, 180, 150]],
    [[170, 140, 165], [90, 60, 70], [15, 5, 5]],
    [[185, 115, 160], [100, 55, 65], [15, 5, 5]],
    [[220, 195, 185], [115, 95, 75], [15, 10, 5]],
    [[110, 130, 125], [50, 70, 60], [5, 10, 5]],
    [[255, 245, 25], [130, 105, 5], [10, 5, 0]],
    [[0, 0, 255], [45, 45, 135], [10, 10, 15]],
    [[45, 0, 0], [190, 65, 20], [245, 210, 140]],
    [[185, 160, 110], [170, 40, 40], [255, 245, 200]],
];

pub(super) fn approximate() -> Palette {
    std::array::from_fn(|index| {
        let [first, middle, last] = RAMPS[index / 16];
        let along = (index % 16) as f32 / 7.5;
        let (from, to, share) = match along < 1.0 {
            true => (first, middle, along),
            false => (middle, last, along - 1.0),
        };
        [0, 1, 2].map(|at| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8)
    })
}
