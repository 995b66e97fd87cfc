// Every static chain ends in one struct, which holds the default toString.
function Boxed() constructor {
    size = 2;
    static toString = function() {
        var _plain = method(self, static_get({}).toString);
        return $"<{_plain()}>";
    };
}
var _point = { across: 1 };
show_debug_message([_point.toString(), string(new Boxed()), _point.toString == {}.toString]);
static_get({}).shared = "everywhere";
show_debug_message([_point.shared, struct_get_names(_point)]);
