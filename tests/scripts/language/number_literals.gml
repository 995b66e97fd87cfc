// Hex, binary, colour and underscored literals.
show_debug_message($1F);
show_debug_message(0x1f);
show_debug_message(0b101101);
show_debug_message(12_345_678);
show_debug_message(0b1111_0000);
show_debug_message(.75);
show_debug_message(#010000);
show_debug_message(#000001);
show_debug_message($010000);
show_debug_message(typeof(0x90000000));
show_debug_message(0x90000000);
