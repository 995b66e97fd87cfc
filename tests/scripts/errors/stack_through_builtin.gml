function inner(_items) { return _items[2]; }
function outer() { return inner([1, 2]); }
array_foreach([1], outer);
