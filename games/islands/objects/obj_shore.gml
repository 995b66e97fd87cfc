// Draws shallow water and foam around the islands, above the sea and below everything else.

#event draw
with (obj_land) {
    if (on_shore) draw_sprite(spr_shallows, 0, x, y);
}
with (obj_land) {
    if (on_shore) draw_sprite(spr_foam, current_time div 220, x, y);
}
