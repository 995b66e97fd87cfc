physics_world_create(0.1);
physics_world_gravity(0, 10);
with (obj_box) {
    var fixture = physics_fixture_create();
    physics_fixture_set_box_shape(fixture, 10, 10);
    // The lower box has no density, so it stands still.
    physics_fixture_set_density(fixture, y < 100);
    physics_fixture_bind(fixture, id);
    physics_fixture_delete(fixture);
}
