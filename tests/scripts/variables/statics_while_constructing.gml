// While a parent constructor runs, the struct has the parent's statics and not yet its child's.
function Shape() constructor {
    static kind = function() { return "shape"; };
    seen = [instanceof(self), kind()];
}
function Square() : Shape() constructor {
    static parent_kind = kind;
    static kind = function() { return "square"; };
    array_push(seen, instanceof(self), kind());
}
function Tile() : Square() constructor {
    array_push(seen, instanceof(self), parent_kind());
}
repeat (2) show_debug_message(new Tile().seen);
