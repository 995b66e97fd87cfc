show_debug_message($"{real(rm_title)} {real(rm_cave)} {real(rm_extra2)} {real(rm_extra10)} {real("12px")}");
ini_open("save.ini");
show_debug_message(room_get_name(ini_read_real("progress", "room", rm_title)));
ini_close();
