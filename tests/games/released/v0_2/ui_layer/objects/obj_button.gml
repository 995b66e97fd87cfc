#event properties
sprite_index = spr_block;
label:string = "";

#event create
show_debug_message($"{label} at {x} {y}, {sprite_width} by {sprite_height}");
