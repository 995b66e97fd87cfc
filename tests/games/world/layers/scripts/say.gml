function say() {
    var _words = [];
    for (var _at = 0; _at < argument_count; _at++) _words[_at] = argument[_at];
    show_debug_message(string_join_ext(" ", _words));
}
