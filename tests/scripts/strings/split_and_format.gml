show_debug_message([string_split("a,,b,", ","), string_split("a,,b,", ",", true), string_split("a::b::c", "::", false, 1)]);
show_debug_message([string_split("", ","), string_split("ab", ""), string_split_ext("a;b→c", ["→", ";"])]);
show_debug_message([string_join("-", 1, "a", 2.5), string_join_ext("-", [1, 2, 3], -1, -infinity), string_concat(1, [2]), string_concat_ext([])]);
show_debug_message("{1} {0} {2} {x} {{0}} {", "a", "b");
show_debug_message("{0} {{ stays when there is nothing to fill in");
show_debug_message_ext("{0}+{1}", [1, string_ext("<{0}>", [2])]);
show_debug_message([string_format(3.14159, 3, 3), string_format(-12.6, 1, 0), string_format(-0, 0, 1), string_format(1, -5, -5)]);
show_debug_message(string_length(string_format(1, 0, 1000000)));
