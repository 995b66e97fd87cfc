//! Maths and numbers.

mod angles;
mod matrices;
mod numbers;
mod random;
mod shapes;
mod vectors;

gimlet_vm::topic!("Number functions");
