//! Drawing bodies and joints, for debugging.

use gimlet_graphics::{Colour, Graphics};
use gimlet_physics::{Body, BodyKind, Line, Overlay};
use gimlet_vm::{Result, This, builtin, constants};
use gimlet_world::World;

use crate::state::{Physics, no_world};

/// In the order of GameMaker's bits.
const FLAGS: [(&str, Overlay); 7] = [
    ("phy_debug_render_shapes", Overlay::Shapes),
    ("phy_debug_render_joints", Overlay::Joints),
    ("phy_debug_render_coms", Overlay::CentreOfMass),
    ("phy_debug_render_aabb", Overlay::Bounds),
    ("phy_debug_render_obb", Overlay::TurnedBounds),
    ("phy_debug_render_core_shapes", Overlay::Shapes),
    ("phy_debug_render_collision_pairs", Overlay::Contacts),
];

constants! { ..FLAGS.into_iter().enumerate().map(|(bit, (name, _))| (name, 1_i32 << bit)) }

/// Outlines the instance's fixtures and joints in the drawing colour.
#[builtin]
fn physics_draw_debug(physics: &Physics, world: &World, graphics: &mut Graphics, this: This) {
    let Some((simulation, body)) = physics.simulation.as_ref().zip(physics.body(world, this)) else { return };
    let colour = Colour::new(graphics.pen.colour, graphics.pen.alpha);
    for overlay in [Overlay::Shapes, Overlay::Joints] {
        draw(graphics, colour, || simulation.outline(body, overlay));
    }
}

/// Draws the parts of the physics world that some `phy_debug_render_` flags name.
#[builtin]
fn physics_world_draw_debug(physics: &Physics, graphics: &mut Graphics, flags: i32) -> Result<()> {
    let simulation = physics.simulation.as_ref().ok_or_else(no_world)?;
    for (_, (_, overlay)) in FLAGS.into_iter().enumerate().filter(|(bit, _)| flags & (1 << bit) != 0) {
        for body in simulation.bodies() {
            draw(graphics, colour(body, overlay), || simulation.outline(body, overlay));
        }
    }
    Ok(())
}

/// The lines are worked out only if something is being rendered.
fn draw(graphics: &mut Graphics, colour: Colour, lines: impl FnOnce() -> Vec<Line>) {
    if let Some(mut shapes) = graphics.shapes() {
        lines().into_iter().for_each(|[from, to]| shapes.line(from, to, [colour; 2]));
    }
}

/// A shape's colour shows the state of its body, as is usual with Box2D.
fn colour(body: &Body, overlay: Overlay) -> Colour {
    Colour(match (overlay, body.kind()) {
        (Overlay::Joints, _) => [128, 204, 204, 255],
        (Overlay::CentreOfMass, _) => [255, 0, 0, 255],
        (Overlay::Bounds | Overlay::TurnedBounds, _) => [230, 77, 230, 255],
        (Overlay::Contacts, _) => [77, 230, 230, 255],
        (Overlay::Shapes, _) if !body.is_active() => [128, 128, 77, 255],
        (Overlay::Shapes, BodyKind::Static) => [128, 230, 128, 255],
        (Overlay::Shapes, BodyKind::Kinematic) => [128, 128, 230, 255],
        (Overlay::Shapes, BodyKind::Dynamic) if body.is_awake() => [230, 179, 179, 255],
        (Overlay::Shapes, BodyKind::Dynamic) => [153, 153, 153, 255],
    })
}
