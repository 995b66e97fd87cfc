// The save file, which holds one struct.

#macro SAVE_FILE "progress.json"

function write_save(_progress) {
    var _file = file_text_open_write(SAVE_FILE);
    file_text_write_string(_file, json_stringify(_progress));
    file_text_close(_file);
}

/// Returns what was saved last, or undefined.
function read_save() {
    if (!file_exists(SAVE_FILE)) return undefined;

    var _file = file_text_open_read(SAVE_FILE);
    var _text = file_text_read_string(_file);
    file_text_close(_file);
    try {
        return json_parse(_text);
    } catch (_damaged) {
        return undefined;
    }
}

function delete_save() {
    if (file_exists(SAVE_FILE)) file_delete(SAVE_FILE);
}
