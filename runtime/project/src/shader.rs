//! Shaders, as source text.

use gimlet_diagnostics::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    pub name: String,
    pub language: ShaderLanguage,
    /// Absent for the usual one, which passes on `v_vTexcoord` and `v_vColour`.
    pub vertex: Option<Span>,
    pub fragment: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderLanguage {
    GlslEs,
    Glsl,
    Hlsl,
}
