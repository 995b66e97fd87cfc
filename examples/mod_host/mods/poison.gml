#macro POISON_DAMAGE 5

on_turn(function(hero) {
    hero.hurt(POISON_DAMAGE);
    show_debug_message($"{hero.name} is poisoned, and has {hero.hp} hit points");
});

return { title: "Poison", version: 2 };
