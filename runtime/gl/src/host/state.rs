//! The GL state that the renderer changes or depends on.

use std::array;

use gimlet_graphics::device::STAGES;
use glow::{Context, HasContext};

use crate::pipeline::set_enabled;

/// The renderer expects all of these to start disabled.
const CAPABILITIES: &[u32] = &[
    glow::BLEND,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::DITHER,
    glow::POLYGON_OFFSET_FILL,
    glow::RASTERIZER_DISCARD,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_COVERAGE,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];

/// The same, of those that OpenGL ES lacks.
const DESKTOP_CAPABILITIES: &[u32] = &[
    glow::CLIP_DISTANCE0,
    glow::CLIP_DISTANCE1,
    glow::CLIP_DISTANCE2,
    glow::CLIP_DISTANCE3,
    glow::CLIP_DISTANCE4,
    glow::CLIP_DISTANCE5,
    glow::CLIP_DISTANCE6,
    glow::CLIP_DISTANCE7,
    glow::COLOR_LOGIC_OP,
    glow::DEPTH_CLAMP,
    glow::FRAMEBUFFER_SRGB,
    glow::LINE_SMOOTH,
    glow::POLYGON_SMOOTH,
    glow::PRIMITIVE_RESTART,
    glow::PROGRAM_POINT_SIZE,
];

/// Each pixel storage parameter, and its value for tightly packed rows. The safety of the renderer's pixel transfers
/// depends on these.
const PIXEL_STORAGE: [(u32, i32); 8] = [
    (glow::PACK_ALIGNMENT, 1),
    (glow::PACK_ROW_LENGTH, 0),
    (glow::PACK_SKIP_PIXELS, 0),
    (glow::PACK_SKIP_ROWS, 0),
    (glow::UNPACK_ALIGNMENT, 1),
    (glow::UNPACK_ROW_LENGTH, 0),
    (glow::UNPACK_SKIP_PIXELS, 0),
    (glow::UNPACK_SKIP_ROWS, 0),
];

/// Each buffer target, and the query for what is bound to it.
const BUFFER_TARGETS: [(u32, u32); 3] = [
    (glow::ARRAY_BUFFER, glow::ARRAY_BUFFER_BINDING),
    (glow::PIXEL_PACK_BUFFER, glow::PIXEL_PACK_BUFFER_BINDING),
    (glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_UNPACK_BUFFER_BINDING),
];

/// Each face, and the queries for its stencil function, reference, two masks and three operations.
const STENCIL_FACES: [(u32, [u32; 7]); 2] = [
    (
        glow::FRONT,
        [
            glow::STENCIL_FUNC,
            glow::STENCIL_REF,
            glow::STENCIL_VALUE_MASK,
            glow::STENCIL_WRITEMASK,
            glow::STENCIL_FAIL,
            glow::STENCIL_PASS_DEPTH_FAIL,
            glow::STENCIL_PASS_DEPTH_PASS,
        ],
    ),
    (
        glow::BACK,
        [
            glow::STENCIL_BACK_FUNC,
            glow::STENCIL_BACK_REF,
            glow::STENCIL_BACK_VALUE_MASK,
            glow::STENCIL_BACK_WRITEMASK,
            glow::STENCIL_BACK_FAIL,
            glow::STENCIL_BACK_PASS_DEPTH_FAIL,
            glow::STENCIL_BACK_PASS_DEPTH_PASS,
        ],
    ),
];

/// The host's values, while the renderer uses its own.
pub struct GlState {
    bindings: Bindings,
    rasterisation: Rasterisation,
    fragments: FragmentOperations,
    enabled: Vec<u32>,
    pixel_storage: [i32; PIXEL_STORAGE.len()],
}

impl GlState {
    /// Also resets what the renderer depends on but never sets.
    pub fn save_and_reset(gl: &Context) -> Self {
        // SAFETY: the context is current, and the calls take only plain values.
        unsafe {
            let state = Self {
                bindings: Bindings::save_and_reset(gl),
                rasterisation: Rasterisation::save_and_reset(gl),
                fragments: FragmentOperations::save(gl),
                enabled: capabilities(gl).filter(|&capability| gl.is_enabled(capability)).collect(),
                pixel_storage: PIXEL_STORAGE.map(|(name, _)| gl.get_parameter_i32(name)),
            };
            state.enabled.iter().for_each(|&capability| gl.disable(capability));
            PIXEL_STORAGE.into_iter().for_each(|(name, packed)| gl.pixel_store_i32(name, packed));
            state
        }
    }

