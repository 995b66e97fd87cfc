//! Primitives and shapes, drawn at once or kept in models.

use std::collections::HashMap;

use gimlet_graphics::device::Topology;
use gimlet_graphics::{Colour, Graphics};
use gimlet_stdlib_data::files::attempt_write;
use gimlet_stdlib_draw::Texture;
use gimlet_system::Files;
use gimlet_vm::{Context, Error, Result, builtin};

use super::mesh::{Primitive, Vertex};
use super::shapes::Shape;

/// Only an endless loop would give one model more vertices and primitives than this.
const MOST_PARTS: usize = 1 << 22;

#[derive(Default)]
pub struct Models {
    all: HashMap<i32, Model>,
    next_id: i32,
    /// What `d3d_primitive_begin` has started, with its texture.
    immediate: Model,
    immediate_texture: Option<Texture>,
}

#[derive(Default)]
struct Model {
    primitives: Vec<Primitive>,
    /// Whether vertices may be added to the last primitive.
    is_open: bool,
    /// How many vertices and primitives it has.
    parts: usize,
}

impl Models {
    pub fn footprint(&self) -> usize {
        self.all.values().chain([&self.immediate]).map(|model| (model.parts + 2) * size_of::<Vertex>()).sum()
    }

    fn get(&mut self, id: i32) -> Result<&mut Model> {
        self.all.get_mut(&id).ok_or_else(|| Error::expected("a model that exists", id.into()))
    }
}

impl Model {
    fn count(&mut self, parts: usize) -> Result<()> {
        if self.parts + parts > MOST_PARTS {
            return Err(Error::new(format!("a model or a primitive can have at most {MOST_PARTS} vertices")));
        }
        self.parts += parts;
        Ok(())
    }

    fn begin(&mut self, kind: i64) -> Result<()> {
        let wrong = || Error::expected("a kind of primitive such as `pr_trianglelist`", (kind as f64).into());
        let topology = Topology::from_number(kind).ok_or_else(wrong)?;
        self.count(1)?;
        self.primitives.push(Primitive { topology, vertices: Vec::new() });
        self.is_open = true;
        Ok(())
    }

    fn add_vertex(&mut self, vertex: Vertex) -> Result<()> {
        self.count(1)?;
        let open = self.primitives.last_mut().filter(|_| self.is_open);
        open.ok_or_else(|| Error::new("begin a primitive before adding a vertex"))?.vertices.push(vertex);
        Ok(())
    }

    /// Shapes in a row share a primitive, so that they take one call to draw.
    fn add_shape(&mut self, shape: Primitive) -> Result<()> {
        self.count(shape.vertices.len())?;
        self.is_open = false;
        let holds_shapes = |last: &&mut Primitive| {
            let is_lit = last.vertices.first().is_some_and(|vertex| vertex.normal.is_some());
            last.topology == Topology::Triangles && last.vertices.len().is_multiple_of(3) && is_lit
        };
        match self.primitives.last_mut().filter(holds_shapes) {
            Some(last) => last.vertices.extend(shape.vertices),
            None => self.primitives.push(shape),
        }
        Ok(())
    }

    fn draw(&self, graphics: &mut Graphics, texture: Texture, offset: [f32; 3]) -> Result<()> {
        self.primitives.iter().try_for_each(|primitive| primitive.draw(graphics, texture, offset))
    }

    /// The text of its file. A shape is written as its triangles.
    fn to_text(&self) -> String {
        let mut lines = Vec::new();
        for primitive in &self.primitives {
            lines.push(saved_line(0, vec![primitive.topology as i32 as f32]));
            lines.extend(primitive.vertices.iter().map(vertex_line));
            lines.push(saved_line(1, Vec::new()));
        }
        format!("100\r\n{}\r\n{}", lines.len(), lines.concat())
    }

    /// Follows one line of a model's file: the number of a function, and ten places for its arguments.
    fn replay(&mut self, line: &str) -> Result<()> {
        let mut numbers = [0.0; 11];
        for (number, word) in numbers.iter_mut().zip(line.split_whitespace()) {
            *number =
                word.replace(',', ".").parse().map_err(|_| Error::new(format!("`{word:.20}` is not a number")))?;
        }
        let [function, x1, y1, z1, x2, y2, z2, hrepeat, vrepeat, ninth, tenth]: [f64; 11] = numbers;
        let shape = match function as i32 {
            0 => return self.begin(x1 as i64),
            1 => {
                self.is_open = false;
                return Ok(());
            }
            function @ 2..=9 => return self.add_vertex(saved_vertex(function - 2, &numbers[1..])),
            10 => Shape::Block,
            11 => Shape::Cylinder { closed: ninth > 0.5, steps: tenth as i32 },
            12 => Shape::Cone { closed: ninth > 0.5, steps: tenth as i32 },
            13 => Shape::Ellipsoid { steps: ninth as i32 },
            14 => Shape::Wall,
            15 => Shape::Floor,
            other => return Err(Error::new(format!("{other} is not a part of a model"))),
        };
        self.add_shape(shape.triangles([x1, y1, z1, x2, y2, z2], [hrepeat, vrepeat]))
    }
}

