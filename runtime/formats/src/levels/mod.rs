//! Rooms that were made in a level editor, Tiled or LDtk.
//!
//! Such a file declares rooms, tile sets and sprites, so it is read before assets are numbered, into the terms of this module.
//! Its layers are built later, when objects and sprites are known.

mod build;
mod cutout;
mod ldtk;
mod pose;
mod sheet;
mod tiled;
mod tiles;

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Color, File, Parallax, Variable};
use indexmap::IndexSet;

pub(crate) use self::cutout::{Cutout, Cutter};
use self::cutout::{CutoutId, Cutouts};
use self::pose::Pose;
pub(crate) use self::sheet::Sheet;
use self::tiles::TileLayer;
use crate::context::Context;
use crate::gml;

#[derive(Default)]
pub(crate) struct Levels {
    pub rooms: Vec<Level>,
    pub sheets: Vec<Sheet>,
    pub cutouts: Cutouts,
}

pub(crate) struct Level {
    pub name: String,
    pub file: File,
    pub size: [u32; 2],
    /// Front to back.
    layers: Vec<LevelLayer>,
}

struct LevelLayer {
    name: String,
    place: Span,
    visible: bool,
    offset: [f32; 2],
    /// Its colour and opacity.
    tint: Color,
    parallax: Option<Parallax>,
    content: Content,
}

enum Content {
    Tiles(TileLayer),
    Things(Vec<Thing>),
    Color(Color),
    /// A picture at the layer's offset, which may repeat across and down.
    Image {
        cutout: CutoutId,
        tiled: [bool; 2],
    },
    Decoration(Decoration),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct SheetId(usize);

/// A picture that lies anywhere.
struct Decoration {
    cutout: CutoutId,
    pose: Pose,
}

/// An object or an entity.
struct Thing {
    /// The editor's name for what it is.
    kind: Option<String>,
    place: Span,
    pose: Pose,
    /// What is drawn if the game has no such object.
    picture: Option<CutoutId>,
    /// A higher one is drawn later.
    draw_order: u32,
    variables: Vec<Variable>,
}

impl Levels {
    pub fn read(context: &Context) -> Self {
        let mut levels = Self::default();
        for file in context.files.walk("rooms") {
            match file.extension().as_str() {
                "tmx" | "tmj" if !is_second_copy(&file) => tiled::read(context, &file, &mut levels),
                // LDtk keeps copies of a project in a folder beside it.
                "ldtk" if !file.path().contains("/backups/") => ldtk::read(context, &file, &mut levels),
                _ => {}
            }
        }
        levels
    }

    /// Puts the levels of each file back in the editor's order. Between them they keep the same positions in `order`.
    pub fn keep_order(&self, order: &mut [String]) {
        for levels in self.rooms.chunk_by(|one, next| one.file.path() == next.file.path()) {
            let names: IndexSet<_> = levels.iter().map(|level| &level.name).collect();
            let slots = order.iter_mut().filter(|room| names.contains(&**room));
            slots.zip(&names).for_each(|(slot, &name)| slot.clone_from(name));
        }
    }

    /// Rooms that use the same tiles share a tile set.
    fn add_sheet(&mut self, sheet: Sheet) -> SheetId {
        SheetId(self.sheets.iter().position(|known| known.is_like(&sheet)).unwrap_or_else(|| {
            self.sheets.push(sheet);
            self.sheets.len() - 1
        }))
    }
}

impl LevelLayer {
    fn new(name: &str, place: Span, content: Content) -> Self {
        Self {
            name: name.to_owned(),
            place,
            visible: true,
            offset: [0.0; 2],
            tint: Color::WHITE,
            parallax: None,
            content,
        }
    }

    fn background(color: Color, place: Span) -> Self {
        Self::new("Background", place, Content::Color(color))
    }
}

/// Whether this is the JSON export of a map that lies beside it.
fn is_second_copy(file: &File) -> bool {
    file.extension() == "tmj" && file.beside(&format!("{}.tmx", file.stem())).is_some()
}

/// Names something that a room cannot hold.
fn leave_out(context: &Context, what: &str, place: Span) {
    context.report(Diagnostic::warning(format!("Gimlet leaves out {what}")).at(place));
}

/// A file that an editor's file refers to. One that is missing is reported.
fn find_beside(context: &Context, file: &File, path: &str, place: Span) -> Option<File> {
    let found = file.beside(path);
    if found.is_none() {
        let problem = Diagnostic::error(format!("cannot find `{path}`")).at(place);
        context.report(problem.help("it must be inside the game's folder"));
    }
    found
}

/// The same for a file that the room can do without, which is only a warning.
fn find_beside_or_leave_out(context: &Context, file: &File, path: &str, place: Span) -> Option<File> {
    let found = file.beside(path);
    if found.is_none() {
        leave_out(context, &format!("`{path}`, which is not in the game's folder"), place);
    }
    found
}

/// A property as a variable, whose value is this GML.
fn variable(context: &Context, name: &str, code: &str, place: Span) -> Option<Variable> {
    if !gml::is_name(name) {
        leave_out(context, &format!("the property `{name}`, which cannot be the name of a variable"), place);
        return None;
    }
    Some(Variable { name: name.to_owned(), value: context.code_at(place, code) })
}

/// Reads `#rrggbb` or `#aarrggbb`.
fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(Color::from_rgba([red, green, blue, if digits.len() > 6 { alpha } else { u8::MAX }]))
}
