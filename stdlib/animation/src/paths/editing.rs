//! Making, changing and deleting paths.

use gimlet_animation::{Path, PathDefinition, PathId, Waypoint, heading};
use gimlet_vm::{Context, Error, Result, builtin};
use glam::DVec2;

use super::Paths;
use crate::arguments::Known;

type Pth = Known<PathId>;

fn edit(vm: &mut Context, path: Pth, change: impl FnOnce(&mut PathDefinition)) {
    path.edit(vm, |path| change(path.definition_mut()));
}

/// Puts points before the nth, or with no n at the end. An n that is out of range does nothing.
fn insert(vm: &mut Context, path: Pth, n: Option<i32>, new: &[Waypoint]) -> Result<()> {
    let Some(PathDefinition { points, .. }) = path.get(vm).map(Path::definition_mut) else { return Ok(()) };
    if points.len() + new.len() > Path::MOST_POINTS {
        return Err(Error::new(format!("a path cannot have more than {} points", Path::MOST_POINTS)));
    }
    let at = n.map_or(points.len(), |n| n as usize);
    if at <= points.len() {
        points.splice(at..at, new.iter().copied());
    }
    Ok(())
}

/// Makes an empty path, which is straight and closed.
#[builtin]
fn path_add(paths: &mut Paths) -> Pth {
    paths.added += 1;
    Known(Some(paths.all.add(Path::new(format!("_newpath{}", paths.added - 1)))))
}

/// Makes a copy of a path.
#[builtin]
fn path_duplicate(vm: &mut Context, path: Pth) -> Pth {
    let copy = path.0.map_or(path, |_| path_add(vm.state.get_mut()));
    path_assign(vm, copy, path);
    copy
}

/// Deletes a path.
#[builtin]
fn path_delete(vm: &mut Context, path: Pth) {
    path.remove(vm);
}

/// Makes a path the same as another.
#[builtin]
fn path_assign(vm: &mut Context, path: Pth, source: Pth) {
    if let Some(source) = source.get(vm).map(|source| source.definition().clone()) {
        edit(vm, path, |definition| *definition = source);
    }
}

/// Adds the points of another path to the end of one.
#[builtin]
fn path_append(vm: &mut Context, path: Pth, source: Pth) -> Result<()> {
    let points = source.read(vm, |source| source.definition().points.clone());
    insert(vm, path, None, &points)
}

/// Adds a point to the end of a path. Its speed is a percentage.
#[builtin]
fn path_add_point(vm: &mut Context, path: Pth, x: f64, y: f64, speed: f64) -> Result<()> {
    insert(vm, path, None, &[Waypoint::new(x, y, speed)])
}

/// Adds a point to a path, before the nth.
#[builtin]
fn path_insert_point(vm: &mut Context, path: Pth, n: i32, x: f64, y: f64, speed: f64) -> Result<()> {
    insert(vm, path, Some(n), &[Waypoint::new(x, y, speed)])
}

/// Changes one of a path's points.
#[builtin]
fn path_change_point(vm: &mut Context, path: Pth, n: i32, x: f64, y: f64, speed: f64) {
    if let Some(point) = path.get(vm).and_then(|path| path.definition_mut().points.get_mut(n as usize)) {
        *point = Waypoint::new(x, y, speed);
    }
}

/// Removes one of a path's points.
#[builtin]
fn path_delete_point(vm: &mut Context, path: Pth, n: i32) {
    if let Some(path) = path.get(vm).filter(|path| (n as usize) < path.definition().points.len()) {
        path.definition_mut().points.remove(n as usize);
    }
}

/// Removes all of a path's points.
#[builtin]
fn path_clear_points(vm: &mut Context, path: Pth) {
    edit(vm, path, |definition| definition.points.clear());
}

/// Puts a path's points in the opposite order.
#[builtin]
fn path_reverse(vm: &mut Context, path: Pth) {
    edit(vm, path, |definition| definition.points.reverse());
}

/// Swaps a path's left and right.
#[builtin]
fn path_mirror(vm: &mut Context, path: Pth) {
    path_rescale(vm, path, -1.0, 1.0);
}

/// Swaps a path's top and bottom.
#[builtin]
fn path_flip(vm: &mut Context, path: Pth) {
    path_rescale(vm, path, 1.0, -1.0);
}

/// Stretches a path about its middle.
#[builtin]
fn path_rescale(vm: &mut Context, path: Pth, xscale: f64, yscale: f64) {
    edit(vm, path, |definition| definition.transform(|point| point * DVec2::new(xscale, yscale)));
}

/// Turns a path anticlockwise about its middle.
#[builtin]
fn path_rotate(vm: &mut Context, path: Pth, angle: f64) {
    edit(vm, path, |definition| definition.transform(|point| heading(angle).rotate(point)));
}

/// Moves a path.
#[builtin]
fn path_shift(vm: &mut Context, path: Pth, xshift: f64, yshift: f64) {
    edit(vm, path, |definition| definition.transform(|point| point + DVec2::new(xshift, yshift)));
}

/// Sets whether a path's end joins its start.
#[builtin]
fn path_set_closed(vm: &mut Context, path: Pth, closed: bool) {
    edit(vm, path, |definition| definition.closed = closed);
}

/// Makes a path smooth with 1, or straight with 0.
#[builtin]
fn path_set_kind(vm: &mut Context, path: Pth, kind: i32) {
    edit(vm, path, |definition| definition.smooth = kind == 1);
}

/// Sets how finely a smooth path is divided, from 1 to 8.
#[builtin]
fn path_set_precision(vm: &mut Context, path: Pth, precision: i32) {
    edit(vm, path, |definition| definition.precision = (precision.max(1) as u32).min(Path::MOST_PRECISION));
}
