#event properties
sprite_index = spr_box;
visible = false;
loot:any = "none";

#event create
show_debug_message($"{x} {y} {image_xscale} {image_yscale} {image_angle} {loot}");
