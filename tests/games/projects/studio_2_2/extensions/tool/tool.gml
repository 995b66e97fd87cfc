#define twice
var new = argument0 * 2;
return new;
