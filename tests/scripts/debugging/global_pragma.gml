// The code runs once, after the scripts, though the call is never reached.
function set_up() {
    gml_pragma("forceinline");
    gml_pragma("global", "set_up();");
    gml_pragma("global", @'show_debug_message("second")');
    show_debug_message("first");
}
show_debug_message("script");
