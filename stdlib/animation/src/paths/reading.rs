//! Reading and drawing paths.

use gimlet_animation::{Path, PathId, Waypoint};
use gimlet_graphics::Graphics;
use gimlet_vm::{Context, Value, builtin};
use glam::{DVec2, Vec3Swizzles};

use super::Paths;
use crate::arguments::{Kept, Known};

/// Whether a path exists.
#[builtin]
fn path_exists(vm: &mut Context, path: Value) -> bool {
    PathId::find(vm, path).is_some()
}

/// A path's name.
#[builtin]
fn path_get_name(vm: &mut Context, path: Known<PathId>) -> String {
    path.read(vm, |path| path.name.clone())
}

/// A path's length in pixels.
#[builtin]
fn path_get_length(vm: &mut Context, path: Known<PathId>) -> f64 {
    path.read(vm, |path| path.length())
}

/// How many points a path has.
#[builtin]
fn path_get_number(vm: &mut Context, path: Known<PathId>) -> usize {
    path.read(vm, |path| path.definition().points.len())
}

/// Whether a path's end joins its start.
#[builtin]
fn path_get_closed(vm: &mut Context, path: Known<PathId>) -> bool {
    path.read(vm, |path| path.definition().closed)
}

/// 1 if a path is smooth, or 0 if it is straight.
#[builtin]
fn path_get_kind(vm: &mut Context, path: Known<PathId>) -> i32 {
    path.read(vm, |path| path.definition().smooth.into())
}

/// How finely a smooth path is divided, from 1 to 8.
#[builtin]
fn path_get_precision(vm: &mut Context, path: Known<PathId>) -> u32 {
    path.read(vm, |path| path.definition().precision)
}

/// The x at a position from 0 to 1 along a path.
#[builtin]
fn path_get_x(vm: &mut Context, path: Known<PathId>, position: f64) -> f64 {
    path.read(vm, |path| path.at(position).x)
}

/// The x of one of a path's points, or 0 if there is no such point.
#[builtin]
fn path_get_point_x(vm: &mut Context, path: Known<PathId>, n: i32) -> f64 {
    path.read(vm, |path| point(path, n).x)
}

/// The y at a position from 0 to 1 along a path.
#[builtin]
fn path_get_y(vm: &mut Context, path: Known<PathId>, position: f64) -> f64 {
    path.read(vm, |path| path.at(position).y)
}

/// The y of one of a path's points, or 0 if there is no such point.
#[builtin]
fn path_get_point_y(vm: &mut Context, path: Known<PathId>, n: i32) -> f64 {
    path.read(vm, |path| point(path, n).y)
}

/// The percentage of speed at a position from 0 to 1 along a path.
#[builtin]
fn path_get_speed(vm: &mut Context, path: Known<PathId>, position: f64) -> f64 {
    path.read(vm, |path| path.at(position).z)
}

/// The percentage of speed of one of a path's points, or 0 if there is no such point.
#[builtin]
fn path_get_point_speed(vm: &mut Context, path: Known<PathId>, n: i32) -> f64 {
    path.read(vm, |path| point(path, n).z)
}

/// Draws a path as a line: where it is if that is absolute, or else starting from a point.
#[builtin]
fn draw_path(paths: &Paths, graphics: &mut Graphics, Known(path): Known<PathId>, x: f64, y: f64, absolute: bool) {
    let colour = graphics.pen.paint();
    if let (Some(path), Some(mut shapes)) = (path.and_then(|id| paths.all.get(id).ok()), graphics.shapes()) {
        let offset = if absolute { DVec2::ZERO } else { DVec2::new(x, y) - path.at(0.0).xy() };
        let corners = path.corners().map(|corner| (corner + offset).as_vec2().to_array());
        corners.clone().zip(corners.skip(1)).for_each(|(from, to)| shapes.line(from, to, [colour; 2]));
    }
}

fn point(path: &Path, n: i32) -> Waypoint {
    path.definition().points.get(n as usize).copied().unwrap_or_default()
}
