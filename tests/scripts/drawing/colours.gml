show_debug_message([make_colour_rgb(1, 2, 3), c_orange == make_color_rgb(255, 160, 64)]);
show_debug_message([colour_get_red(#102030), colour_get_green(#102030), colour_get_blue(#102030)]);
show_debug_message([make_colour_hsv(0, 255, 255) == c_red, make_colour_hsv(85, 255, 255) == c_lime]);
show_debug_message([make_colour_hsv(255, 255, 255) == c_red, make_colour_hsv(99, 0, 128) == c_gray]);
show_debug_message([colour_get_hue(c_blue), colour_get_saturation(c_navy), colour_get_value(c_navy)]);
show_debug_message([colour_get_hue(c_black), colour_get_saturation(c_black)]);
show_debug_message([merge_colour(c_red, c_blue, 0) == c_red, merge_colour(c_black, #204060, 0.5) == #102030]);
