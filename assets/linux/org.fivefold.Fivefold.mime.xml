<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gomoku-sgf">
    <comment>Gomoku game record (SGF)</comment>
    <!-- The system's type for every SGF file. -->
    <sub-class-of type="application/x-go-sgf"/>
    <generic-icon name="text-x-generic"/>
    <!-- The weight is below the default of 50, so a file without GM[4] keeps the system's type. -->
    <glob pattern="*.sgf" weight="40"/>
    <magic priority="60">
      <match type="string" value="(" offset="0:8">
        <match type="string" value="GM[4]" offset="2:256"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-piskvork-psq">
    <comment>Gomoku game record (Piskvork)</comment>
    <sub-class-of type="text/plain"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.psq"/>
    <magic>
      <match type="string" value="Piskvorky " offset="0"/>
    </magic>
  </mime-type>
</mime-info>
