// Prints all that is in the files under datafiles/, which version 0.1 saved.
function show_saves() {
    ini_open("options.ini");
    show_debug_message([ini_read_real("sound", "volume", 1), ini_read_string("player", "name", "")]);
    var _list = ds_list_create(), _map = ds_map_create(), _grid = ds_grid_create(1, 1);
    var _stack = ds_stack_create(), _queue = ds_queue_create(), _priority = ds_priority_create();
    ds_list_read(_list, ini_read_string("structures", "list", ""));
    ds_map_read(_map, ini_read_string("structures", "map", ""));
    ds_grid_read(_grid, ini_read_string("structures", "grid", ""));
    ds_stack_read(_stack, ini_read_string("structures", "stack", ""));
    ds_queue_read(_queue, ini_read_string("structures", "queue", ""));
    ds_priority_read(_priority, ini_read_string("structures", "priority", ""));
    ini_close();
    show_debug_message([_list[| 0], _list[| 1], _list[| 2], typeof(_list[| 3]), ds_list_size(_list)]);
    show_debug_message([_map[? "gold"], _map[? 7], _grid[# 1, 0], _grid[# 0, 1]]);
    show_debug_message([ds_stack_top(_stack), ds_queue_head(_queue), ds_priority_find_max(_priority)]);

    var _secure = ds_map_secure_load("secure.dat");
    show_debug_message([_secure[? "level"], _secure[? "keys"][| 1]]);

    var _notes = file_text_open_read("notes.txt");
    var _first = file_text_read_real(_notes), _second = file_text_read_real(_notes);
    file_text_readln(_notes);
    show_debug_message([_first, _second, file_text_read_string(_notes)]);

    var _saved = json_parse(file_text_read_string(file_text_open_read("save.json")));
    show_debug_message([_saved.who == obj_player, _saved.big, _saved.far, _saved.list]);

    var _world = buffer_decompress(buffer_load("world.bin"));
    var _whole = buffer_read(_world, buffer_s16), _real = buffer_read(_world, buffer_f64);
    show_debug_message([_whole, _real, buffer_read(_world, buffer_string)]);
}
