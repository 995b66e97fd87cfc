#event properties
parent_index = obj_child;
