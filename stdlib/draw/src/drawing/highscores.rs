//! The built-in table of the ten best scores.

use gimlet_graphics::{Alignment, Graphics, Placement, TextStyle, Wrap};
use gimlet_vm::{builtin, write_real};

use crate::arguments::Result;

gimlet_vm::topic!("General game control");

const PLACES: usize = 10;

/// Names and scores, best first.
#[derive(Default)]
pub struct Highscores(Vec<(String, f64)>);

impl Highscores {
    /// Places count from 1.
    fn at(&self, place: usize) -> (&str, f64) {
        self.0.get(place.wrapping_sub(1)).map_or(("Unknown", 0.0), |(name, score)| (name, *score))
    }
}

/// Adds a score to the table, if it is among the ten best.
#[builtin]
fn highscore_add(Highscores(table): &mut Highscores, name: &str, score: f64) {
    if score > 0.0 {
        table.insert(table.partition_point(|&(_, other)| other >= score), (name.to_owned(), score));
        table.truncate(PLACES);
    }
}

/// The name at a place from 1 to 10.
#[builtin]
fn highscore_name(table: &Highscores, place: usize) -> String {
    table.at(place).0.to_owned()
}

/// The score at a place from 1 to 10.
#[builtin]
fn highscore_value(table: &Highscores, place: usize) -> f64 {
    table.at(place).1
}

/// Empties the table of scores.
#[builtin]
fn highscore_clear(Highscores(table): &mut Highscores) {
    table.clear();
}

/// Draws the table of scores in a rectangle, with names on the left and scores on the right.
#[builtin]
fn draw_highscore(graphics: &mut Graphics, table: &Highscores, x1: f32, y1: f32, x2: f32, y2: f32) -> Result {
    let pen = graphics.pen;
    for row in 0..PLACES {
        let ((name, score), mut digits) = (table.at(row + 1), String::new());
        write_real(&mut digits, score);
        let y = y1 + ((y2 - y1) * row as f32 / PLACES as f32).round();
        for (text, x, horizontal) in [(name, x1, Alignment::Start), (&digits, x2, Alignment::End)] {
            let style = TextStyle { horizontal, vertical: Alignment::Start, ..pen.text };
            graphics.draw_text(text, style, Wrap::default(), Placement::at(x, y), pen.paint().into())?;
        }
    }
    Ok(())
}
