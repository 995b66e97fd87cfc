function load() {
    try { throw "bad save"; } finally { show_debug_message("closed"); }
}
load();
