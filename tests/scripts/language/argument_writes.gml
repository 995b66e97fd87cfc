// argument[i], argumentN and a parameter are three names for one thing.
function swap(_first) {
    argument[0] = "changed";
    var _last = argument_count - 1;
    argument[_last] += 1;
    argument1 *= 2;
    return [_first, argument[1], argument[_last], argument[_last + 1]];
}
show_debug_message(swap("a", 5, 0, 9));
