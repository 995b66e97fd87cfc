// No path leads out of the save folder, in a zip file or not, and the folder itself stays.
array_foreach(["../out.txt", "a/../../out.txt", "..\\out.txt", game_save_id + "../out.txt", "C:\\out.txt", "", "."], function(_path) {
    show_debug_message(file_text_open_write(_path));
});
buffer_save(buffer_create(1, buffer_fixed, 1), "a/../kept");
show_debug_message(directory_destroy(working_directory));
show_debug_message(file_exists("kept"));
show_debug_message(directory_exists(".."));

var _zip = zip_create();
zip_add_file(_zip, "../climber", "kept");
zip_save(_zip, "bad.zip");
show_debug_message(zip_unzip("bad.zip", "folder"));
show_debug_message(file_exists("climber"));
