on_turn(function(hero) {
    static is_spent = false;
    if (hero.hp <= 5 && !is_spent) {
        is_spent = true;
        hero.hp += 10;
        show_debug_message($"{hero.name} finds a second wind");
    }
});

return { title: "Second wind", version: 1 };