    pub fn draw_framebuffer(&self) -> Option<glow::Framebuffer> {
        self.bindings.draw_framebuffer
    }

    pub fn restore(self, gl: &Context) {
        self.bindings.restore(gl);
        self.rasterisation.restore(gl);
        self.fragments.restore(gl);
        capabilities(gl).for_each(|capability| set_enabled(gl, capability, self.enabled.contains(&capability)));
        for ((name, _), value) in PIXEL_STORAGE.into_iter().zip(self.pixel_storage) {
            // SAFETY: the context is current, and the call takes only plain values.
            unsafe { gl.pixel_store_i32(name, value) };
        }
    }
}

struct Bindings {
    program: Option<glow::Program>,
    vertex_array: Option<glow::VertexArray>,
    buffers: [Option<glow::Buffer>; BUFFER_TARGETS.len()],
    draw_framebuffer: Option<glow::Framebuffer>,
    read_framebuffer: Option<glow::Framebuffer>,
    renderbuffer: Option<glow::Renderbuffer>,
    active_texture: u32,
    texture_units: [(Option<glow::Texture>, Option<glow::Sampler>); STAGES],
}

impl Bindings {
    /// Unbinds the host's buffers, and its textures, which a game's shader could otherwise read.
    fn save_and_reset(gl: &Context) -> Self {
        // SAFETY: the context is current, and each query gives one name.
        unsafe {
            let active_texture = unsigned(gl, glow::ACTIVE_TEXTURE);
            let texture_units = array::from_fn(|unit| {
                gl.active_texture(glow::TEXTURE0 + unit as u32);
                let texture = gl.get_parameter_texture(glow::TEXTURE_BINDING_2D);
                gl.bind_texture(glow::TEXTURE_2D, None);
                (texture, gl.get_parameter_sampler(glow::SAMPLER_BINDING))
            });
            gl.active_texture(glow::TEXTURE0);
            let buffers = BUFFER_TARGETS.map(|(_, query)| gl.get_parameter_buffer(query));
            BUFFER_TARGETS.into_iter().for_each(|(target, _)| gl.bind_buffer(target, None));
            Self {
                program: gl.get_parameter_program(glow::CURRENT_PROGRAM),
                vertex_array: gl.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING),
                buffers,
                draw_framebuffer: gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING),
                read_framebuffer: gl.get_parameter_framebuffer(glow::READ_FRAMEBUFFER_BINDING),
                renderbuffer: gl.get_parameter_renderbuffer(glow::RENDERBUFFER_BINDING),
                active_texture,
                texture_units,
            }
        }
    }

    fn restore(&self, gl: &Context) {
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            // A program that the host deleted while it was in use was freed when the renderer used another.
            gl.use_program(self.program.filter(|&program| gl.is_program(program)));
            gl.bind_vertex_array(self.vertex_array);
            for ((target, _), buffer) in BUFFER_TARGETS.into_iter().zip(self.buffers) {
                gl.bind_buffer(target, buffer);
            }
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.draw_framebuffer);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.read_framebuffer);
            gl.bind_renderbuffer(glow::RENDERBUFFER, self.renderbuffer);
            for (unit, (texture, sampler)) in (0..).zip(self.texture_units) {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, texture);
                gl.bind_sampler(unit, sampler);
            }
            gl.active_texture(self.active_texture);
        }
    }
}

struct Rasterisation {
    viewport: [i32; 4],
    scissor: [i32; 4],
    depth_range: [f32; 2],
    cull_face: u32,
    front_face: u32,
    line_width: f32,
    /// For front and back faces. OpenGL ES has none.
    polygon_modes: Option<[i32; 2]>,
}

impl Rasterisation {
    fn save_and_reset(gl: &Context) -> Self {
        let saved = Self {
            viewport: integers(gl, glow::VIEWPORT),
            scissor: integers(gl, glow::SCISSOR_BOX),
            depth_range: floats(gl, glow::DEPTH_RANGE),
            cull_face: unsigned(gl, glow::CULL_FACE_MODE),
            front_face: unsigned(gl, glow::FRONT_FACE),
            line_width: floats::<1>(gl, glow::LINE_WIDTH)[0],
            polygon_modes: (!gl.version().is_embedded).then(|| integers(gl, glow::POLYGON_MODE)),
        };
        let polygon_modes = saved.polygon_modes.map(|_| [glow::FILL as i32; 2]);
        Self { depth_range: [0.0, 1.0], front_face: glow::CCW, line_width: 1.0, polygon_modes, ..saved }.restore(gl);
        saved
    }

