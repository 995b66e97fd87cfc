#event create
vspeed = 2;

#event step
if (y >= obj_basket.y) {
    if (abs(x - obj_basket.x) < 16) report_catch();
    instance_destroy();
}
