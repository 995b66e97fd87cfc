// Close whole cases go through a table; any other subject is still compared with each case.
enum Door { Shut, Ajar, Open, Gone = 5 }
function name_of(_state) {
    switch (_state) {
        case Door.Shut: return "shut";
        case Door.Ajar: return "ajar";
        case Door.Open: return "open";
        case Door.Gone: return "gone";
        default: return "other";
    }
}
var _subjects = [0, Door.Ajar, 2.000001, true, 3, 5, 6, -1, 1.5, "2", undefined, NaN, [1]];
for (var _i = 0; _i < array_length(_subjects); _i++) show_debug_message(name_of(_subjects[_i]));