    fn restore(&self, gl: &Context) {
        // SAFETY: the context is current, and the calls take only plain values.
        unsafe {
            let [x, y, width, height] = self.viewport;
            gl.viewport(x, y, width, height);
            let [x, y, width, height] = self.scissor;
            gl.scissor(x, y, width, height);
            gl.depth_range(self.depth_range[0].into(), self.depth_range[1].into());
            gl.cull_face(self.cull_face);
            gl.front_face(self.front_face);
            gl.line_width(self.line_width);
            if let Some([front, back]) = self.polygon_modes {
                gl.polygon_mode(glow::FRONT_AND_BACK, front as u32);
                // Only the compatibility profile lets the two differ, and a core one may give just the first.
                if back != 0 && back != front {
                    gl.polygon_mode(glow::BACK, back as u32);
                }
            }
        }
    }
}

/// Blending, the depth and stencil tests, the write masks and the clear values. The renderer sets each before use.
struct FragmentOperations {
    blend_factors: [u32; 4],
    blend_equations: [u32; 2],
    colour_mask: [bool; 4],
    depth_mask: bool,
    depth_function: u32,
    stencil: [[u32; 7]; 2],
    clear_colour: [f32; 4],
    clear_depth: f32,
    clear_stencil: i32,
}

impl FragmentOperations {
    fn save(gl: &Context) -> Self {
        let get = |name| unsigned(gl, name);
        Self {
            blend_factors: [glow::BLEND_SRC_RGB, glow::BLEND_DST_RGB, glow::BLEND_SRC_ALPHA, glow::BLEND_DST_ALPHA]
                .map(get),
            blend_equations: [glow::BLEND_EQUATION_RGB, glow::BLEND_EQUATION_ALPHA].map(get),
            colour_mask: integers::<4>(gl, glow::COLOR_WRITEMASK).map(|channel| channel != 0),
            depth_mask: get(glow::DEPTH_WRITEMASK) != 0,
            depth_function: get(glow::DEPTH_FUNC),
            stencil: STENCIL_FACES.map(|(_, queries)| queries.map(get)),
            clear_colour: floats(gl, glow::COLOR_CLEAR_VALUE),
            clear_depth: floats::<1>(gl, glow::DEPTH_CLEAR_VALUE)[0],
            clear_stencil: integers::<1>(gl, glow::STENCIL_CLEAR_VALUE)[0],
        }
    }

    fn restore(&self, gl: &Context) {
        // SAFETY: the context is current, and the calls take only plain values.
        unsafe {
            let [source, destination, source_alpha, destination_alpha] = self.blend_factors;
            gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
            gl.blend_equation_separate(self.blend_equations[0], self.blend_equations[1]);
            let [red, green, blue, alpha] = self.colour_mask;
            gl.color_mask(red, green, blue, alpha);
            gl.depth_mask(self.depth_mask);
            gl.depth_func(self.depth_function);
            for ((face, _), values) in STENCIL_FACES.into_iter().zip(self.stencil) {
                let [function, reference, read_mask, write_mask, fail, depth_fail, pass] = values;
                gl.stencil_func_separate(face, function, reference.cast_signed(), read_mask);
                gl.stencil_mask_separate(face, write_mask);
                gl.stencil_op_separate(face, fail, depth_fail, pass);
            }
            let [red, green, blue, alpha] = self.clear_colour;
            gl.clear_color(red, green, blue, alpha);
            gl.clear_depth(self.clear_depth.into());
            gl.clear_stencil(self.clear_stencil);
        }
    }
}

fn capabilities(gl: &Context) -> impl Iterator<Item = u32> + use<> {
    let desktop: &[u32] = if gl.version().is_embedded { &[] } else { DESKTOP_CAPABILITIES };
    CAPABILITIES.iter().chain(desktop).copied()
}

fn unsigned(gl: &Context, name: u32) -> u32 {
    integers::<1>(gl, name)[0].cast_unsigned()
}

/// A parameter that has `N` values, which is at most four.
fn integers<const N: usize>(gl: &Context, name: u32) -> [i32; N] {
    let mut values = [0; 4];
    // SAFETY: the context is current, and no parameter that this module asks for has more than four values.
    unsafe { gl.get_parameter_i32_slice(name, &mut values) };
    array::from_fn(|index| values[index])
}

/// A parameter that has `N` values, which is at most four.
fn floats<const N: usize>(gl: &Context, name: u32) -> [f32; N] {
    let mut values = [0.0; 4];
    // SAFETY: the context is current, and no parameter that this module asks for has more than four values.
    unsafe { gl.get_parameter_f32_slice(name, &mut values) };
    array::from_fn(|index| values[index])
}
