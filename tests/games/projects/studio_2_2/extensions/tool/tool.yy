{
  "id": "id-tool",
  "modelName": "GMExtension",
  "name": "tool",
  "files": [
    {"filename": "tool.gml", "functions": [{"name": "tool_twice", "externalName": "twice"}]}
  ]
}
