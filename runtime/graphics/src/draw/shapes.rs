//! Points, lines and shapes, by GameMaker's pixel rules.
//!
//! By the old rules a coordinate names a pixel, so the rectangle from 0 to 9 is ten pixels wide. By those of 2024.14 it
//! is an edge, but for points and thin lines. An outline is the outermost pixels of its shape.
//!
//! Thin lines are triangles too: they batch with everything else and are the same on every graphics card.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::Graphics;
use crate::colour::{Colour, Tint};
use crate::device::Canvas;
use crate::geometry::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    Solid,
    Outline,
}

/// Draws shapes.
pub struct Shapes<'a> {
    canvas: &'a mut Canvas,
    /// The sides of a circle: a multiple of 4.
    sides: u32,
    /// How far past its right and bottom coordinates a shape reaches.
    overhang: f32,
}

impl Graphics {
    /// There is none when nothing is rendered.
    #[inline]
    pub fn shapes(&mut self) -> Option<Shapes<'_>> {
        let sides = self.pen.circle_precision.clamp(4, 64) / 4 * 4;
        let overhang = if self.coordinates_name_pixels { 1.0 } else { 0.0 };
        self.canvas.is_rendering().then_some(Shapes { canvas: &mut self.canvas, sides, overhang })
    }
}

