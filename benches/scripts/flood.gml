// Path-finding over two-dimensional arrays: breadth-first distances in a maze.
function distances_from(_walls, _side, _start) {
    var _steps = [[1, 0], [0, 1], [-1, 0], [0, -1]], _distance = array_create(_side);
    for (var _x = 0; _x < _side; _x++) _distance[_x] = array_create(_side, -1);
    var _queue_x = [_start], _queue_y = [_start], _total = 0;
    _distance[_start][_start] = 0;
    for (var _head = 0; _head < array_length(_queue_x); _head++) {
        var _x = _queue_x[_head], _y = _queue_y[_head];
        for (var _way = 0; _way < 4; _way++) {
            var _nx = _x + _steps[_way][0], _ny = _y + _steps[_way][1];
            if (_nx < 0 || _ny < 0 || _nx >= _side || _ny >= _side) continue;
            if (_walls[_nx][_ny] || _distance[_nx][_ny] >= 0) continue;
            _distance[_nx][_ny] = _distance[_x][_y] + 1;
            _total += _distance[_nx][_ny];
            array_push(_queue_x, _nx);
            array_push(_queue_y, _ny);
        }
    }
    return _total;
}

function run_flood(_side, _rounds) {
    var _seed = 7, _walls = [], _sum = 0;
    for (var _x = 0; _x < _side; _x++) {
        for (var _y = 0; _y < _side; _y++) {
            _seed = (_seed * 16807) mod 2147483647;
            _walls[_x][_y] = _seed mod 4 == 0;
        }
    }
    for (var _round = 0; _round < _rounds; _round++) _sum += distances_from(_walls, _side, _round mod _side);
    return _sum;
}

show_debug_message(string(run_flood(100, 300)));
