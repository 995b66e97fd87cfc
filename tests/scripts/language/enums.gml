// Enum members are global int64 constants.
show_debug_message(Phase.Play);
enum Phase { Menu, Play, Over, COUNT }
enum Code { Low = -2, Next, High = 5 * 4, Higher, }
enum Mask { Wall = 1 << 0, Water = 1 << 3, Both = Phase.COUNT * 3 }
show_debug_message(Phase.COUNT);
show_debug_message($"{Code.Low} {Code.Next} {Code.High} {Code.Higher}");
show_debug_message((Mask.Wall | Mask.Water) == Mask.Both);
var _phase = Phase.Over;
show_debug_message($"{is_int64(_phase)} {is_real(_phase)}");
var _titles = array_create(Phase.COUNT, "-");
_titles[_phase] = "over";
show_debug_message(_titles);
var _plain = 2;
switch (_plain) {
    case Phase.Play: show_debug_message("play"); break;
    case Phase.Over: show_debug_message("over"); break;
}
