ini_open("scores.ini");
show_debug_message(json_stringify([
    ini_read_string("[TAG] Bob", "a=b", ""),
    ini_read_real(" Zoë", "#1", 0),
    ini_read_string("plain", "both", ""),
]));
ini_close();
