//! The matrices that drawing goes through, and the matrix stack.

use gimlet_graphics::{Graphics, GraphicsError, Matrices, Matrix};
use gimlet_vm::{Array, Error, Heap, builtin, constants};

use crate::arguments::{Result, Sixteen};

gimlet_vm::topic!("Matrix functions");

constants! { matrix_view = 0, matrix_projection = 1, matrix_world = 2 }

/// Far deeper than any tree of transforms.
const MAX_DEPTH: usize = 1024;

/// A stack with the identity for ever at the bottom.
pub struct MatrixStack {
    top: Matrix,
    below: Vec<Matrix>,
}

impl Default for MatrixStack {
    fn default() -> Self {
        Self { top: Matrix::IDENTITY, below: Vec::new() }
    }
}

fn select(matrices: &mut Matrices, kind: i32) -> Result<&mut Matrix> {
    match kind {
        0 => Ok(&mut matrices.camera.view),
        1 => Ok(&mut matrices.camera.projection),
        2 => Ok(&mut matrices.world),
        _ => Err(Error::expected("`matrix_view`, `matrix_projection` or `matrix_world`", kind.into()).into()),
    }
}

/// The world, view or projection matrix. It is written into `result`, if that is given.
#[builtin]
fn matrix_get(heap: &mut Heap, graphics: &Graphics, kind: i32, result: Option<Array>) -> Result<Array> {
    let matrix = *select(&mut graphics.canvas.state().matrices.clone(), kind)?;
    let Some(result) = result else { return Ok(heap.collect_array(matrix.0)?) };
    for (index, element) in matrix.0.into_iter().enumerate() {
        result.set(heap, index, element.into())?;
    }
    Ok(result)
}

/// Sets the world, view or projection matrix.
#[builtin]
fn matrix_set(graphics: &mut Graphics, kind: i32, Sixteen(matrix): Sixteen) -> Result {
    *select(&mut graphics.canvas.state_mut().matrices, kind)? = matrix;
    Ok(())
}

/// Pushes a matrix that applies the given one and then the one on top.
#[builtin]
fn matrix_stack_push(stack: &mut MatrixStack, matrix: Option<Sixteen>) -> Result {
    if stack.below.len() == MAX_DEPTH {
        return Err(GraphicsError::StackOverflow("the matrix stack").into());
    }
    stack.below.push(stack.top);
    stack.top = matrix.map_or(stack.top, |Sixteen(matrix)| matrix.then(&stack.top));
    Ok(())
}

/// Removes the matrix on top of the stack.
#[builtin]
fn matrix_stack_pop(stack: &mut MatrixStack) {
    stack.top = stack.below.pop().unwrap_or(Matrix::IDENTITY);
}

/// Replaces the matrix on top of the stack.
#[builtin]
fn matrix_stack_set(stack: &mut MatrixStack, Sixteen(matrix): Sixteen) {
    stack.top = matrix;
}

/// The matrix on top of the stack: the identity if it is empty.
#[builtin]
fn matrix_stack_top(stack: &MatrixStack) -> [f32; 16] {
    stack.top.0
}

/// Empties the matrix stack.
#[builtin]
fn matrix_stack_clear(stack: &mut MatrixStack) {
    *stack = MatrixStack::default();
}

/// Whether the matrix stack is empty.
#[builtin]
fn matrix_stack_is_empty(stack: &MatrixStack) -> bool {
    stack.below.is_empty()
}
