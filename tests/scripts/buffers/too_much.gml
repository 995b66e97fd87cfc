// no stress
// A size that no game could mean is refused before any memory is taken.
buffer_create(100000000000, buffer_fixed, 1);
