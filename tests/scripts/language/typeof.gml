// Names that typeof gives each kind of value.
function plain() {}
enum Suit { Clubs }
show_debug_message(typeof(3));
show_debug_message(typeof(NaN) + " " + typeof(infinity));
show_debug_message(typeof("3"));
show_debug_message(typeof(false));
show_debug_message(typeof(int64(3)));
show_debug_message(typeof(Suit.Clubs));
show_debug_message(typeof([3]));
show_debug_message(typeof({ n: 3 }));
show_debug_message(typeof(function() { return 3; }));
show_debug_message(typeof(undefined));
show_debug_message(typeof(pointer_null));
show_debug_message(typeof(plain));
