{
  "id": "id-rm_later",
  "modelName": "GMRoom",
  "name": "rm_later",
  "roomSettings": {"Width": 8, "Height": 8}
}
