<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.dsh_automations.app</id>
  <name>DSH Automations</name>
  <summary>Run coding agents on a schedule</summary>
  <summary xml:lang="zh_CN">定时运行编程智能体</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <developer_name>The DSH Automations authors</developer_name>
  <description>
    <p>
      DSH Automations runs DeepSeek Harness coding agents on a schedule, with nobody watching. In the morning it shows
      what ran, whether it really worked, what it changed and what it cost.
    </p>
  </description>
  <launchable type="desktop-id">dsh-automations.desktop</launchable>
  <provides>
    <binary>dsh-automations</binary>
  </provides>
  <releases>
    <release version="1.0.0" date="2027-01-04"/>
  </releases>
  <content_rating type="oars-1.1"/>
</component>
