// The parent of things that are only there to be looked at.

#event create
depth += 50; // Behind the rest of its layer.
