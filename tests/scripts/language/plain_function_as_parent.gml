function Listener() {
    heard = 0;
    static hear = function() { heard++; };
}
function Dog() : Listener() constructor {}

var dog = new Dog();
dog.hear();
show_debug_message(dog.heard);
