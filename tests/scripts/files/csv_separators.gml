// A spreadsheet that saves with semicolons is not guessed at, but the cause is named.
var _file = file_text_open_write("prices.csv");
file_text_write_string(_file, "name;cost\nsword;12");
file_text_close(_file);
show_debug_message(load_csv("prices.csv")[# 0, 1]);