fn saved_line(function: i32, mut arguments: Vec<f32>) -> String {
    arguments.resize(10, 0.0);
    format!("{function} {}\r\n", arguments.iter().map(f32::to_string).collect::<Vec<_>>().join(" "))
}

/// The reverse of [`saved_vertex`].
fn vertex_line(vertex: &Vertex) -> String {
    let colour = vertex.colour.map(|colour| [colour.to_gml() as f32, f32::from(colour.0[3]) / 255.0]);
    let parts = 4 * i32::from(vertex.normal.is_some()) + 2 + i32::from(colour.is_some());
    let numbers = vertex.position.into_iter().chain(vertex.normal.into_iter().flatten()).chain(vertex.uv);
    saved_line(2 + parts, numbers.chain(colour.into_iter().flatten()).collect())
}

/// The bits of `parts` say whether the position is followed by a normal (4), texture coordinates (2) and a colour (1).
fn saved_vertex(parts: i32, numbers: &[f64]) -> Vertex {
    let mut numbers = numbers.iter().map(|&number| number as f32);
    let mut next = || numbers.next().unwrap_or(0.0);
    Vertex {
        position: [next(), next(), next()],
        normal: (parts & 4 != 0).then(|| [next(), next(), next()]),
        uv: if parts & 2 != 0 { [next(), next()] } else { [0.0; 2] },
        colour: (parts & 1 != 0).then(|| Colour::new(next() as u32, next())),
    }
}

/// Use `vertex_create_buffer`.
#[builtin]
fn d3d_model_create(models: &mut Models) -> i32 {
    let id = models.next_id;
    models.next_id = id.wrapping_add(1);
    models.all.insert(id, Model::default());
    id
}

/// Use `vertex_delete_buffer`.
#[builtin]
fn d3d_model_destroy(models: &mut Models, model: i32) {
    models.all.remove(&model);
}

/// Use `vertex_begin`.
#[builtin]
fn d3d_model_clear(models: &mut Models, model: i32) -> Result<()> {
    models.get(model).map(|model| *model = Model::default())
}

/// Use `buffer_load` and `vertex_create_buffer_from_buffer`.
#[builtin(needs(files))]
fn d3d_model_load(models: &mut Models, files: &Files, model: i32, path: &str) -> Result<bool> {
    let model = models.get(model)?;
    let Ok(text) = files.read_text(path) else { return Ok(false) };
    *model = Model::default();
    // The first two lines are the format's version and the number of lines.
    for (line, number) in text.lines().zip(1..).skip(2).filter(|(line, _)| !line.trim().is_empty()) {
        model.replay(line).map_err(|error| error.help(format!("see line {number} of `{path}`")))?;
    }
    Ok(true)
}

/// Use `buffer_create_from_vertex_buffer` and `buffer_save`.
#[builtin(needs(files))]
fn d3d_model_save(vm: &mut Context, model: i32, path: &str) -> Result<()> {
    let text = vm.state.get_mut::<Models>().get(model)?.to_text();
    attempt_write(vm, |files| files.write(path, text.as_bytes())).map(drop)
}

/// Use `matrix_set` and `vertex_submit`.
#[builtin]
fn d3d_model_draw(
    models: &mut Models,
    graphics: &mut Graphics,
    model: i32,
    x: f32,
    y: f32,
    z: f32,
    texture: Texture,
) -> Result<()> {
    models.get(model)?.draw(graphics, texture, [x, y, z])
}

/// Use `vertex_begin`.
#[builtin]
fn d3d_model_primitive_begin(models: &mut Models, model: i32, kind: i64) -> Result<()> {
    models.get(model)?.begin(kind)
}

/// Use `vertex_end`.
#[builtin]
fn d3d_model_primitive_end(models: &mut Models, model: i32) -> Result<()> {
    models.get(model).map(|model| model.is_open = false)
}

/// Use `vertex_begin` on a vertex buffer.
#[builtin]
fn d3d_primitive_begin(models: &mut Models, kind: i64) -> Result<()> {
    d3d_primitive_begin_texture(models, kind, Texture::None)
}

/// Use `vertex_begin` on a vertex buffer.
#[builtin]
fn d3d_primitive_begin_texture(models: &mut Models, kind: i64, texture: Texture) -> Result<()> {
    (models.immediate, models.immediate_texture) = (Model::default(), Some(texture));
    models.immediate.begin(kind)
}

