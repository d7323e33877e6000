<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="goolamp" _label="Goolamp" gl="yes">
  <command arg="--root"/>
  <select id="scene">
    <option id="tour" _label="A tour of the scenes"/>
    <option id="lamp3d" _label="Lava lamp" arg-set="lamp3d"/>
    <option id="goo" _label="Goo" arg-set="goo"/>
    <option id="lamp" _label="Flat wax" arg-set="lamp"/>
    <option id="morph" _label="Drawings" arg-set="morph"/>
    <option id="pond" _label="Pond" arg-set="pond"/>
    <option id="playground" _label="Everything" arg-set="playground"/>
  </select>
  <number id="fps" type="slider" arg="--fps %" _label="Frame rate" _low-label="Low"
          _high-label="High" low="5" high="120" default="30"/>
  <_description>
A lava lamp, and goo, wax and jelly.
  </_description>
</screensaver>
