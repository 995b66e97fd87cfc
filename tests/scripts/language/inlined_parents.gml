// A parent constructor that native code has inlined still gives the struct its statics, and still has a frame of its own.
// no stress
function Shape(_sides) constructor {
    corner = 360 div _sides;
    kind = describe();
    static describe = function() { return 1; };
}
function Polygon(_sides) : Shape(_sides) constructor {
    static describe = function() { return 10; };
}
function Tile(_sides) : Polygon(_sides) constructor {
    late = describe();
    static describe = function() { return 100; };
}
function Badge() : Polygon(4) constructor {}

function total(_constructor) {
    var _sum = 0;
    repeat (1000) {
        var _made = new _constructor(4);
        _sum += _made.corner + _made.kind + _made.describe() + is_instanceof(_made, Shape);
    }
    return _sum;
}

repeat (20) total(Tile);
show_debug_message(total(Tile));
// Another child of the same parents, the parents themselves, and a changed static.
show_debug_message([total(Badge), total(Polygon), total(Shape)]);
static_get(Shape).describe = method(undefined, function() { return 2; });
show_debug_message(total(Tile));

function count_down() {
    var _sum = 0, _sides = 20000;
    try {
        for (; _sides >= 0; _sides--) _sum += new Tile(_sides).late;
    } catch (_error) {
        show_debug_message($"{_sides} {_sum} {_error.stacktrace}");
    }
}
count_down();
