// A built-in that Gimlet lacks can be put in a table. Only calling it fails.
var table = { open: video_open, closed: video_status_closed };
show_debug_message([is_callable(table.open), table.closed]);
try {
    table.open("intro.mp4");
} catch (error) {
    show_debug_message(error.message);
}
