<?xml version="1.0" encoding="UTF-8"?>
<!-- What target/gale-VERSION.tar.gz holds. The module examples assembles it, so paths start there. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <!-- Every mode is given, or a umask would decide who can run Gale. For that, each folder needs an entry too. -->
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>%regex[|bin|conf(/systemd)?|docs]</include>
        <include>%regex[examples(/hashtags|/scheduler)?(/src|/target)?]</include>
        <include>%regex[examples/(testing|prometheus)]</include>
      </includes>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>bin/storm</include>
        <include>examples/benchmark</include>
        <include>examples/hashtags/run</include>
      </includes>
      <fileMode>0755</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>README.md</include>
        <!-- By name, since the builder's own conf may hold a key. -->
        <include>conf/storm.yaml</include>
        <include>conf/systemd/*.service</include>
        <include>docs/*.*</include>
        <!-- At the paths that they have in a checkout, so that the manual's commands and links hold in both. -->
        <include>examples/target/gale-examples.jar</include>
        <include>examples/src/main/**</include>
        <include>examples/hashtags/target/gale-example-hashtags.jar</include>
        <include>examples/hashtags/posts.jsonl</include>
        <include>examples/hashtags/src/main/**</include>
        <include>examples/scheduler/target/gale-example-scheduler.jar</include>
        <include>examples/scheduler/src/main/**</include>
        <include>examples/testing/src/**</include>
        <include>examples/prometheus/*.yml</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../docs/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../storm-daemons/target/lib</directory>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../storm-ui/target/lib</directory>
      <outputDirectory>lib/ui</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>../storm-ui/target/storm-ui.jar</source>
      <outputDirectory>lib/ui</outputDirectory>
      <destName>storm-ui-${project.version}.jar</destName>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
