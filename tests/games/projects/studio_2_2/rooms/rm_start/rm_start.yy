{
  "id": "id-rm_start",
  "modelName": "GMRoom",
  "name": "rm_start",
  "parentId": "00000000-0000-0000-0000-000000000000",
  "roomSettings": {"Width": 64, "Height": 64},
  "instanceCreationOrderIDs": ["id-inst_wall", "id-inst_main"],
  "layers": [
    {"modelName": "GMRInstanceLayer", "name": "Instances", "depth": 0, "instances": [{"modelName": "GMRInstance", "id": "id-inst_main", "name": "inst_main", "objId": "id-obj_main", "x": 40, "y": 40, "colour": {"Value": 4294967295}}, {"modelName": "GMRInstance", "id": "id-inst_wall", "name": "inst_wall", "objId": "id-obj_wall", "x": 40, "y": 40, "colour": {"Value": 4294967295}, "creationCodeFile": "InstanceCreationCode_inst_renamed.gml", "properties": [{"modelName": "GMOverriddenProperty", "propertyId": "id-label", "value": "marked"}]}]},
    {"modelName": "GMRAssetLayer", "name": "Free", "depth": 100, "assets": [{"modelName": "GMRGraphic", "name": "tile", "spriteId": "id-spr_pair", "colour": {"Value": 4294967295}, "x": 20, "y": 20, "u0": 0, "v0": 0, "u1": 8, "v1": 8, "w": 16, "h": 8}]},
    {"modelName": "GMRTileLayer", "name": "Map", "depth": 200, "tilesetId": "id-ts_pair", "tiles": {"SerialiseWidth": 2, "SerialiseHeight": 1, "TileSerialiseData": [2147483648, 1]}},
    {"modelName": "GMRBackgroundLayer", "name": "Sky", "depth": 300, "spriteId": "00000000-0000-0000-0000-000000000000", "colour": {"Value": 4294901760}}
  ]
}
