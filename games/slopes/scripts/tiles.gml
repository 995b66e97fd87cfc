// Rooms are drawn with plain rock and slopes. This gives the rock its edges and moss when a room starts.

enum TILE {
    EMPTY = 0,
    ROCK = 1,
    FIRST_SLOPE = 2,  // Two steep slopes, then two gentle ones of two tiles each.
    LAST_SLOPE = 7,   // After it come two slopes for ceilings.
    UNDER_SLOPE = 10, // The rock that goes below each slope, in the same order.
    EDGES = 16,       // Rock for each combination of neighbours.
}

function add_rock_edges(_tilemap) {
    for (var _y = 0; _y < tilemap_get_height(_tilemap); _y++) {
        for (var _x = 0; _x < tilemap_get_width(_tilemap); _x++) {
            if (tilemap_get(_tilemap, _x, _y) == TILE.ROCK) {
                tilemap_set(_tilemap, choose_rock(_tilemap, _x, _y), _x, _y);
            }
        }
    }
}

function choose_rock(_tilemap, _x, _y) {
    var _above = tilemap_get(_tilemap, _x, _y - 1);
    if (_above >= TILE.FIRST_SLOPE && _above <= TILE.LAST_SLOPE) {
        return TILE.UNDER_SLOPE + _above - TILE.FIRST_SLOPE;
    }

    // Outside the map tilemap_get() gives -1, which counts as more rock.
    var _up = _above != TILE.EMPTY;
    var _right = tilemap_get(_tilemap, _x + 1, _y) != TILE.EMPTY;
    var _down = tilemap_get(_tilemap, _x, _y + 1) != TILE.EMPTY;
    var _left = tilemap_get(_tilemap, _x - 1, _y) != TILE.EMPTY;
    return TILE.EDGES + _up + 2 * _right + 4 * _down + 8 * _left;
}
