/// Some drifters grow far larger than the rest.
function upheaval() {
    array_foreach(global.drifters, function(_drifter) { resize(_drifter, 20); }, 0, 2);
}
