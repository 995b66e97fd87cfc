// The parent of everything that can be stood on or walked into: a column from the sea up to `top`.

#event properties
top:real = 0;

#event create
// Ground is sorted by its back edge and actors by their front edge,
// so an actor is drawn over the ground it stands on, and under what is nearer.
depth = -bbox_top;
