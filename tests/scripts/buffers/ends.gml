// What each kind of buffer does at its end.
function show(_buffer) {
    show_debug_message(array_create_ext(buffer_get_size(_buffer), method({ _buffer }, function(_i) {
        return buffer_peek(_buffer, _i, buffer_u8);
    })));
}
var _ring = buffer_create(4, buffer_wrap, 1), _fixed = buffer_create(3, buffer_fixed, 1), _grow = buffer_create(1, buffer_grow, 1);
buffer_seek(_ring, buffer_seek_start, -1);
buffer_write(_ring, buffer_string, "AB");
show(_ring);
show_debug_message([buffer_tell(_ring), buffer_peek(_ring, 3, buffer_string), buffer_peek(_ring, 7, buffer_u16)]);
buffer_copy(_ring, 3, 2, _fixed, 2);
show(_fixed);
buffer_copy(_ring, 3, 2, _grow, 2);
show(_grow);
buffer_fill(_fixed, 0, buffer_u16, 0x0101, 99);
show(_fixed);
buffer_copy_stride(_grow, -1, 1, -1, 2, _grow, 0, 5);
show(_grow);
show_debug_message(buffer_write(_fixed, buffer_u32, 1) == buffer_error_out_of_space);

var _empty = buffer_create(0, buffer_wrap, 1);
buffer_seek(_empty, buffer_seek_relative, infinity);
buffer_copy(_ring, 0, 4, _empty, 9);
buffer_fill(_empty, 5, buffer_text, "", -1);
show_debug_message([buffer_read(_empty, buffer_string), buffer_peek(_empty, 0, buffer_u8), buffer_base64_encode(_empty, 3, 3)]);
