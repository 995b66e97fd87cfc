#event create
random_set_seed(1);
global.frame = 0;
global.drifters = [];
global.seekers = [];
meetings = 0;
// The first seeker of each group is far from the room, where it meets only this.
instance_create_depth(-500, -500, 0, obj_drifter);
repeat (120) add_drifter(irandom(290), irandom(290));
for (var _i = 0; _i < 8 * GROUP; _i++) {
    var _at = _i mod GROUP == 0 ? [-500, -500] : [irandom(290), irandom(290)];
    global.seekers[_i] = instance_create_depth(_at[0], _at[1], 0, obj_seeker, { number: _i });
}

#event step
global.frame++;
global.met = [];
global.expected = [];
scatter();

#event step_end
if (!array_equals(global.met, global.expected)) throw $"in frame {global.frame} {global.met} met, not {global.expected}";
meetings += array_length(global.met);
if (global.frame == LAST_FRAME) show_debug_message($"many met: {meetings > 500}");
