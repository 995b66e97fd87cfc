// This mod has a mistake: from the second turn on, its loop never ends. Not even `catch` keeps it going.
on_turn(function(hero, turn) {
    try {
        while (turn > 1) {}
    } catch (_error) {}
});

return { title: "Runaway", version: 1 };
