#event create
randomize();

#event keypress:space
show_debug_message([random(100), irandom(1000), irandom(-1000), irandom_range(5, 50), choose("a", "b", "c")]);
