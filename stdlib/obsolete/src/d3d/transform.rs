//! The `d3d_transform_` functions, which change the world matrix.

use gimlet_graphics::{Graphics, Matrix};
use gimlet_vm::builtin;
use glam::{DMat4, DVec3};

/// Far deeper than any tree of transformations.
const DEEPEST: usize = 1024;

#[derive(Default)]
pub struct Stack(Vec<Matrix>);

fn world(graphics: &Graphics) -> Matrix {
    graphics.canvas.state().matrices.world
}

/// Says whether there was a matrix to set.
fn restore(graphics: &mut Graphics, matrix: Option<Matrix>) -> bool {
    matrix.map(|matrix| graphics.canvas.state_mut().matrices.world = matrix).is_some()
}

fn narrow(matrix: DMat4) -> Matrix {
    Matrix(matrix.to_cols_array().map(|number| number as f32))
}

fn rotation(axis: DVec3, degrees: f64) -> DMat4 {
    axis.try_normalize().map_or(DMat4::IDENTITY, |axis| DMat4::from_axis_angle(axis, -degrees.to_radians()))
}

macro_rules! transformations {
    ($($set:ident, $add:ident($($parameter:ident),*) = $matrix:expr;)*) => {$(
        /// Use `matrix_build` and `matrix_set`.
        #[builtin]
        fn $set(graphics: &mut Graphics, $($parameter: f64),*) {
            restore(graphics, Some(narrow($matrix)));
        }

        /// Use `matrix_build`, `matrix_multiply` and `matrix_set`.
        #[builtin]
        fn $add(graphics: &mut Graphics, $($parameter: f64),*) {
            restore(graphics, Some(world(graphics).then(&narrow($matrix))));
        }
    )*};
}

transformations! {
    d3d_transform_set_translation, d3d_transform_add_translation(x, y, z) = DMat4::from_translation(DVec3::new(x, y, z));
    d3d_transform_set_scaling, d3d_transform_add_scaling(x, y, z) = DMat4::from_scale(DVec3::new(x, y, z));
    d3d_transform_set_rotation_x, d3d_transform_add_rotation_x(angle) = rotation(DVec3::X, angle);
    d3d_transform_set_rotation_y, d3d_transform_add_rotation_y(angle) = rotation(DVec3::Y, angle);
    d3d_transform_set_rotation_z, d3d_transform_add_rotation_z(angle) = rotation(DVec3::Z, angle);
    d3d_transform_set_rotation_axis, d3d_transform_add_rotation_axis(x, y, z, angle) = rotation(DVec3::new(x, y, z), angle);
}

/// Use `matrix_set` with `matrix_build_identity`.
#[builtin]
fn d3d_transform_set_identity(graphics: &mut Graphics) {
    restore(graphics, Some(Matrix::IDENTITY));
}

/// Use `matrix_transform_vertex`.
#[builtin]
fn d3d_transform_vertex(graphics: &Graphics, x: f64, y: f64, z: f64) -> [f64; 3] {
    let matrix = DMat4::from_cols_array(&world(graphics).0.map(f64::from));
    (matrix * DVec3::new(x, y, z).extend(1.0)).truncate().to_array()
}

/// Use `matrix_stack_push`.
#[builtin]
fn d3d_transform_stack_push(graphics: &Graphics, stack: &mut Stack) -> bool {
    let has_room = stack.0.len() < DEEPEST;
    stack.0.extend(has_room.then(|| world(graphics)));
    has_room
}

/// Use `matrix_stack_top`, `matrix_set` and `matrix_stack_pop`.
#[builtin]
fn d3d_transform_stack_pop(graphics: &mut Graphics, stack: &mut Stack) -> bool {
    restore(graphics, stack.0.pop())
}

/// Use `matrix_stack_top` and `matrix_set`.
#[builtin]
fn d3d_transform_stack_top(graphics: &mut Graphics, stack: &Stack) -> bool {
    restore(graphics, stack.0.last().copied())
}

/// Use `matrix_stack_pop`.
#[builtin]
fn d3d_transform_stack_discard(stack: &mut Stack) -> bool {
    stack.0.pop().is_some()
}

/// Use `matrix_stack_clear`.
#[builtin]
fn d3d_transform_stack_clear(stack: &mut Stack) {
    stack.0.clear();
}

/// Use `matrix_stack_is_empty`.
#[builtin]
fn d3d_transform_stack_empty(stack: &Stack) -> bool {
    stack.0.is_empty()
}
