// Native code guesses the shape of `self` in branches that had not run when it was compiled.
// no stress
function update(_branch) {
    steps += 1;
    if (_branch == 1) rare += 10;
    if (_branch == 2) {
        added = 5;
        rare += added;
    }
    if (_branch == 3) with (friend) rare += 100;
}

var _friend = { rare: 0, steps: 0 };
var _usual = { steps: 0, rare: 0, friend: _friend };
var _reordered = { friend: _friend, rare: 0, steps: 0 };
with (_usual) {
    repeat (2000000) update(0);
    for (var _branch = 1; _branch <= 3; _branch++) update(_branch);
}
with (_reordered) for (var _branch = 1; _branch <= 3; _branch++) update(_branch);
show_debug_message([_usual.steps, _usual.rare, _reordered.steps, _reordered.rare, _friend.steps, _friend.rare]);
