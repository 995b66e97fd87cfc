// The parent of everything that hurts to touch and can be jumped on.
