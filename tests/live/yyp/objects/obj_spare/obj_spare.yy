{"name":"obj_spare"}
