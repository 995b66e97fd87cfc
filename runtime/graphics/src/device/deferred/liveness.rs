//! Liveness analysis: finds the calls whose results are overwritten before they are read, from the last call to the first.

use rustc_hash::{FxHashMap, FxHashSet};

use super::call::Call;
use crate::device::RenderTarget;
use crate::registry::{ShaderId, TextureId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Buffer {
    Colour(TextureId),
    /// The stencil too.
    Depth(TextureId),
}

/// What later calls replace before anything reads it.
#[derive(Default)]
struct Overwritten<'a> {
    buffers: FxHashSet<Buffer>,
    /// How many values of each uniform.
    uniforms: FxHashMap<(ShaderId, &'a str), usize>,
}

/// Drops the calls that make no difference to any texture or uniform as the last call leaves it.
pub(super) fn drop_dead_calls(calls: &mut Vec<Call>) {
    let mut overwritten = Overwritten::default();
    let mut needed: Vec<_> = calls.iter().rev().map(|call| overwritten.needs(call)).collect();
    calls.retain(|_| needed.pop() != Some(false));
}

impl<'a> Overwritten<'a> {
    /// Steps back over a call, and says whether it matters.
    fn needs(&mut self, call: &'a Call) -> bool {
        match *call {
            Call::Create(..) | Call::Forget(_) => true,
            Call::Delete(id) => {
                self.buffers.extend([Buffer::Colour(id), Buffer::Depth(id)]);
                true
            }
            Call::Write(id, ..) => self.any_live([Buffer::Colour(id)]),
            Call::Copy { from, to, .. } => {
                let is_needed = self.any_live([Buffer::Colour(to)]);
                if is_needed {
                    self.buffers.remove(&Buffer::Colour(from));
                }
                is_needed
            }
            Call::Uniform(shader, ref name, ref values) => {
                let replaced = self.uniforms.entry((shader, name)).or_default();
                values.len() > std::mem::replace(replaced, values.len().max(*replaced))
            }
            Call::Clear(ref target, clear) => {
                let (has_colour, depth) = (clear.colour.is_some(), [clear.depth.is_some(), clear.stencil.is_some()]);
                let is_needed = self.any_live(buffers(target, has_colour, depth.contains(&true)));
                if covers_one_texture(target) {
                    self.buffers.extend(buffers(target, has_colour, !depth.contains(&false)));
                }
                is_needed
            }
            Call::Draw(ref drawing) => {
                let state = &drawing.state;
                let touched = || buffers(&state.target, true, state.gpu.depth_test || state.gpu.stencil.enabled);
                let is_needed = self.any_live(touched());
                if is_needed {
                    let sampled = state.textures.into_iter().flatten().chain([drawing.texture]).map(Buffer::Colour);
                    touched().chain(sampled).for_each(|buffer| _ = self.buffers.remove(&buffer));
                    self.uniforms.clear();
                }
                is_needed
            }
        }
    }

    fn any_live(&self, buffers: impl IntoIterator<Item = Buffer>) -> bool {
        buffers.into_iter().any(|buffer| !self.buffers.contains(&buffer))
    }
}

fn buffers(target: &RenderTarget, with_colour: bool, with_depth: bool) -> impl Iterator<Item = Buffer> {
    let colours = target.colour.into_iter().flatten().filter(move |_| with_colour).map(Buffer::Colour);
    colours.chain(target.depth.filter(|_| with_depth).map(Buffer::Depth))
}

/// Further textures might be larger than the target.
fn covers_one_texture(target: &RenderTarget) -> bool {
    let Some(texture) = target.colour[0] else { return false };
    let whole = RenderTarget::whole(texture, target.size);
    *target == whole || *target == RenderTarget { depth: None, ..whole }
}
