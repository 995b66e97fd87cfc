{ "resourceType": "GMSequence", "name": "seq_intro", "length": 60, "playbackSpeed": 60,
  "moments": { "Keyframes": [{ "Key": 1, "Channels": { "0": { "Events": ["harmless"] } } }] },
  "tracks": [
    { "resourceType": "GMInstanceTrack", "name": "actor",
      "keyframes": { "Keyframes": [{ "Key": 0, "Length": 60, "Channels": { "0": { "Id": { "name": "obj_child" } } } }] },
      "tracks": [
        { "resourceType": "GMRealTrack", "name": "position", "isCreationTrack": true,
          "keyframes": { "Keyframes": [{ "Key": 0, "Channels": { "0": { "RealValue": 5 }, "1": { "RealValue": 0 } } }] } },
        { "resourceType": "GMRealTrack", "name": "rotation",
          "keyframes": { "Keyframes": [{ "Key": 0, "Channels": { "0": { "RealValue": 90 } } }] } } ] },
    { "resourceType": "GMParticleTrack", "name": "puff",
      "keyframes": { "Keyframes": [{ "Key": 0, "Length": 60, "Channels": { "0": { "Id": { "name": "ps_puff" } } } }] },
      "tracks": [
        { "resourceType": "GMRealTrack", "name": "position",
          "keyframes": { "Keyframes": [{ "Key": 0, "Channels": { "0": { "RealValue": 30 }, "1": { "RealValue": 0 } } }] } } ] },
    { "resourceType": "GMTextTrack", "name": "caption",
      "keyframes": { "Keyframes": [{ "Key": 0, "Length": 60, "Channels": { "0": { "Text": "█", "Alignment": 2 } } }] },
      "tracks": [
        { "resourceType": "GMRealTrack", "name": "position",
          "keyframes": { "Keyframes": [{ "Key": 0, "Channels": { "0": { "RealValue": -10 }, "1": { "RealValue": 36 } } }] } },
        { "resourceType": "GMRealTrack", "name": "frameSize",
          "keyframes": { "Keyframes": [{ "Key": 0, "Channels": { "0": { "RealValue": 32 }, "1": { "RealValue": 20 } } }] } } ] }
  ] }