/// Use `vertex_end` and `vertex_submit`.
#[builtin]
fn d3d_primitive_end(models: &mut Models, graphics: &mut Graphics) -> Result<()> {
    std::mem::take(&mut models.immediate).draw(graphics, models.immediate_texture.unwrap_or(Texture::None), [0.0; 3])
}

macro_rules! vertices {
    ($($immediate:ident $($immediate_alias:literal)?, $in_model:ident $($model_alias:literal)?:
        ($($name:ident: $type:ty),*) { $($field:ident: $value:expr),* };)*) => {$(
        /// Use `vertex_position_3d` and its kin on a vertex buffer.
        #[builtin($(alias = $immediate_alias)?)]
        fn $immediate(models: &mut Models, x: f32, y: f32, z: f32, $($name: $type),*) -> Result<()> {
            models.immediate.add_vertex(Vertex { $($field: $value,)* ..Vertex::at([x, y, z]) })
        }

        /// Use `vertex_position_3d` and its kin on a vertex buffer.
        #[builtin($(alias = $model_alias)?)]
        fn $in_model(models: &mut Models, model: i32, x: f32, y: f32, z: f32, $($name: $type),*) -> Result<()> {
            models.get(model)?.add_vertex(Vertex { $($field: $value,)* ..Vertex::at([x, y, z]) })
        }
    )*};
}

vertices! {
    d3d_vertex, d3d_model_vertex: () {};
    d3d_vertex_colour "d3d_vertex_color", d3d_model_vertex_colour "d3d_model_vertex_color":
        (colour: u32, alpha: f32) { colour: Some(Colour::new(colour, alpha)) };
    d3d_vertex_texture, d3d_model_vertex_texture: (u: f32, v: f32) { uv: [u, v] };
    d3d_vertex_texture_colour "d3d_vertex_texture_color", d3d_model_vertex_texture_colour "d3d_model_vertex_texture_color":
        (u: f32, v: f32, colour: u32, alpha: f32) { uv: [u, v], colour: Some(Colour::new(colour, alpha)) };
    d3d_vertex_normal, d3d_model_vertex_normal: (nx: f32, ny: f32, nz: f32) { normal: Some([nx, ny, nz]) };
    d3d_vertex_normal_colour "d3d_vertex_normal_color", d3d_model_vertex_normal_colour "d3d_model_vertex_normal_color":
        (nx: f32, ny: f32, nz: f32, colour: u32, alpha: f32)
        { normal: Some([nx, ny, nz]), colour: Some(Colour::new(colour, alpha)) };
    d3d_vertex_normal_texture, d3d_model_vertex_normal_texture:
        (nx: f32, ny: f32, nz: f32, u: f32, v: f32) { normal: Some([nx, ny, nz]), uv: [u, v] };
    d3d_vertex_normal_texture_colour "d3d_vertex_normal_texture_color",
    d3d_model_vertex_normal_texture_colour "d3d_model_vertex_normal_texture_color":
        (nx: f32, ny: f32, nz: f32, u: f32, v: f32, colour: u32, alpha: f32)
        { normal: Some([nx, ny, nz]), uv: [u, v], colour: Some(Colour::new(colour, alpha)) };
}

macro_rules! shapes {
    ($($draw:ident, $in_model:ident($($name:ident: $type:ty),*) = $shape:expr;)*) => {$(
        /// Build its triangles in a vertex buffer, and use `vertex_submit`.
        #[builtin]
        fn $draw(
            graphics: &mut Graphics,
            x1: f64, y1: f64, z1: f64, x2: f64, y2: f64, z2: f64,
            texture: Texture, hrepeat: f64, vrepeat: f64, $($name: $type),*
        ) -> Result<()> {
            $shape.triangles([x1, y1, z1, x2, y2, z2], [hrepeat, vrepeat]).draw(graphics, texture, [0.0; 3])
        }

        /// Build its triangles in a vertex buffer.
        #[builtin]
        fn $in_model(
            models: &mut Models, model: i32,
            x1: f64, y1: f64, z1: f64, x2: f64, y2: f64, z2: f64,
            hrepeat: f64, vrepeat: f64, $($name: $type),*
        ) -> Result<()> {
            models.get(model)?.add_shape($shape.triangles([x1, y1, z1, x2, y2, z2], [hrepeat, vrepeat]))
        }
    )*};
}

shapes! {
    d3d_draw_block, d3d_model_block() = Shape::Block;
    d3d_draw_wall, d3d_model_wall() = Shape::Wall;
    d3d_draw_floor, d3d_model_floor() = Shape::Floor;
    d3d_draw_cylinder, d3d_model_cylinder(closed: bool, steps: i32) = Shape::Cylinder { closed, steps };
    d3d_draw_cone, d3d_model_cone(closed: bool, steps: i32) = Shape::Cone { closed, steps };
    d3d_draw_ellipsoid, d3d_model_ellipsoid(steps: i32) = Shape::Ellipsoid { steps };
}