impl Shapes<'_> {
    /// Fills exactly `rect`, whose right and bottom edges are exclusive.
    pub fn fill(&mut self, rect: Rect, tint: Tint) {
        self.canvas.plain_quad(rect.corners(), tint);
    }

    pub fn point(&mut self, at: Point, colour: Colour) {
        let ([x, y], thickness) = (centre(at), self.thickness());
        self.fill(Rect::sized(x - thickness / 2.0, y - thickness / 2.0, thickness, thickness), colour.into());
    }

    /// A thin line that includes both of its ends.
    pub fn line(&mut self, from: Point, to: Point, colours: [Colour; 2]) {
        if from == to {
            return self.point(from, colours[0]);
        }
        self.stroke((centre(from), colours[0]), (centre(to), colours[1]), self.thickness(), 1.0);
    }

    pub fn wide_line(&mut self, from: Point, to: Point, width: f32, [first, last]: [Colour; 2]) {
        let ([x1, y1], [x2, y2]) = (self.vertex(from), self.vertex(to));
        let scale = width / 2.0 / (x2 - x1).hypot(y2 - y1);
        if scale.is_finite() {
            let (dx, dy) = ((y2 - y1) * scale, (x1 - x2) * scale);
            let corners = [[x1 + dx, y1 + dy], [x2 + dx, y2 + dy], [x2 - dx, y2 - dy], [x1 - dx, y1 - dy]];
            self.canvas.plain_quad(corners, Tint([first, last, last, first]));
        }
    }

    /// A line whose last `size` pixels are an arrowhead.
    pub fn arrow(&mut self, from: Point, to: Point, size: f32, colour: Colour) {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) * size.min(length) / length);
        if dx.is_finite() && dy.is_finite() {
            let [x, y] = [to[0] - dx, to[1] - dy];
            self.line(from, to, [colour; 2]);
            self.triangle([to, [x - dy / 3.0, y + dx / 3.0], [x + dy / 3.0, y - dx / 3.0]], [colour; 3], Fill::Solid);
        }
    }

    pub fn rectangle(&mut self, rect: Rect, tint: Tint, fill: Fill) {
        let outer = self.covered(rect);
        let edge = if fill == Fill::Solid { 0.0 } else { self.thickness() };
        if fill == Fill::Solid || outer.width().min(outer.height()) <= 2.0 * edge {
            return self.fill(outer, tint);
        }
        let inner = Rect::new(outer.left + edge, outer.top + edge, outer.right - edge, outer.bottom - edge);
        let (outer, inner, Tint(colours)) = (outer.corners(), inner.corners(), tint);
        for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            let tint = Tint([colours[this], colours[next], colours[next], colours[this]]);
            self.canvas.plain_quad([outer[this], outer[next], inner[next], inner[this]], tint);
        }
    }

    pub fn triangle(&mut self, corners: [Point; 3], colours: [Colour; 3], fill: Fill) {
        let corners = corners.map(|corner| if fill == Fill::Solid { self.vertex(corner) } else { centre(corner) });
        let points = [0, 1, 2].map(|at| (corners[at], colours[at]));
        match fill {
            Fill::Solid => self.canvas.plain_fan(&points),
            Fill::Outline => self.outline(&points),
        }
    }

    /// An ellipse that shades from the first colour at its centre to the second at its edge.
    pub fn ellipse(&mut self, rect: Rect, colours: [Colour; 2], fill: Fill) {
        let (rect, sides) = (self.edge_of(rect, fill), self.sides);
        let edge = (0..sides).map(|side| {
            let (sin, cos) = (side as f32 * TAU / sides as f32).sin_cos();
            rect.at([0.5 + cos / 2.0, 0.5 + sin / 2.0])
        });
        self.convex(rect.centre(), edge, colours, fill);
    }

    /// A rectangle whose corners are quarters of an ellipse that is `corner` wide and high.
    pub fn rounded_rectangle(&mut self, rect: Rect, corner: Point, colours: [Colour; 2], fill: Fill) {
        let rect = self.edge_of(rect, fill);
        let (rx, ry) = (corner[0].max(0.0).min(rect.width()) / 2.0, corner[1].max(0.0).min(rect.height()) / 2.0);
        let centres = Rect::new(rect.left + rx, rect.top + ry, rect.right - rx, rect.bottom - ry).corners();
        let steps = self.sides / 4;
        let edge = centres.into_iter().zip(2_u8..).flat_map(|([x, y], quarter)| {
            (0..=steps).map(move |step| {
                let (sin, cos) = ((f32::from(quarter) + step as f32 / steps as f32) * FRAC_PI_2).sin_cos();
                [x + rx * cos, y + ry * sin]
            })
        });
        self.convex(rect.centre(), edge, colours, fill);
    }

    fn convex(&mut self, centre: Point, edge: impl Iterator<Item = Point>, [inner, outer]: [Colour; 2], fill: Fill) {
        let mut points = vec![(centre, inner)];
        points.extend(edge.map(|point| (point, outer)));
        match fill {
            Fill::Solid => {
                points.extend_from_within(1..2);
                self.canvas.plain_fan(&points);
            }
            Fill::Outline => self.outline(&points[1..]),
        }
    }

    fn outline(&mut self, points: &[(Point, Colour)]) {
        let thickness = self.thickness();
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.stroke(from, to, thickness, -1.0);
        }
    }

    /// Covers one pixel in each row or column along the line. `end` is 1 to include the last, or -1 to leave it out.
    fn stroke(&mut self, (from, first): (Point, Colour), (to, last): (Point, Colour), thickness: f32, end: f32) {
        let (dx, dy, half) = (to[0] - from[0], to[1] - from[1], thickness / 2.0);
        let step = half / dx.abs().max(dy.abs());
        if !step.is_finite() {
            return;
        }
        let [x1, y1, x2, y2] =
            [from[0] - dx * step, from[1] - dy * step, to[0] + dx * step * end, to[1] + dy * step * end];
        let (x, y) = if dx.abs() >= dy.abs() { (0.0, -half.copysign(dx)) } else { (half.copysign(dy), 0.0) };
        let corners = [[x1 + x, y1 + y], [x2 + x, y2 + y], [x2 - x, y2 - y], [x1 - x, y1 - y]];
        self.canvas.plain_quad(corners, Tint([first, last, last, first]));
    }

    /// Where a corner of a solid shape lies.
    fn vertex(&self, point: Point) -> Point {
        point.map(|coordinate| coordinate + self.overhang / 2.0)
    }

    /// What a solid rectangle between two corners covers.
    fn covered(&self, rect: Rect) -> Rect {
        let Rect { left, top, right, bottom } = rect.ordered();
        Rect::new(left, top, right + self.overhang, bottom + self.overhang)
    }

    /// The box that a rounded shape touches: round its outermost pixels if it is solid, and through them if not.
    fn edge_of(&self, rect: Rect, fill: Fill) -> Rect {
        let Rect { left, top, right, bottom } = self.covered(rect);
        let inset = if fill == Fill::Solid { 0.0 } else { 0.5 };
        Rect::new(left + inset, top + inset, right - inset, bottom - inset).ordered()
    }

    /// One unit of the room, or one pixel if the camera is zoomed out so far that a pixel is larger.
    fn thickness(&self) -> f32 {
        let state = self.canvas.state();
        let (m, viewport) = (state.matrices.world_view_projection().0, Rect::from(state.target.viewport));
        let units_per_pixel = 2.0 / (m[0] * viewport.width()).hypot(m[1] * viewport.height());
        if m[11] == 0.0 && units_per_pixel.is_finite() && units_per_pixel > 1.001 { units_per_pixel } else { 1.0 }
    }
}

/// The centre of the pixel that a coordinate names.
fn centre([x, y]: Point) -> Point {
    [x + 0.5, y + 0.5]
}
