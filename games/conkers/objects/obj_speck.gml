// A bit of something, or a falling leaf. In a physics room `speed` moves nothing, so it moves itself.

#event properties
sprite_index = spr_leaf;
weight:real = 0.08;
across:real = random_range(-1.2, 1.2);
down:real = random_range(-2.4, -0.4);

#event step
if (global.menu != undefined) exit;
down += weight;
x += across;
y += down;
if (y > GROUND_Y + 3) instance_destroy();
