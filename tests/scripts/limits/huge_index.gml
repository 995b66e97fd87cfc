var _items = [];
_items[2000000000] = 1;
