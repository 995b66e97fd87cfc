// A built-in sort that calls a script to compare: draw order by depth.
function run_sort(_count, _rounds) {
    var _seed = 99, _sum = 0;
    repeat (_rounds) {
        var _things = [];
        for (var _i = 0; _i < _count; _i++) {
            _seed = (_seed * 16807) mod 2147483647;
            array_push(_things, { depth: _seed });
        }
        array_sort(_things, function(_a, _b) { return _a.depth - _b.depth; });
        _sum = (_sum * 31 + _things[_count div 2].depth) mod 1000000007;
    }
    return _sum;
}

show_debug_message(string(run_sort(5000, 100)));
