// A call that native code has inlined still follows its callee when that changes, and still has a frame of its own.
// no stress
function Base() constructor {
    size = 1;
    static worth = function() { return size; };
    static risky = function(_n) { return share(_n) + 1; };
}
function Child() : Base() constructor {}
function share(_n, _of = 10) { return _of div _n; }

function total(_thing, _function) {
    var _sum = 0;
    for (var _i = 0; _i < 1000; _i++) _sum += _thing.worth() + _function();
    return _sum;
}

var _child = new Child(), _ten = function() { return 10; };
repeat (20) total(_child, _ten);
show_debug_message(total(_child, _ten));
// Another function, a bound one, a changed static, a static that hides it, and a member that hides that.
show_debug_message(total(_child, function() { return 20; }));
show_debug_message(total(_child, method({ size: 30 }, _child.worth)));
static_get(Base).worth = method(undefined, function() { return size * 2; });
show_debug_message(total(_child, _ten));
static_get(Child).worth = method(undefined, function() { return size * 3; });
show_debug_message(total(_child, _ten));
_child.worth = method({ size: 4 }, function() { return size; });
show_debug_message(total(_child, _ten));

function count_down(_thing) {
    var _sum = 0, _n = 2000;
    try {
        for (; _n >= 0; _n--) _sum += _thing.risky(_n);
    } catch (_error) {
        show_debug_message($"{_n} {_sum} {_error.stacktrace}");
    }
}
count_down(new Base());
