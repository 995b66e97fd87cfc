//! `paths/NAME.toml`.

use gimlet_project::{Path, PathPoint};

use super::index::{Entry, Role};
use super::toml::{self, Value};
use crate::context::Context;
use crate::limits;

pub(super) fn read(context: &Context, entry: &Entry) -> Path {
    toml::read(context, entry.source(context, Role::Settings), |table| Path {
        name: entry.name.clone(),
        points: table.list("points", read_point),
        smooth: table.flag("smooth"),
        closed: table.flag("closed"),
        precision: table.get("precision", |value| value.whole(limits::PATH_PRECISION)).unwrap_or(4),
    })
}

fn read_point(value: Value) -> Option<PathPoint> {
    match value.list(|item| Some(item.number()))?[..] {
        [x, y] => Some(PathPoint { x: x?, y: y?, speed: 100.0 }),
        [x, y, speed] => Some(PathPoint { x: x?, y: y?, speed: speed? }),
        _ => value.expected("`[x, y]` or `[x, y, speed]`"),
    }
}
