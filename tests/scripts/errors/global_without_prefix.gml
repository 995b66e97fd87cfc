global.coins = 3;
with ({}) coins += 1;
