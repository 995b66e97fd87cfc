// The expected values were recorded from GameMaker's HTML5 runner of October 2024, and hold to within 0.001.

// Each instance is [object, sprite, x, y], then optionally its scales and angle. Each word of the map is a row of tiles.
function scene(_instances, _tileset = undefined, _map = "") {
    var _made = [];
    for (var _n = 0; _n < array_length(_instances); _n++) {
        var _given = _instances[_n], _count = array_length(_given);
        _made[_n] = instance_create_depth(_given[2], _given[3], 0, _given[0], {
            n: _n,
            sprite_index: _given[1],
            image_xscale: _count > 4 ? _given[4] : 1,
            image_yscale: _count > 4 ? _given[5] : 1,
            image_angle: _count > 6 ? _given[6] : 0,
        });
    }
    var _tiles = -1;
    if (_tileset != undefined) {
        var _rows = string_split(_map, " "), _columns = string_length(_rows[0]);
        _tiles = layer_tilemap_create(layer_create(0), 0, 0, _tileset, _columns, array_length(_rows));
        for (var _row = 0; _row < array_length(_rows); _row++) {
            for (var _column = 0; _column < _columns; _column++) {
                tilemap_set(_tiles, real(string_char_at(_rows[_row], _column + 1)), _column, _row);
            }
        }
    }
    return { instances: _made, tiles: _tiles };
}

// Runs the code as the scene's first instance, and prints the case only if it is wrong.
function check(_name, _scene, _expected, _code) {
    var _found = method(_scene.instances[0], _code)(_scene.instances, _scene.tiles);
    var _agrees = array_length(_found) == array_length(_expected);
    for (var _at = 0; _agrees && _at < array_length(_found); _at++) {
        _agrees = abs(real(_found[_at]) - _expected[_at]) < 0.001;
    }
    if (_agrees) global.passed++; else show_debug_message($"{_name}: {_found}, expected {_expected}");
    instance_destroy(all);
}
