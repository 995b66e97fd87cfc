/// One of the instances, if there are any.
function some(number) {
    return instance_find(all, number mod max(instance_number(all), 1));
}

/// Enough instances that going through them all would not be the quickest way.
function scatter(object) {
    repeat (20) instance_create_depth(irandom_range(-100, 300), random_range(-100, 300), 0, object);
}

/// Asks every kind of question about a family, on behalf of one of the instances.
function check(family, x1, y1, x2, y2, asker) {
    var radius = min(abs(x2), 200);
    with (some(asker)) {
        agree(family, collision_point, collision_point_list, [x1, y1], [true, false]);
        agree(family, collision_rectangle, collision_rectangle_list, [x1, y1, x2, y2], [false, true]);
        agree(family, collision_line, collision_line_list, [x1, y1, x2, y2], [true, false]);
        agree(family, collision_circle, collision_circle_list, [x1, y1, radius], [true, true]);
        agree(family, collision_ellipse, collision_ellipse_list, [x1, y1, x2, y2], [false, false]);
        agree(family, instance_position, instance_position_list, [x2, y2], []);
        var is_met = agree(family, instance_place, instance_place_list, [x1, y1], []);
        if (place_meeting(x1, y1, family) != is_met) throw "place_meeting differs from instance_place";
    }
}

/// Says whether anything was found.
function agree(family, find_one, find_all, before, after) {
    var members = [], wanted = [], found = [], list = ds_list_create();
    with (family) array_push(members, id);
    for (var i = 0; i < array_length(members); i++) {
        var hit = script_execute_ext(find_one, array_concat(before, [members[i]], after));
        if (hit != noone) array_push(wanted, hit);
    }
    script_execute_ext(find_all, array_concat(before, [family], after, [list, false]));
    for (var i = 0; i < ds_list_size(list); i++) array_push(found, list[| i]);
    ds_list_destroy(list);
    array_sort(wanted, true);
    array_sort(found, true);
    var first = script_execute_ext(find_one, array_concat(before, [family], after));
    if (!array_equals(found, wanted) || (first == noone ? array_length(wanted) > 0 : !array_contains(wanted, first))) {
        throw $"{script_get_name(find_one)} found {first} and {found}, but one by one it finds {wanted}";
    }
    return first != noone;
}
