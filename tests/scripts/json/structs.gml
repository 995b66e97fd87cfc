// What JSON has no way to write comes back through tagged strings.
var _list = ds_list_create();
var _json = json_stringify({ text: "a\"\n水", numbers: [1, 0.1, int64(2), int64(1) << 60, -infinity], _list, act: function() {} });
show_debug_message(_json);
var _back = json_parse(_json);
show_debug_message([typeof(_back.numbers[3]), _back.numbers[4], _back._list, json_parse(_json, undefined, true)._list]);
show_debug_message(json_stringify({ a: [1, {}], b: [] }, true));

// As editors and people write it.
show_debug_message(json_parse(chr(0xFEFF) + "{\r\n\"a\": [1, null,], // why\r\n\"b\": \"\\ud83d\\ude42\"}"));
show_debug_message(typeof(json_parse("9007199254740993")));

json_parse(@'{"a":[5],"b":6}', function(_key, _value) { show_debug_message($"{_key}: {_value}"); return _value; });
show_debug_message(json_stringify({ a: [1], b: 2 }, false, function(_key, _value) { return is_real(_value) ? _value * 2 : _value; }));

array_foreach(["", "{\"a\":\n1 2}", "[] x", string_repeat("[", 100000), 5], function(_bad) {
    try { json_parse(_bad); } catch (_error) { show_debug_message(_error.message); }
});
var _ring = {};
_ring.me = _ring;
show_debug_message(json_stringify(_ring));
