// A built-in that Gimlet lacks can be put in a table. Only calling it fails.
var table = { dress: skeleton_skin_set, kind: rollback_game_full };
show_debug_message([is_callable(table.dress), table.kind]);
try {
    table.dress("armour");
} catch (error) {
    show_debug_message(error.message);
}
