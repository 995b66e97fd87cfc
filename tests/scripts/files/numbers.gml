// Every number comes back from a text file, and a word is still no number.
var _file = file_text_open_write("best.txt"), _numbers = [infinity, -infinity, NaN, 1];
for (var _i = 0; _i < 4; _i++) file_text_write_real(_file, _numbers[_i]);
file_text_write_string(_file, " information");
file_text_close(_file);
_file = file_text_open_read("best.txt");
repeat (5) show_debug_message(file_text_read_real(_file));
