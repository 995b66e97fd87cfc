//! A game's shaders, and the handles of their uniforms and samplers.

use gimlet_diagnostics::{Diagnostic, Severity, SourceMap, Span};
use gimlet_project::{self as project, ShaderLanguage};

use crate::device::{Canvas, Program, STAGES, ShaderError, ShaderStage};
use crate::error::{GraphicsError, Missing, Result};
use crate::registry::{Registry, ShaderId};

/// The handle of a uniform's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UniformId(pub u32);

pub struct Shader {
    pub name: String,
    /// With no renderer, GLSL is not checked.
    pub compiled: bool,
    /// Every word of its source. Handles are given by these, so they are the same with and without a renderer.
    words: Vec<String>,
    /// The samplers of stages 1, 2 and so on.
    samplers: Vec<String>,
}

#[derive(Default)]
pub struct Shaders {
    all: Registry<ShaderId, Shader>,
    uniforms: Vec<(ShaderId, String)>,
}

impl Shaders {
    /// Compiles each shader, adding the compiler's complaints to `problems`.
    pub(crate) fn load(game: &project::Project, canvas: &mut Canvas, problems: &mut Vec<Diagnostic>) -> Self {
        let load = |(id, _)| Shader::load(game, id, canvas, problems);
        Self { all: game.shaders.with_ids().map(load).collect(), uniforms: Vec::new() }
    }

    /// Adds or replaces a shader, whose handles stay. One that worked stays if this does not compile, which is an error.
    pub fn reload(
        &mut self,
        game: &project::Project,
        id: ShaderId,
        canvas: &mut Canvas,
        problems: &mut Vec<Diagnostic>,
    ) {
        let mut complaints = Vec::new();
        let (mut shader, old) = (Shader::load(game, id, canvas, &mut complaints), self.all.get(id).ok());
        if !shader.compiled && old.is_some_and(|old| old.compiled) {
            problems.extend(complaints.into_iter().map(|warning| Diagnostic { severity: Severity::Error, ..warning }));
            return;
        }
        problems.append(&mut complaints);
        shader.samplers = old.map(|old| old.samplers.clone()).unwrap_or_default();
        if let Some(renderer) = canvas.flushed_renderer() {
            (1..).zip(&shader.samplers).for_each(|(stage, name)| renderer.set_uniform(id, name, &[stage.into()]));
        }
        self.all.put(id, shader);
    }

    pub fn get(&self, id: ShaderId) -> Result<&Shader> {
        Ok(self.all.get(id)?)
    }

    /// Draws with a shader from now on, or with none. One that did not compile draws as none does.
    pub fn select(&self, id: Option<ShaderId>, canvas: &mut Canvas) -> Result<()> {
        if let Some(shader) = id.map(|id| self.get(id)).transpose()?
            && !shader.compiled
        {
            canvas.warn(format!("the shader `{}` did not compile, so drawing goes on without it", shader.name));
        }
        canvas.state_mut().program = id.map_or(Program::Standard, Program::Custom);
        Ok(())
    }

    /// The handle of a uniform, if the shader has such a name.
    pub fn uniform(&mut self, id: ShaderId, name: &str) -> Result<Option<UniformId>> {
        if !self.get(id)?.mentions(name) {
            return Ok(None);
        }
        let known = self.uniforms.iter().position(|(shader, known)| *shader == id && known == name);
        let index = known.unwrap_or_else(|| {
            self.uniforms.push((id, name.to_owned()));
            self.uniforms.len() - 1
        });
        Ok(Some(UniformId(index as u32)))
    }

    /// Sets the uniform of that name in the current shader, or in the handle's own if none is set.
    pub fn set_uniform(&self, uniform: UniformId, values: &[f64], canvas: &mut Canvas) -> Result<()> {
        let missing = GraphicsError::Missing(Missing { kind: "uniform", id: uniform.0 });
        let (owner, name) = self.uniforms.get(uniform.0 as usize).ok_or(missing)?;
        let shader = match canvas.state().program {
            Program::Custom(current) => current,
            _ => *owner,
        };
        if let Some(renderer) = canvas.flushed_renderer() {
            renderer.set_uniform(shader, name, values);
        }
        Ok(())
    }

    /// The texture stage that a sampler reads, if the shader has such a name and a stage is free.
    pub fn sampler(&mut self, id: ShaderId, name: &str, canvas: &mut Canvas) -> Result<Option<usize>> {
        let shader = self.all.get_mut(id)?;
        if name == "gm_BaseTexture" {
            return Ok(Some(0));
        }
        if let Some(at) = shader.samplers.iter().position(|known| known == name) {
            return Ok(Some(at + 1));
        }
        let stage = shader.samplers.len() + 1;
        if stage == STAGES || !shader.mentions(name) {
            return Ok(None);
        }
        shader.samplers.push(name.to_owned());
        if let Some(renderer) = canvas.flushed_renderer() {
            renderer.set_uniform(id, name, &[stage as f64]);
        }
        Ok(Some(stage))
    }
}

impl Shader {
    fn load(game: &project::Project, id: ShaderId, canvas: &mut Canvas, problems: &mut Vec<Diagnostic>) -> Self {
        let shader = &game.shaders[id];
        let vertex = shader.vertex.map(|span| game.sources.slice(span));
        let fragment = game.sources.slice(shader.fragment);
        let compiled = if shader.language == ShaderLanguage::Hlsl {
            let message = format!("the shader `{}` is in HLSL, and Gimlet runs only GLSL", shader.name);
            let warning = Diagnostic::warning(message).at(line_span(&game.sources, shader.fragment, 1));
            problems.push(warning.help("write it in GLSL ES, or use `shader_is_compiled` to choose another"));
            false
        } else if let Some(renderer) = canvas.flushed_renderer()
            && let Err(errors) = renderer.create_shader(id, vertex, fragment)
        {
            problems.extend(errors.into_iter().map(|error| report(&game.sources, shader, error)));
            false
        } else {
            true
        };
        let mut words: Vec<String> = vertex.into_iter().chain([fragment]).flat_map(words).map(Into::into).collect();
        words.sort_unstable();
        words.dedup();
        Self { name: shader.name.clone(), compiled, words, samplers: Vec::new() }
    }

    /// The names in its source, for suggestions.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str)
    }

    /// Whether the source has the name, or for `lights[2].colour` its first word.
    fn mentions(&self, name: &str) -> bool {
        words(name).next().is_some_and(|first| self.words.binary_search_by(|word| word.as_str().cmp(first)).is_ok())
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn report(sources: &SourceMap, shader: &project::Shader, error: ShaderError) -> Diagnostic {
    let code = shader.vertex.filter(|_| error.stage == ShaderStage::Vertex).unwrap_or(shader.fragment);
    let message = format!("the shader `{}` does not compile: {}", shader.name, error.message);
    let warning = Diagnostic::warning(message).at(line_span(sources, code, error.line.unwrap_or(1)));
    match shader.language {
        ShaderLanguage::Glsl => warning.note("it is in desktop GLSL, of which Gimlet runs only what GLSL ES has too"),
        ShaderLanguage::GlslEs | ShaderLanguage::Hlsl => warning,
    }
}

/// One line of `code` without its indentation, or the last if there are fewer.
fn line_span(sources: &SourceMap, code: Span, line: usize) -> Span {
    let mut next = code.start as usize;
    let spans = sources.slice(code).split_inclusive('\n').take(line.max(1)).map(|text| {
        let start = next + text.trim_end().len() - text.trim().len();
        next += text.len();
        Span::new(code.file, start..start + text.trim().len())
    });
    spans.last().unwrap_or(code)
}
