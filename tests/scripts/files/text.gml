// Numbers keep their digits, and a file is found however its path is spelt.
var _file = file_text_open_write("Notes\\Day.txt");
file_text_write_real(_file, 0.125);
file_text_write_real(_file, -3);
file_text_writeln(_file);
file_text_close(_file);
_file = file_text_open_append(working_directory + "notes/day.TXT");
file_text_write_string(_file, "Zoë");
show_debug_message(file_text_close(_file));
show_debug_message(file_text_close(_file));

_file = file_text_open_read(game_save_id + "NOTES/day.txt");
show_debug_message(file_text_read_real(_file) * 1000);
show_debug_message(file_text_read_real(_file));
show_debug_message(file_text_readln(_file) == "\n");
show_debug_message(file_text_read_string(_file));
show_debug_message(file_text_eof(_file));
try { file_text_writeln(_file); } catch (_error) { show_debug_message(_error.message); }
try { file_text_eof(file_text_open_read("missing.txt")); } catch (_error) { show_debug_message(_error.message); }
