{"name":"obj_hero","eventList":[{"eventType":3,"eventNum":0}]}
