<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="rock.png" width="64" height="32"/>
 <tile id="0" type="Rock">
  <properties>
   <property name="friction" type="float" value="0.8"/>
  </properties>
 </tile>
 <tile id="1" type="Slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="Spike">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16">
    <polygon points="0,0 8,-10 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="Water"/>
 <tile id="4" type="OneWayPlank">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="5" type="Halves">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="6" height="16"/>
   <object id="2" x="6" y="0" width="10" height="16"/>
  </objectgroup>
 </tile>
</tileset>
