var _text = "né, né, né";
show_debug_message([string_pos("é,", _text), string_pos_ext("né", _text, 2), string_pos_ext("né", _text, 99), string_pos("x", _text)]);
show_debug_message([string_last_pos("né", _text), string_last_pos_ext("né", _text, 5), string_last_pos_ext("né", _text, 0)]);
show_debug_message([string_count("né", _text), string_count("aa", "aaaa"), string_count("", _text), string_count(",", _text)]);
show_debug_message([string_starts_with(_text, "né"), string_ends_with(_text, ",")]);
show_debug_message([string_replace(_text, "é", "o"), string_replace_all(_text, "é", "éé"), string_replace_all(_text, "", "x")]);
show_debug_message([string_upper("né1"), string_lower("NÉ1"), string_digits("a1é2"), string_letters("a1éB"), string_lettersdigits("a 1!")]);
show_debug_message([string_repeat("ab", 2), string_repeat("ab", -1), string_hash_to_newline("a#b\\#c") == "a\r\nb#c"]);
show_debug_message([string_trim("\t a b \n"), string_trim_start("--+a-", ["-", "+", ""]), string_trim_end("a--", ["-"])]);
