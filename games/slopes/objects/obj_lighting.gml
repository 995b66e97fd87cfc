// Darkens the cave. Every obj_glow adds its light to a surface, and the picture is multiplied by that surface.

#event create
ambient = #384870;
light_surface = -1;
size_uniform = shader_get_uniform(sh_light_bands, "u_size");
depth = -100;

#event cleanup
if (surface_exists(light_surface)) surface_free(light_surface);

#event draw
// A surface can be lost at any time, so check before each use.
if (!surface_exists(light_surface)) light_surface = surface_create(SCREEN_WIDTH, SCREEN_HEIGHT);

var _left = view_enabled ? camera_get_view_x(view_camera[0]) : 0;
var _top = view_enabled ? camera_get_view_y(view_camera[0]) : 0;

surface_set_target(light_surface);
draw_clear(ambient);
gpu_set_blendmode(bm_add);
gpu_set_texfilter(true);
with (obj_glow) {
    var _flicker = 1 + 0.03 * sin(current_time / 110 + xstart);
    var _scale = _flicker * 2 * light_radius / sprite_get_width(spr_light);
    draw_sprite_ext(spr_light, 0, round(x) - _left, round(y) - _top - 6, _scale, _scale, 0, light_colour, 1);
}
gpu_set_texfilter(false);
surface_reset_target();

// This mode multiplies and then doubles: mid grey changes nothing, and anything lighter brightens.
gpu_set_blendmode_ext(bm_dest_colour, bm_src_colour);
shader_set(sh_light_bands);
shader_set_uniform_f(size_uniform, SCREEN_WIDTH, SCREEN_HEIGHT);
draw_surface(light_surface, _left, _top);
shader_reset();
gpu_set_blendmode(bm_normal);
