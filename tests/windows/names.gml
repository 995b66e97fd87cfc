// Devices, drives and streams are not files in the save folder.
var names = ["CON", "nul.txt", "logs/COM1", "C:save.txt", "C:/save.txt", "save.txt:stream", "save.txt.", "console.txt"];
for (var i = 0; i < array_length(names); i++) {
    var is_saved = false;
    try {
        var file = file_text_open_write(names[i]);
        if (file != -1) {
            file_text_close(file);
            is_saved = true;
        }
    } catch (error) {}
    show_debug_message($"{names[i]}: {is_saved ? "saved" : "refused"}");
}
