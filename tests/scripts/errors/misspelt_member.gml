var _player = { health_left: 3 };
show_debug_message(_player.helth_left);
