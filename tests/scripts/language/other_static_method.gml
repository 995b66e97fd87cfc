// In a static method called with a dot, self is the struct and other is the caller.
function Engine() constructor {
    label = "engine";
    fuel = 10;
    static burn = function() { fuel -= 1; };
    static thrust = function() { return 4; };
    static tick = function() {
        show_debug_message(self.label + " " + other.label);
        with (other) {
            show_debug_message(self.label + " " + other.label);
            other.burn();
            other.fuel -= cargo;
            show_debug_message(self.label + " " + other.label);
        }
        var _push = self.thrust();
        other.travelled += _push;
        show_debug_message(self.label + " " + other.label);
    };
}
function run_engine() { engine.tick(); }
var _ship = { label: "ship", cargo: 2, travelled: 0, engine: new Engine() };
with (_ship) run_engine();
show_debug_message(_ship.engine.fuel);
show_debug_message(_ship.travelled);
