#macro GREETING "hello"
enum Mood { calm }
global.creations = 0;

function Pet() constructor {
    static speak = function() { return "old static"; };
}

function count() {
    static calls = 0;
    return ++calls;
}
