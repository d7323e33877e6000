<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>rs.goolamp.goolamp</id>
  <name>goolamp</name>
  <summary>A lava lamp to leave on</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>(MIT OR Apache-2.0) AND OFL-1.1</project_license>
  <description>
    <p>A lava lamp whose wax is really simulated, so it never repeats and you can stir it. It casts the time, your words or your logo in that wax. Leave it on as a wallpaper, a desk ornament or a screensaver, in your own colours and your own room.</p>
  </description>
  <launchable type="desktop-id">goolamp.desktop</launchable>
  <provides>
    <binary>goolamp</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
