var buffer = buffer_create(2, buffer_fixed, 1);
buffer_poke(buffer, 2, buffer_u8, buffer_peek(buffer, 2, buffer_u8));
try {
    buffer_poke(buffer, 1, buffer_u8, undefined);
} catch (error) {
    show_debug_message(error.message);
}
