//! The triangles of blocks, cylinders, cones, ellipsoids, walls and floors.

use std::f64::consts::{PI, TAU};

use gimlet_graphics::device::Topology;
use glam::{DVec2, DVec3};

use super::mesh::{Primitive, Vertex};

#[derive(Clone, Copy)]
pub enum Shape {
    Block,
    Cylinder { closed: bool, steps: i32 },
    Cone { closed: bool, steps: i32 },
    Ellipsoid { steps: i32 },
    Wall,
    Floor,
}

/// Makes a shape in a box from one corner to another. Points within it go from 0 to 1 along each axis.
struct Builder {
    from: DVec3,
    size: DVec3,
    /// How many times the texture is repeated, across and down.
    repeats: DVec2,
    vertices: Vec<Vertex>,
}

impl Shape {
    pub fn triangles(self, [x1, y1, z1, x2, y2, z2]: [f64; 6], repeats: [f64; 2]) -> Primitive {
        let from = DVec3::new(x1, y1, z1);
        let size = DVec3::new(x2, y2, z2) - from;
        let mut builder = Builder { from, size, repeats: repeats.into(), vertices: Vec::new() };
        // The direction out of the box along each axis, whichever corner came first.
        let out = size.signum();
        let round = |across: f64| DVec2::from_angle(across * TAU);
        let ring = |across: f64, radius: f64, z: f64| (round(across) * radius / 2.0 + 0.5).extend(z);
        let sides = |steps: i32| steps.clamp(3, 128) as u32;
        match self {
            Self::Wall => builder.patch([1, 1], |u, v| (DVec3::new(u, u, v), DVec3::new(size.y, -size.x, 0.0))),
            Self::Floor => {
                builder.patch([1, 1], |u, v| (DVec3::new(u, v, u), DVec3::new(-size.z, 0.0, size.x) * out.x))
            }
            Self::Block => {
                for (side, sign) in [(0.0, -1.0), (1.0, 1.0)] {
                    let turned = |u: f64| if side == 0.0 { 1.0 - u } else { u };
                    builder.patch([1, 1], |u, v| (DVec3::new(side, 1.0 - turned(u), v), DVec3::X * out * sign));
                    builder.patch([1, 1], |u, v| (DVec3::new(turned(u), side, v), DVec3::Y * out * sign));
                    builder.patch([1, 1], |u, v| (DVec3::new(u, v, side), DVec3::Z * out * sign));
                }
            }
            Self::Cylinder { closed, steps } => {
                builder.patch([sides(steps), 1], |u, v| (ring(u, 1.0, 1.0 - v), round(u).extend(0.0) * out));
                for (z, sign) in [(0.0, -1.0), (1.0, 1.0)].into_iter().filter(|_| closed) {
                    builder.patch([sides(steps), 1], |u, v| (ring(u, v, z), DVec3::Z * out * sign));
                }
            }
            Self::Cone { closed, steps } => {
                builder.patch([sides(steps), 1], |u, v| (ring(u, v, 1.0 - v), round(u).extend(0.5) * out));
                if closed {
                    builder.patch([sides(steps), 1], |u, v| (ring(u, v, 0.0), -DVec3::Z * out));
                }
            }
            Self::Ellipsoid { steps } => builder.patch([sides(steps), sides(steps).div_ceil(2)], |u, v| {
                let (radius, height) = (v * PI).sin_cos();
                (ring(u, radius, 0.5 + height / 2.0), (round(u) * radius).extend(height) * out)
            }),
        }
        Primitive { topology: Topology::Triangles, vertices: builder.vertices }
    }
}

impl Builder {
    /// Adds a grid of quadrilaterals. `surface` gives the point and the normal at some fractions across and down it.
    fn patch(&mut self, [columns, rows]: [u32; 2], surface: impl Fn(f64, f64) -> (DVec3, DVec3)) {
        for cell in 0..columns * rows {
            let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[right, down]| {
                let u = f64::from(cell % columns + right) / f64::from(columns);
                let v = f64::from(cell / columns + down) / f64::from(rows);
                let (point, normal) = surface(u, v);
                (self.from + point * self.size, normal.normalize_or_zero(), DVec2::new(u, v) * self.repeats)
            });
            // Culling keeps the side from which the corners go clockwise, so that must be the side of the normal.
            let faces_out = (c.0 - a.0).cross(d.0 - b.0).dot(a.1 + c.1) >= 0.0;
            let corners = if faces_out { [a, b, c, a, c, d] } else { [a, c, b, a, d, c] };
            self.vertices.extend(corners.map(|(position, normal, uv)| Vertex {
                position: position.to_array().map(|number| number as f32),
                normal: Some(normal.to_array().map(|number| number as f32)),
                uv: uv.to_array().map(|number| number as f32),
                colour: None,
            }));
        }
    }
}
