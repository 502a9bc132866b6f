<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- There is no glob, because other programs write .ron files too. -->
  <mime-type type="application/x-knights-tour">
    <comment>Knight's tour</comment>
    <sub-class-of type="text/plain"/>
    <icon name="knights-tour"/>
    <magic priority="60">
      <match type="string" offset="0" value="KnightsTour(">
        <match type="string" offset="12:32" value="version:"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
