function show(channel) {
    var line = "";
    for (var i = -1; i <= 9; i++) line += $" {animcurve_channel_evaluate(channel, i / 8)}";
    show_debug_message(line);
}

function point(posx, value) {
    var made = animcurve_point_new();
    made.posx = posx;
    made.value = value;
    return made;
}

var curve = animcurve_create(), channel = animcurve_channel_new();
channel.name = "height";
show(channel);
channel.points = [point(0, 0), point(0.5, 10), point(1, 2)];
curve.channels = [animcurve_channel_new(), channel];
show(animcurve_get_channel(curve, "height"));
channel.type = animcurvetype_catmullrom;
show(animcurve_get_channel(curve, 1));

// An ease in and out.
channel.type = animcurvetype_bezier;
channel.points = [{ posx: 0, value: 0, tx1: 0.5, ty1: 0 }, { posx: 1, value: 8, tx0: -0.5, ty0: 0 }];
show(channel);

show_debug_message(animcurve_exists(curve));
animcurve_destroy(curve);
show_debug_message([animcurve_exists(curve), animcurve_exists({}), animcurve_get(7)]);
animcurve_get_channel_index(curve, "hieght");
