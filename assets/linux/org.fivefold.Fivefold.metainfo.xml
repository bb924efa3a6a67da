<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fivefold.Fivefold</id>
  <name>Fivefold</name>
  <summary>Play and learn five in a row</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Fivefold is a game of Gomoku: two sides take turns to place a stone, and the first with five in a row
      wins. Play the computer at any level from beginner to tournament strength, a friend on the same screen,
      or online through a server that anyone can host.
    </p>
    <p>A coach gives hints, shows you the move that lost a game and why, and sets puzzles.</p>
  </description>
  <launchable type="desktop-id">fivefold.desktop</launchable>
  <provides>
    <binary>fivefold</binary>
    <mediatype>application/x-gomoku-sgf</mediatype>
    <mediatype>application/x-piskvork-psq</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>touch</control>
    <control>keyboard</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="social-chat">mild</content_attribute>
  </content_rating>
  <releases>
    <release version="0.1.0" date="2027-01-04"/>
  </releases>
</component>
