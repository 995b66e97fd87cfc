//! Signed distance fields, which keep letters sharp at any scale and give them outlines, glows and shadows.
//!
//! Alpha is a half at a letter's edge. It reaches 0 and 1 as far outside and inside as the font's spread.

use image::RgbaImage;

use crate::colour::Colour;
use crate::device::Program;
use crate::geometry::Point;

/// What `font_enable_effects` sets. Distances are in the font's pixels, and colours are GML's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FontEffects {
    pub thickness: f32,
    pub core_colour: u32,
    pub core_alpha: f32,
    pub outline: bool,
    pub outline_distance: f32,
    pub outline_colour: u32,
    pub outline_alpha: f32,
    pub glow: bool,
    pub glow_start: f32,
    pub glow_end: f32,
    pub glow_colour: u32,
    pub glow_alpha: f32,
    pub shadow: bool,
    pub shadow_softness: f32,
    pub shadow_x: f32,
    pub shadow_y: f32,
    pub shadow_colour: u32,
    pub shadow_alpha: f32,
}

impl Default for FontEffects {
    fn default() -> Self {
        let (white, black) = (Colour::WHITE.to_gml(), Colour::BLACK.to_gml());
        Self {
            thickness: 0.0,
            core_colour: white,
            core_alpha: 1.0,
            outline: false,
            outline_distance: 1.0,
            outline_colour: black,
            outline_alpha: 1.0,
            glow: false,
            glow_start: 0.0,
            glow_end: 8.0,
            glow_colour: white,
            glow_alpha: 1.0,
            shadow: false,
            shadow_softness: 0.0,
            shadow_x: 0.0,
            shadow_y: 0.0,
            shadow_colour: black,
            shadow_alpha: 1.0,
        }
    }
}

/// One drawing of a whole text. Each effect is one, so that no letter's outline covers its neighbour.
#[derive(Clone, Copy)]
pub(crate) struct Coat {
    pub program: Program,
    pub colour: Colour,
    pub offset: Point,
}

impl FontEffects {
    /// From the back to the front.
    pub(crate) fn coats(&self, spread: u32) -> impl Iterator<Item = Coat> + use<> {
        let level = |distance: f32| 0.5 - (distance + self.thickness) / (2.0 * spread as f32);
        let coat = |solid: f32, clear: f32, colour, alpha| Coat {
            program: Program::Field { from: level(clear.max(solid)), to: level(solid) },
            colour: Colour::new(colour, alpha),
            offset: [0.0; 2],
        };
        let (edge, blur) = (if self.outline { self.outline_distance } else { 0.0 }, self.shadow_softness / 2.0);
        let shadow = coat(edge - blur, edge + blur, self.shadow_colour, self.shadow_alpha);
        let coats = [
            self.shadow.then_some(Coat { offset: [self.shadow_x, self.shadow_y], ..shadow }),
            self.glow.then(|| coat(self.glow_start, self.glow_end, self.glow_colour, self.glow_alpha)),
            self.outline.then(|| coat(edge, edge, self.outline_colour, self.outline_alpha)),
            Some(coat(0.0, 0.0, self.core_colour, self.core_alpha)),
        ];
        coats.into_iter().flatten()
    }
}

/// Turns a picture's alpha from coverage into a distance field.
pub(super) fn make_field(picture: &mut RgbaImage, spread: u32) {
    let coverage: Vec<_> = picture.pixels().map(|pixel| f32::from(pixel[3]) / 255.0).collect();
    let (width, reach) = (picture.width() as usize, spread as usize + 1);
    let to_ink = squared_distances(coverage.iter().copied(), width, reach);
    let to_paper = squared_distances(coverage.iter().map(|covered| 1.0 - covered), width, reach);
    for (pixel, (to_ink, to_paper)) in picture.pixels_mut().zip(to_ink.into_iter().zip(to_paper)) {
        let level = 0.5 + (to_paper.sqrt() - to_ink.sqrt()) / (2.0 * spread as f32);
        pixel[3] = (level * 255.0).round() as u8;
    }
}

/// From each pixel to the shape that has this coverage, looking `reach` pixels along the rows and then the columns.
fn squared_distances(coverage: impl Iterator<Item = f32>, width: usize, reach: usize) -> Vec<f32> {
    let own = |covered: f32| if covered > 0.0 { (0.5 - covered).max(0.0).powi(2) } else { f32::INFINITY };
    let own: Vec<_> = coverage.map(own).collect();
    let sweep = |squares: &[f32], stride: usize, count: usize| -> Vec<f32> {
        let nearest = |at: usize| {
            let place = at / stride % count;
            let others = place.saturating_sub(reach)..count.min(place + reach + 1);
            let through =
                |other: usize| squares[at - place * stride + other * stride] + place.abs_diff(other).pow(2) as f32;
            others.map(through).fold(f32::INFINITY, f32::min)
        };
        (0..squares.len()).map(nearest).collect()
    };
    sweep(&sweep(&own, 1, width), width, own.len() / width)
}
