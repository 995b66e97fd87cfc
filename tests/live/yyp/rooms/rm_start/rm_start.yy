{"name":"rm_start","roomSettings":{"Width":64,"Height":32},"layers":[
  {"resourceType":"GMRInstanceLayer","name":"Instances","instances":[
    {"name":"inst_hero","objectId":{"name":"obj_hero"},"x":5,"y":0}
  ]}
]}
