{ "resourceType": "GMParticleSystem", "name": "ps_puff", "emitters": [{
    "name": "Emitter", "enabled": true, "mode": 1, "emitCount": 2, "spriteId": { "name": "spr_box" },
    "lifetimeMin": 50, "lifetimeMax": 50, "scaleX": 1, "scaleY": 1, "sizeMin": 1, "sizeMax": 1,
    "startColour": 4294967295, "midColour": 4294967295, "endColour": 4294967295
}] }
