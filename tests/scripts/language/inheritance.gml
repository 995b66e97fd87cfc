// The parent runs first; lookups go own field, then up the static chain.
global.order = "";
function Animal(_legs) constructor {
    global.order += "A";
    legs = _legs;
    static sound = function() { return "..."; };
    static intro = function() { return $"{legs} legs, {sound()}"; };
}
function Bird(_call = "tweet") : Animal(1 + 1) constructor {
    global.order += "B";
    cry = _call;
    static sound = function() { return cry; };
}
function Crow() : Bird("caw") constructor {
    global.order += "C";
}
var _crow = new Crow();
show_debug_message(global.order);
show_debug_message(_crow.intro());
var _bird = new Bird(), _worm = new Animal(0);
show_debug_message(_bird.intro());
show_debug_message(_worm.intro());
show_debug_message($"{is_instanceof(_crow, Animal)} {is_instanceof(_crow, Crow)} {is_instanceof(_bird, Crow)}");
show_debug_message(instanceof(_crow));
show_debug_message(static_get(static_get(Crow)) == static_get(Bird));
var _base_sound = method(_crow, Animal.sound);
show_debug_message(_base_sound());
