//! Building and multiplying 4 x 4 matrices, which scripts hold as arrays of 16 numbers.

use gimlet_vm::{Array, Context, EffectClass, Error, FromValue, Heap, ParameterType, Result, Value, builtin};
use glam::{DMat4, DVec3, DVec4};

gimlet_vm::topic!("Matrix functions");

/// GML's order is glam's: the translation is in elements 12 to 14.
struct Matrix(DMat4);

impl FromValue<'_> for Matrix {
    const TYPE: ParameterType = ParameterType::Array;
    const EFFECT: EffectClass = EffectClass::ReadsState;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        let array = value.as_array().filter(|array| array.len() >= 16);
        let array = array.ok_or_else(|| Error::expected("a matrix, which is an array of 16 numbers", value))?;
        let mut numbers = [0.0; 16];
        for (number, element) in numbers.iter_mut().zip(array.iter()) {
            *number = element.to_real()?;
        }
        Ok(Self(DMat4::from_cols_array(&numbers)))
    }
}

/// The matrix that changes nothing.
#[builtin]
fn matrix_build_identity() -> [f64; 16] {
    DMat4::IDENTITY.to_cols_array()
}

/// The matrix that turns about y, x and z by degrees, then scales, then moves.
#[builtin]
fn matrix_build(
    heap: &mut Heap,
    x: f64,
    y: f64,
    z: f64,
    x_rotation: f64,
    y_rotation: f64,
    z_rotation: f64,
    x_scale: f64,
    y_scale: f64,
    z_scale: f64,
    result: Option<Array>,
) -> Result<Array> {
    let rotation = turn([0, 1], -z_rotation) * turn([1, 2], -x_rotation) * turn([2, 0], -y_rotation);
    let scale = DMat4::from_scale(DVec3::new(x_scale, y_scale, z_scale));
    store(heap, DMat4::from_translation(DVec3::new(x, y, z)) * scale * rotation, result)
}

/// The view matrix of a camera that looks from one point to another.
#[builtin]
fn matrix_build_lookat(
    heap: &mut Heap,
    from_x: f64,
    from_y: f64,
    from_z: f64,
    to_x: f64,
    to_y: f64,
    to_z: f64,
    up_x: f64,
    up_y: f64,
    up_z: f64,
    result: Option<Array>,
) -> Result<Array> {
    let from = DVec3::new(from_x, from_y, from_z);
    let forward = (DVec3::new(to_x, to_y, to_z) - from).normalize_or_zero();
    let right = DVec3::new(up_x, up_y, up_z).cross(forward).normalize_or_zero();
    let [x, y, z] = [right, forward.cross(right), forward].map(|axis| axis.extend(-axis.dot(from)));
    store(heap, DMat4::from_cols(x, y, z, DVec4::W).transpose(), result)
}

/// A projection without perspective.
#[builtin]
fn matrix_build_projection_ortho(
    heap: &mut Heap,
    width: f64,
    height: f64,
    near: f64,
    far: f64,
    result: Option<Array>,
) -> Result<Array> {
    let scale = DMat4::from_scale(DVec3::new(2.0 / width, 2.0 / height, 1.0 / (far - near)));
    store(heap, or_identity(scale * DMat4::from_translation(DVec3::new(0.0, 0.0, -near))), result)
}

/// A projection with perspective, by the size of the nearest plane that it shows.
#[builtin]
fn matrix_build_projection_perspective(
    heap: &mut Heap,
    width: f64,
    height: f64,
    near: f64,
    far: f64,
    result: Option<Array>,
) -> Result<Array> {
    store(heap, perspective(2.0 * near / width, 2.0 * near / height, near, far), result)
}

/// A projection with perspective, by its field of view from top to bottom in degrees.
#[builtin]
fn matrix_build_projection_perspective_fov(
    heap: &mut Heap,
    field_of_view: f64,
    aspect: f64,
    near: f64,
    far: f64,
    result: Option<Array>,
) -> Result<Array> {
    let y_scale = libm::tan(field_of_view.to_radians() / 2.0).recip();
    store(heap, perspective(y_scale / aspect, y_scale, near, far), result)
}

/// The matrix that applies one and then another.
#[builtin]
fn matrix_multiply(
    heap: &mut Heap,
    Matrix(first): Matrix,
    Matrix(second): Matrix,
    result: Option<Array>,
) -> Result<Array> {
    store(heap, second * first, result)
}

/// The matrix that undoes another, or `undefined` if there is none.
#[builtin]
fn matrix_inverse(heap: &mut Heap, Matrix(matrix): Matrix, result: Option<Array>) -> Result<Option<Array>> {
    matrix.determinant().is_normal().then(|| store(heap, matrix.inverse(), result)).transpose()
}

/// A point moved by a matrix, as an array of three numbers, or of four if `w` is given.
#[builtin]
fn matrix_transform_vertex(
    heap: &mut Heap,
    Matrix(matrix): Matrix,
    x: f64,
    y: f64,
    z: f64,
    w: Option<Value>,
    result: Option<Array>,
) -> Result<Array> {
    // The array for the result may stand in the place of `w`.
    let (w, result) = match w.and_then(Value::as_array) {
        Some(array) => (None, Some(array)),
        None => (w.map(Value::to_real).transpose()?, result),
    };
    let moved = (matrix * DVec4::new(x, y, z, w.unwrap_or(1.0))).to_array();
    store_numbers(heap, &moved[..if w.is_some() || result.is_some() { 4 } else { 3 }], result)
}

fn perspective(x_scale: f64, y_scale: f64, near: f64, far: f64) -> DMat4 {
    let depth = far / (far - near);
    let (z, w) = (DVec4::new(0.0, 0.0, depth, 1.0), DVec4::Z * -near * depth);
    or_identity(DMat4::from_cols(DVec4::X * x_scale, DVec4::Y * y_scale, z, w))
}

/// A projection with no width, height or depth is the identity.
fn or_identity(projection: DMat4) -> DMat4 {
    if projection.is_finite() { projection } else { DMat4::IDENTITY }
}

fn store(heap: &mut Heap, matrix: DMat4, result: Option<Array>) -> Result<Array> {
    store_numbers(heap, &matrix.to_cols_array(), result)
}

fn store_numbers(heap: &mut Heap, numbers: &[f64], result: Option<Array>) -> Result<Array> {
    let Some(result) = result else { return heap.collect_array(numbers.iter().copied()) };
    numbers.iter().enumerate().try_for_each(|(index, &number)| result.set(heap, index, number.into()))?;
    Ok(result)
}

/// A rotation from one axis towards another. glam's own would use the platform's trigonometry.
fn turn([from, to]: [usize; 2], degrees: f64) -> DMat4 {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    let mut columns = DMat4::IDENTITY.to_cols_array_2d();
    (columns[from][from], columns[from][to]) = (cosine, sine);
    (columns[to][from], columns[to][to]) = (-sine, cosine);
    DMat4::from_cols_array_2d(&columns)
}
