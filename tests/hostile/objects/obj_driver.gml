#event step
if (!global.is_drawing) take_turn();

#event draw
if (global.is_drawing) take_turn();
