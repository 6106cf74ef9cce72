//! What a block shows, as one byte, and its colour.
//!
//! The colours lie along the axis from blue to orange, which the common kinds of colour blindness
//! keep, and those that meet differ in lightness too.

pub(super) type Ink = u8;
pub(super) type Rgb = [u8; 3];

// These fit in four bits. The first three are sums of the bits that `rows` reads.
pub(super) const WALL: Ink = 0;
pub(super) const OPEN: Ink = 1;
pub(super) const REACHED: Ink = 2;
pub(super) const PATH: Ink = 3;
pub(super) const START: Ink = 4;
pub(super) const EXIT: Ink = 5;
/// The edge of a ring.
pub(super) const RIM: Ink = 6;
/// A wall and an open cell near a path that is too thin to be seen alone.
pub(super) const HALO_WALL: Ink = 7;
pub(super) const HALO_OPEN: Ink = 8;
/// A line between waypoints.
pub(super) const LINE: Ink = 9;

/// The steps between a block that is all wall and one that is all open.
pub(super) const SHARES: u8 = 16;
/// The first ink for blocks by their open share, and for terrain by its lightness.
pub(super) const MIXED: Ink = 16;
/// The same, for blocks with a cell that was reached.
pub(super) const MIXED_REACHED: Ink = MIXED + SHARES + 1;
/// The first ink for labels.
pub(super) const LABEL: Ink = NEAR - LABELS.len() as Ink;
/// The first ink for distances. The last is 255.
pub(super) const NEAR: Ink = 64;
pub(super) const DISTANCES: u64 = 256 - NEAR as u64;

pub(super) const LABELS: [Rgb; 12] = [
    [86, 180, 233],
    [230, 159, 0],
    [0, 158, 115],
    [240, 228, 66],
    [204, 121, 167],
    [0, 114, 178],
    [213, 94, 0],
    [170, 230, 200],
    [140, 100, 210],
    [250, 200, 190],
    [150, 150, 60],
    [190, 200, 255],
];

const RAMP: [Rgb; 4] = [[255, 247, 200], [165, 222, 190], [85, 175, 225], [85, 105, 215]];

pub(super) fn colour(ink: Ink) -> Rgb {
    // The square root mixes light as the eye does when it stands back from a maze.
    let shaded =
        |open, first| mix([0; 3], open, (f32::from(ink - first) / f32::from(SHARES)).sqrt());
    match ink {
        OPEN => [255; 3],
        REACHED => [130, 200, 250],
        PATH => [225, 80, 0],
        HALO_WALL => [135, 35, 0],
        HALO_OPEN => [255, 165, 95],
        LINE => [90, 0, 140],
        LABEL..NEAR => LABELS[usize::from(ink - LABEL)],
        START => [0, 80, 220],
        EXIT => [255, 205, 0],
        NEAR.. => {
            let along = f32::from(ink - NEAR) / DISTANCES as f32 * (RAMP.len() - 1) as f32;
            mix(RAMP[along as usize], RAMP[along as usize + 1], along.fract())
        }
        MIXED_REACHED.. => shaded(colour(REACHED), MIXED_REACHED),
        MIXED.. => shaded(colour(OPEN), MIXED),
        _ => [0; 3],
    }
}

/// The colour that is `share` of the way from one to the other.
pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| {
        (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share + 0.5) as u8
    })
}
