<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lampwright">
    <comment>Lampwright project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.lamp"/>
    <magic priority="60">
      <match type="string" offset="0:64" value='"format": "lampwright"'/>
    </magic>
  </mime-type>
</mime-info>
