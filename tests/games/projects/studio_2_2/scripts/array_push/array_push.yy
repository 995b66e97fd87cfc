{
  "id": "id-array_push",
  "modelName": "GMScript",
  "name": "array_push"
}
