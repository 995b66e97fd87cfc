// Keeps the score and shows it.

#event create
coins = 0;

#event keypress:R
room_restart();

#event draw_gui
var _has_won = !instance_exists(obj_coin);
draw_text(40, 6, _has_won ? "You win! Press R to play again." : $"Coins: {coins}");
