// Mode 2 keeps what is there, and seeking past the end pads with zeros.
var _file = file_bin_open("data.bin", 1);
file_bin_write_byte(_file, 257);
file_bin_close(_file);
_file = file_bin_open("data.bin", 2);
file_bin_seek(_file, 2);
file_bin_write_byte(_file, 9);
file_bin_close(_file);
_file = file_bin_open("data.bin", 0);
show_debug_message(file_bin_size(_file));
repeat (4) show_debug_message(file_bin_read_byte(_file));

var _buffer = buffer_create(64, buffer_grow, 1);
buffer_load_partial(_buffer, "data.bin", 2, 99, 4);
buffer_save(_buffer, "data.bin");
_buffer = buffer_load("data.bin");
show_debug_message([buffer_get_size(_buffer), buffer_peek(_buffer, 4, buffer_u8)]);
