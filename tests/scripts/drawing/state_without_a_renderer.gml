var _surface = surface_create(20, 10);
surface_resize(_surface, 30, 15);
show_debug_message([surface_get_width(_surface), surface_get_height(_surface), surface_get_target() == -1]);
surface_set_target(_surface);
show_debug_message([surface_get_target() == _surface, gpu_get_scissor().w]);
try { surface_free(_surface); } catch (_error) { show_debug_message(_error.message); }
surface_reset_target();
surface_free(_surface);
show_debug_message([surface_exists(_surface), surface_exists(-1), surface_exists(undefined)]);
try { surface_create(0, 99999); } catch (_error) { show_debug_message(_error.message); }

var _saved = gpu_get_state();
gpu_set_blendmode(bm_add);
gpu_set_texfilter(true);
gpu_set_fog([true, c_red, 1, 2]);
show_debug_message([gpu_get_blendmode() == bm_add, gpu_get_blendmode_dest() == bm_one, gpu_get_fog()]);
gpu_set_state(_saved);
show_debug_message([gpu_get_blendmode() == bm_normal, gpu_get_texfilter(), gpu_get_texrepeat(), gpu_get_fog()]);

vertex_format_begin();
vertex_format_add_position_3d();
var _buffer = vertex_create_buffer();
vertex_begin(_buffer, vertex_format_end());
try { vertex_colour(_buffer, c_red, 1); } catch (_error) { show_debug_message(_error.message); }

highscore_add("Ana", 5);
highscore_add("Bo", 9);
show_debug_message([highscore_name(1), highscore_value(2), highscore_name(3)]);
