// Awkward values come back as they were written, and reading alone makes no file.
ini_open("settings.ini");
show_debug_message([ini_read_real("a", "b", 4), ini_read_string("a", "b", 4)]);
ini_close();
show_debug_message(file_exists("settings.ini"));

var _values = ["", " padded ", "a=b ; c", "\"quoted\"", json_stringify({ k: ["v", "w"] }, true), "two\n[lines]"];
ini_open("settings.ini");
for (var _i = 0; _i < array_length(_values); _i++) ini_write_string("text", _i, _values[_i]);
ini_write_real("numbers", "third", 1 / 3);
ini_write_real("numbers", "whole", 2);
ini_open("SETTINGS.ini");
for (var _i = 0; _i < array_length(_values); _i++) _values[_i] = ini_read_string("text", _i, "?") == _values[_i];
show_debug_message([_values, ini_read_real("numbers", "third", 0) * 3000000000, ini_read_string("numbers", "whole", "")]);

ini_open_from_string("; by hand\r\n [ look ] \r\ncolour = #ff8800 ; orange\r\n# old = 1\r\nname='Bo' ; who\r\nstray\r\nmap=Level #1 # first\r\nopen=\"x");
show_debug_message(string_replace_all(ini_close(), "\r\n", "|"));
try { ini_read_real("a", "b", 0); } catch (_error) { show_debug_message(_error.message); }
