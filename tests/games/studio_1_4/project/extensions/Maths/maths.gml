#define inner_cube
return argument0 * argument0 * argument0;
