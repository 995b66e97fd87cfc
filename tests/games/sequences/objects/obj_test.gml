// Each test brings its own events.
