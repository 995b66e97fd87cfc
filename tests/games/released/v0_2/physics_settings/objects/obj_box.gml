#event properties
sprite_index = spr_box;

#event step_end
show_debug_message("{0} {1} {2}", round(phy_mass), round(phy_com_x), round(phy_linear_velocity_x));
