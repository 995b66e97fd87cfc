{
  "id": "id-rooms",
  "modelName": "GMFolder",
  "name": "rooms",
  "children": ["id-rm_start", "id-rm_later"]
}
