// A quote that is never closed takes no rows with it, even if a later cell is quoted.
var _file = file_text_open_write("lines.csv");
file_text_write_string(_file, "1,\"two\nlines\"\n2,\"Hello there\n3,\"a \"\"b\"\"\"\n4,5\" nail\n5,\"last\n6,end");
file_text_close(_file);
var _grid = load_csv("lines.csv");
for (var _y = 0; _y < ds_grid_height(_grid); _y++) show_debug_message(json_stringify([_grid[# 0, _y], _grid[# 1, _y]]));
