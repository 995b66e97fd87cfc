#define twice
return argument0 * 2;

#define second_tab
return twice(argument0) + 1;
