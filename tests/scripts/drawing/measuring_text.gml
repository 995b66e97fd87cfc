// The built-in font's letters are 9 x 18.
show_debug_message([string_width("niño"), string_height("niño"), string_width(""), string_height("")]);
show_debug_message([string_width("a\r\nbcd\ne"), string_height("a\r\nbcd\ne"), string_height("a\n\nb")]);
show_debug_message([string_width(12.5), string_width("a  ")]);

// Lines break at spaces, a long word overruns, and indentation is free.
show_debug_message([string_width_ext("aa bb cc", -1, 45), string_height_ext("aa bb cc", -1, 45)]);
show_debug_message([string_width_ext("a unbreakable", -1, 20), string_height_ext("a b c", 10, 0)]);
show_debug_message([string_width_ext("   aa bb", -1, 45), string_height_ext("   aa bb", -1, 45)]);
