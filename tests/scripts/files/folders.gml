// Finding, copying, renaming, zipping and deleting.
function find(_mask, _attributes) {
    var _names = [];
    for (var _name = file_find_first(_mask, _attributes); _name != ""; _name = file_find_next()) array_push(_names, _name);
    file_find_close();
    show_debug_message(_names);
}
buffer_save(buffer_base64_decode("aGk="), "slots/b.sav");
directory_create("slots/old/older");
show_debug_message(file_copy("slots/b.sav", "slots/A.SAV"));
show_debug_message(file_rename("slots/b.sav", "slots/plain"));
find("slots/*.*", fa_none);
find("SLOTS\\?.sav", fa_none);
find("slots/*", fa_directory);

var _zip = zip_create();
zip_add_file(_zip, "in/side.txt", "slots/plain");
zip_save(_zip, temp_directory + "all.zip");
show_debug_message(zip_unzip(temp_directory + "all.zip", "out"));
show_debug_message(buffer_read(buffer_load("out/in/side.txt"), buffer_text));
show_debug_message(zip_unzip("slots/plain", "out"));

directory_destroy("slots");
show_debug_message([directory_exists("slots"), file_delete("slots/plain"), file_exists("out"), directory_exists(working_directory)]);
show_debug_message([filename_ext("a.b/c"), filename_dir("c"), filename_drive("C:\\x"), filename_change_ext("a.b\\c.d.e", "")]);
