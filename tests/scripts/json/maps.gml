// The older functions, and the sealed saves that are built on them.
var _map = json_decode(@'{"drops":[4,{"rare":true}],"none":null}');
_map[? 7] = { plain: [1] };
show_debug_message(json_encode(_map));
show_debug_message([json_decode("{") == -1, json_decode("5")[? "default"]]);

ds_map_secure_save(_map, "sealed.dat");
show_debug_message(ds_map_secure_load("sealed.dat")[? "drops"][| 1][? "rare"]);
var _buffer = buffer_create(1, buffer_grow, 1);
ds_map_secure_save_buffer(_map, _buffer);
buffer_seek(_buffer, buffer_seek_start, 0);
show_debug_message(ds_map_size(ds_map_secure_load_buffer(_buffer)));
buffer_poke(_buffer, 50, buffer_text, "AAAA");
buffer_seek(_buffer, buffer_seek_start, 0);
show_debug_message(ds_map_secure_load_buffer(_buffer) == -1);
