1.0.0←ed6a955d-5826-4f98-a450-10b414266c27←ed6a955d-5826-4f98-a450-10b414266c27|{
    "option_game_speed": 50
}←7fa50043-cea6-4cd0-9521-a8ba8c6ea9f0|{
    "audioGroups": {"Additions": [{"Key": 1, "Value": {"id": "id-music", "groupName": "music"}}], "Checksum": "←"}
}
