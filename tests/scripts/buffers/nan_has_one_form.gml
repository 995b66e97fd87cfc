// A NaN is stored as the same bytes however it was worked out.
function stored(_number, _type) {
    var _buffer = buffer_create(8, buffer_fixed, 1);
    buffer_write(_buffer, _type, _number * 2 - _number);
    var _last_byte = buffer_peek(_buffer, buffer_sizeof(_type) - 1, buffer_u8);
    buffer_delete(_buffer);
    return _last_byte;
}
repeat (300) stored(1, buffer_f64);
show_debug_message([stored(infinity, buffer_f64), stored(infinity, buffer_f32), stored(NaN, buffer_f64), stored(-NaN, buffer_f16)]);
