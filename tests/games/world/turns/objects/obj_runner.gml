#event properties
sprite_index = spr_runner;

#event create
scale = 1;
is_due = true;

#event step
if (!is_due) throw $"runner {number} has a turn that it should not";
is_due = false;
if (number mod 5 != 1) x += 20;
if (bbox_left != x - 2 * scale || bbox_right != x + 8 * scale || sprite_width != 10 * scale) {
    throw $"runner {number} has another's box";
}
if (number == global.meddler) meddle(number);
