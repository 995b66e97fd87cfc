//! The built-in shapes of particles: white pictures whose opacity is worked out from formulas.

use std::cell::OnceCell;
use std::f32::consts::TAU;

use gimlet_graphics::{Bitmap, RgbaImage};
use glam::{FloatExt, Vec2};

use crate::ConstantEnum;
use crate::constants::constant_enum;

constant_enum!(Shape: "a particle shape" {
    Pixel = pt_shape_pixel,
    Disk = pt_shape_disk,
    Square = pt_shape_square,
    Line = pt_shape_line,
    Star = pt_shape_star,
    Circle = pt_shape_circle,
    Ring = pt_shape_ring,
    Sphere = pt_shape_sphere,
    Flare = pt_shape_flare,
    Spark = pt_shape_spark,
    Explosion = pt_shape_explosion,
    Cloud = pt_shape_cloud,
    Smoke = pt_shape_smoke,
    Snow = pt_shape_snow,
});

/// Each is made when it is first drawn.
#[derive(Default)]
pub struct ShapePictures([OnceCell<Bitmap>; Shape::MEMBERS.len()]);

impl ShapePictures {
    pub(super) fn get(&self, shape: Shape) -> &Bitmap {
        self.0[shape as usize].get_or_init(|| {
            let side = shape.side();
            Bitmap::permanent(RgbaImage::from_fn(side, side, |x, y| {
                let point = Vec2::new(x as f32, y as f32) + (1.0 - side as f32) / 2.0;
                [255, 255, 255, (shape.opacity(point) * 255.0).round() as u8].into()
            }))
        })
    }
}

impl Shape {
    /// The width and height of its picture. A pixel has no more clear margin than smoothing needs, as that takes time.
    pub(super) fn side(self) -> u32 {
        if self == Self::Pixel { 4 } else { 64 }
    }

    /// At a point that is measured in pixels from the middle.
    fn opacity(self, point: Vec2) -> f32 {
        let radius = point.length();
        match self {
            Self::Pixel => f32::from(point == Vec2::splat(0.5)),
            Self::Disk => edge(radius - 29.0, 1.5),
            Self::Square => edge(point.abs().max_element() - 29.0, 1.0),
            Self::Line => edge(point.x.abs() - 26.5, 4.0) * edge(point.y.abs() - 4.0, 2.0),
            Self::Star => {
                let (along, aside) = in_sector(point, 5.0);
                edge(aside * 0.951 - (27.0 - along) * 0.309, 2.0) * (0.72 + 0.1 * edge(aside - 1.0, 3.0))
            }
            Self::Circle => edge((radius - 26.0).abs() - 1.5, 2.0),
            Self::Ring => edge(radius - 27.0, 2.0) * (radius / 26.0).min(1.0).powf(3.5),
            Self::Sphere => (0.96 - radius / 37.0).max(0.0) * edge(radius - 29.0, 4.0),
            Self::Flare => {
                let streaks = 0.85 + 0.3 * noise(point.normalize_or_zero() * 7.0);
                (6.0 / radius).powf(1.9).min(2.0) * streaks * edge(radius - 29.0, 6.0)
            }
            Self::Spark => {
                let ray = |count: f32, length: f32| {
                    let (along, aside) = in_sector(point, count);
                    edge(aside - 0.6, 1.2) * (1.0 - along / length).max(0.0)
                };
                ray(7.0, 31.0).max(ray(17.0, 23.0)).max((3.0 / radius).powi(2) * edge(radius - 14.0, 10.0))
            }
            Self::Explosion => {
                let reach = radius.lerp(point.abs().max_element(), 0.45) + 6.0 * noise(point / 6.0 + 40.0);
                edge(reach - 27.0, 9.0) * (0.35 + 0.7 * billows(point / 6.0))
            }
            Self::Cloud => edge(radius - 26.0, 10.0) * (0.03 + 0.35 * billows(point / Vec2::new(9.0, 5.0)).powi(2)),
            Self::Smoke => edge(radius - 23.0, 17.0) * (0.84 - radius / 90.0) * (0.88 + 0.24 * billows(point / 9.0)),
            Self::Snow => {
                let (along, aside) = in_sector(point, 6.0);
                let arm = (aside - 3.5).max(along + aside - 27.0);
                let barbs = ((along - 15.0 - aside * 0.6).abs() - 2.5).max(aside - 8.0);
                edge(arm.min(barbs).min(radius - 13.0), 3.0)
            }
        }
    }
}

/// Fades from 1 to 0 over `softness` pixels, as the distance outside a shape passes 0.
fn edge(distance: f32, softness: f32) -> f32 {
    (0.5 - distance / softness).clamp(0.0, 1.0)
}

/// How far a point is along and beside the nearest of some evenly spread spokes, one of which points up.
fn in_sector(point: Vec2, spokes: f32) -> (f32, f32) {
    let sector = TAU / spokes;
    let angle = (point.x.atan2(-point.y) + sector / 2.0).rem_euclid(sector) - sector / 2.0;
    (point.length() * angle.cos(), point.length() * angle.sin().abs())
}

fn billows(point: Vec2) -> f32 {
    noise(point) * 0.7 + noise(point * 2.0 + 11.0) * 0.3
}

/// Smooth noise from 0 to 1, with features about 1 across.
fn noise(point: Vec2) -> f32 {
    let (cell, within) = (point.floor(), point - point.floor());
    let corner = |across: i32, down: i32| {
        let seed = (cell.x as i32 + across + (cell.y as i32 + down) * 157).cast_unsigned().wrapping_mul(0x9E37_79B9);
        ((seed ^ seed >> 15).wrapping_mul(0x85EB_CA6B) >> 24) as f32 / 255.0
    };
    let eased = within * within * (3.0 - 2.0 * within);
    corner(0, 0).lerp(corner(1, 0), eased.x).lerp(corner(0, 1).lerp(corner(1, 1), eased.x), eased.y)
}
