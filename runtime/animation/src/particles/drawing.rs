//! Turning a system's particles into quads.

use gimlet_graphics::device::{Blend, BlendEquation, BlendFactor};
use gimlet_graphics::{Graphics, Image, Placement, Result, SpriteId};
use glam::{Affine2, Mat2, Vec2};

use super::particle::{Particle, Wave};
use super::{ParticleType, Particles, SystemId};
use crate::pose::heading;
use crate::{Shade, transformed};

const ADDITIVE: Blend = Blend::new(BlendFactor::SourceAlpha, BlendFactor::One, BlendEquation::Add);

/// What is the same for every particle of a system.
#[derive(Clone, Copy)]
struct Brush {
    offset: Vec2,
    shade: Shade,
}

impl Particles {
    pub fn draw(&self, id: SystemId, graphics: &mut Graphics) -> Result<()> {
        let system = self.systems.get(id)?;
        if !graphics.canvas.is_rendering() {
            return Ok(());
        }
        let shade = system.pose.shade.times(system.element.shade);
        let usual = graphics.canvas.state().gpu.blend;
        let draw_all = |graphics: &mut Graphics, offset: Vec2| {
            let draw = |run: &[Particle]| {
                graphics.canvas.state_mut().gpu.blend = if run[0].additive { ADDITIVE } else { usual };
                let brush = Brush { offset, shade };
                if system.oldest_first {
                    self.draw_run(graphics, run[0], run.iter(), brush)
                } else {
                    self.draw_run(graphics, run[0], run.iter().rev(), brush)
                }
            };
            let runs = system.visible().flat_map(|list| {
                let mut runs = list.chunk_by(|one, other| (one.kind, one.additive) == (other.kind, other.additive));
                std::iter::from_fn(move || if system.oldest_first { runs.next() } else { runs.next_back() })
            });
            { runs }.try_for_each(draw)
        };
        let transform = if system.global_space { Affine2::IDENTITY } else { system.transform() };
        // A change of matrix ends the batch, so a system that is only moved does without.
        let outcome = if transform.matrix2 == Mat2::IDENTITY {
            draw_all(graphics, transform.translation)
        } else {
            transformed(graphics, transform, |graphics| draw_all(graphics, Vec2::ZERO))
        };
        graphics.canvas.state_mut().gpu.blend = usual;
        outcome
    }

    /// Draws particles that are all of the type of `sample`.
    fn draw_run<'a>(
        &self,
        graphics: &mut Graphics,
        sample: Particle,
        mut run: impl Iterator<Item = &'a Particle>,
        brush: Brush,
    ) -> Result<()> {
        let Ok(kind) = self.spawner.types.get(sample.kind) else { return Ok(()) };
        if let Some((id, frames)) = kind.sprite.and_then(|id| Some((id, graphics.sprites.get(id).ok()?.frames().len())))
        {
            return run.try_for_each(|particle| particle.draw_sprite(graphics, kind, (id, frames), brush));
        }
        let region = self.pictures.get(kind.shape).region(&mut graphics.canvas)?;
        let half_side = kind.shape.side() as f32 / 2.0;
        for particle in run {
            let (turn, reach) = (heading(particle.shown_angle(kind)), particle.shown_scale(kind) * half_side);
            let turn = if kind.orientation_is_relative { turn.rotate(particle.heading) } else { turn };
            let (centre, across, down) = (particle.position + brush.offset, turn * reach.x, turn.perp() * reach.y);
            let corners = [-across - down, across - down, across + down, down - across];
            let corners = corners.map(|corner| (centre + corner).to_array());
            let colour = particle.shade(kind).times(brush.shade).colour();
            graphics.canvas.quad(region.texture, corners, region.uv.corners(), colour.into());
        }
        Ok(())
    }
}

impl Particle {
    fn draw_sprite(
        &self,
        graphics: &mut Graphics,
        kind: &ParticleType,
        (sprite, frames): (SpriteId, usize),
        brush: Brush,
    ) -> Result<()> {
        let played = match (kind.sprite_use.animate, kind.sprite_use.stretch) {
            (false, _) => 0.0,
            (true, true) => frames as f32 * self.progress(),
            (true, false) => self.age,
        };
        let direction = if kind.orientation_is_relative { -self.heading.to_angle().to_degrees() } else { 0.0 };
        let (position, scale) = (self.position + brush.offset, self.shown_scale(kind));
        let placement = Placement::at(position.x, position.y).scaled(scale.x, scale.y);
        let image = Image::Sprite(sprite, (self.first_frame + played).into());
        graphics.draw(
            image,
            placement.turned(self.shown_angle(kind) + direction),
            self.shade(kind).times(brush.shade).colour(),
        )
    }

    /// How much of its life has passed, from 0 to 1.
    #[inline]
    fn progress(&self) -> f32 {
        if self.life > 0.0 { (self.age / self.life).min(1.0) } else { 1.0 }
    }

    #[inline]
    fn shown_angle(&self, kind: &ParticleType) -> f32 {
        self.angle + self.wiggle(kind.orientation.wiggle, Wave::ANGLE)
    }

    #[inline]
    fn shown_scale(&self, kind: &ParticleType) -> Vec2 {
        (self.size + Vec2::from(kind.size.map(|size| self.wiggle(size.wiggle, Wave::SIZE)))) * Vec2::from(kind.scale)
    }

    #[inline]
    fn shade(&self, kind: &ParticleType) -> Shade {
        let halves = self.progress() * 2.0;
        let (from, amount) = if halves < 1.0 { (0, halves) } else { (1, halves - 1.0) };
        let (one, other) = (self.colours[from], self.colours[from + 1]);
        let blend = if one == other { one } else { one.mix(other, amount) }.to_gml();
        Shade { blend, alpha: kind.alphas[from] + (kind.alphas[from + 1] - kind.alphas[from]) * amount }
    }
}
