// A toString member replaces the default text of a struct.
function Money(_cents) constructor {
    cents = _cents;
    static toString = function() { return string(cents) + "c"; };
}
function Tip(_cents) : Money(_cents) constructor {}
var _price = new Money(250);
show_debug_message(_price);
show_debug_message("cost " + string(_price));
show_debug_message($"due: {_price}");
show_debug_message("{0} paid", _price);
show_debug_message(new Tip(30));
var _door = { open: false, toString: function() { return open ? "ajar" : "shut"; } };
show_debug_message(_door);
_door.open = true;
show_debug_message(_door);
