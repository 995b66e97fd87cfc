{
  "id": "id-ts_pair",
  "modelName": "GMTileSet",
  "name": "ts_pair",
  "spriteId": "id-spr_pair",
  "tilewidth": 8,
  "tileheight": 8
}
