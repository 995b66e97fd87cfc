{ "resourceType": "GMAnimCurve", "name": "ac_rise", "function": 1, "channels": [
    { "name": "height", "points": [{ "x": 0, "y": 0 }, { "x": 0.5, "y": 2 }, { "x": 1, "y": 1 }] }
] }
