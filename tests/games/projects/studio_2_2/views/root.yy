{
  "id": "id-root",
  "modelName": "GMFolder",
  "name": "root",
  "isDefaultView": true,
  "children": ["id-rooms"]
}
