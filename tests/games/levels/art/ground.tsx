<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="2" columns="2">
 <image source="ground.png" width="20" height="10"/>
 <tile id="1" type="BigBox">
  <properties>
   <property name="loot" value="from its tile"/>
  </properties>
 </tile>
</tileset>
