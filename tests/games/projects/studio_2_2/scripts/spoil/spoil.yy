{
  "id": "id-spoil",
  "modelName": "GMScript",
  "name": "spoil"
}
