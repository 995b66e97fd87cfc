#event create
global.frame = 0;
global.runners = [];
for (var _i = 0; _i < 200; _i++) global.runners[_i] = instance_create_depth(0, 10 * _i, 0, obj_runner, { number: _i });
for (var _i = 150; _i < 200; _i += 7) rescale(global.runners[_i]);

#event step_begin
global.meddler = 60 + 13 * global.frame mod 70;
with (obj_runner) {
    is_due = true;
    start = x;
}

#event step_end
with (obj_runner) {
    if (is_due) throw $"runner {number} missed its turn in frame {global.frame}";
    if (xprevious != start) throw $"runner {number} was at {start}, not {xprevious}";
    expect_found(id);
}
if (++global.frame == 24) show_debug_message($"{instance_number(obj_runner)} are left");
