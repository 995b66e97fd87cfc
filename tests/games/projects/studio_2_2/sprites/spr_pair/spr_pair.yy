{
  "id": "id-spr_pair",
  "modelName": "GMSprite",
  "name": "spr_pair",
  "width": 16,
  "height": 8,
  "xorig": 3,
  "yorig": 2,
  "playbackSpeed": 12,
  "playbackSpeedType": 0,
  "bboxmode": 2,
  "colkind": 1,
  "bbox_left": 1,
  "bbox_right": 14,
  "bbox_top": 0,
  "bbox_bottom": 7,
  "frames": [
    {"modelName": "GMSpriteFrame", "id": "id-frame", "compositeImage": {"modelName": "GMSpriteImage", "FrameId": "id-frame"}}
  ]
}
