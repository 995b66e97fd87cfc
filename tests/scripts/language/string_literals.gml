// Escapes and verbatim strings.
show_debug_message("say \"hi\" \\ bye");
show_debug_message("one\ntwo");
show_debug_message(ord("\t"));
show_debug_message("\x4B");
show_debug_message("\113");
show_debug_message("\u3a9 \u263A");
show_debug_message(string_length("\u1F680"));
show_debug_message(@"C:\new\table");
show_debug_message(@'a "quoted" word');
show_debug_message(string_length(@"\n"));
show_debug_message("// not /* a comment */");
