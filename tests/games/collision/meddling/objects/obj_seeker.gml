#event properties
sprite_index = spr_box;

#event collision obj_drifter
if (number mod GROUP == 0) {
    meddle(number);
    expect_meetings(number);
} else {
    array_push(global.met, [number, other.id]);
}
