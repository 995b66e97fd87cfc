{
  "id": "id-fnt_a",
  "modelName": "GMFont",
  "name": "fnt_a",
  "glyphs": [
    {"Key": 65, "Value": {"modelName": "GMGlyph", "character": 65, "x": 0, "y": 0, "w": 4, "h": 6, "shift": 5, "offset": 0}}
  ]
}
