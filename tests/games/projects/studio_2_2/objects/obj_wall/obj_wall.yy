{
  "id": "id-obj_wall",
  "modelName": "GMObject",
  "name": "obj_wall",
  "spriteId": "00000000-0000-0000-0000-000000000000",
  "maskSpriteId": "id-spr_pair",
  "parentObjectId": "00000000-0000-0000-0000-000000000000",
  "properties": [
    {"modelName": "GMObjectProperty", "id": "id-label", "varName": "label", "varType": 2, "value": "plain"}
  ],
  "eventList": [
    {"modelName": "GMEvent", "id": "id-event-0", "eventtype": 0, "enumb": 0, "collisionObjectId": "00000000-0000-0000-0000-000000000000"}
  ]
}
