// Stray quotes and comments swallow nothing, and comments outlast a change to the file.
var _lines = [
    "; the players' options",
    "[text] ; see [sound]",
    "greeting='Tis the season",
    "lives=5 ; at most",
    "farewell=Keep on truckin'",
    "open=\"never closed",
    "name=\"Bo\" ; the \"hero\"",
    "pet = 'Rex' # it's a dog",
    "empty= ; nothing yet",
    "poem=\"two",
    "lines\"",
    "",
    "stray words",
    "[[TAG] Bob]",
    "gold=3",
    "# the end",
];
var _file = file_text_open_write("options.ini");
file_text_write_string(_file, string_join_ext("\n", _lines));
file_text_close(_file);

repeat (2) {
    ini_open("options.ini");
    var _keys = ["greeting", "lives", "farewell", "open", "name", "pet", "empty", "poem"];
    show_debug_message(json_stringify(array_map(_keys, function(_key) { return ini_read_string("text", _key, "?"); })));
    ini_write_real("[TAG] Bob", "gold", ini_read_real("[TAG] Bob", "gold", 0) + 1);
    ini_close();
}
_file = file_text_open_read("options.ini");
while (!file_text_eof(_file)) show_debug_message(string_trim_end(file_text_readln(_file)));
