{
  "id": "id-obj_main",
  "modelName": "GMObject",
  "name": "obj_main",
  "spriteId": "00000000-0000-0000-0000-000000000000",
  "maskSpriteId": "id-spr_pair",
  "parentObjectId": "00000000-0000-0000-0000-000000000000",
  "eventList": [
    {"modelName": "GMEvent", "id": "id-event-0", "eventtype": 0, "enumb": 0, "collisionObjectId": "00000000-0000-0000-0000-000000000000"},
    {"modelName": "GMEvent", "id": "id-bump", "eventtype": 4, "enumb": 0, "collisionObjectId": "id-obj_wall"}
  ]
}
