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

/// Names each instance of an object by where the room puts it.
function places_of(_object) {
    var _places = [];
    with (_object) array_push(_places, $"{xstart},{ystart}");
    return _places;
}

/// Removes the instances that were gone when places_of() was saved, and returns how many that is.
function keep_only(_object, _places) {
    var _before = instance_number(_object);
    with (_object) {
        if (!array_contains(_places, $"{xstart},{ystart}")) instance_destroy();
    }
    return _before - instance_number(_object);
}

// The save that the level is about to continue from, if any.
global.continuing = undefined;
