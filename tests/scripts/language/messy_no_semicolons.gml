// Code written without semicolons or optional brackets.
var _gold = 10, _rank = 0
var _bonus
_bonus = 4 _gold += _bonus
show_debug_message(_gold)
if _gold > 12 _rank = 2 else _rank = 1
show_debug_message(_rank)
if (_gold > 12) && (_rank == 2) || (_bonus < 0) { show_debug_message("both") }
while _gold > 5 { _gold -= 4 }
show_debug_message(_gold)
repeat 3 _gold *= 2
show_debug_message(_gold)
switch _rank
{
    case 1: { show_debug_message("one") } break
    case 2: { show_debug_message("two") } break
}
var _total = _gold
    + _rank
    - _bonus
show_debug_message(_total)
var _halve = function(_n) { return _n / 2 }
show_debug_message(_halve(_total))
