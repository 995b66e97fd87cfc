// Every type comes back, after padding to the alignment.
var _buffer = buffer_create(0, buffer_grow, 4);
var _types = [buffer_u8, buffer_s8, buffer_u16, buffer_s16, buffer_u32, buffer_s32, buffer_f16, buffer_f32, buffer_f64, buffer_bool, buffer_u64, buffer_string];
var _values = [257, -1, -1, 40000, -1, -5, 1.5, 2.25, -0.75, true, -1, "né"];
for (var _i = 0; _i < array_length(_types); _i++) buffer_write(_buffer, _types[_i], _values[_i]);
show_debug_message([buffer_tell(_buffer), buffer_get_used_size(_buffer), buffer_get_size(_buffer)]);
buffer_seek(_buffer, buffer_seek_start, 0);
for (var _i = 0; _i < array_length(_types); _i++) _values[_i] = buffer_read(_buffer, _types[_i]);
show_debug_message(_values);
buffer_seek(_buffer, buffer_seek_end, 0);
try { buffer_read(_buffer, buffer_u8); } catch (_error) { show_debug_message(_error.message); }
try { buffer_read(_buffer, 99); } catch (_error) { show_debug_message(_error.message); }
show_debug_message([buffer_peek(_buffer, -1, buffer_u8), buffer_peek(_buffer, 61, buffer_u32)]);
show_debug_message(buffer_write(_buffer, buffer_u8, "7") == buffer_error_invalid_type);
