<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>cli</id>
  <formats>
    <format>zip</format>
  </formats>

  <files>
    <file>
      <source>src/archive/ringsmith</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/archive/ringsmith.cmd</source>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>src/archive/java.sh</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../examples/ping-pong/run</source>
      <outputDirectory>examples/ping-pong</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>target/ringsmith.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>target/THIRD-PARTY-NOTICES.txt</source>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>ringsmith-runtime.jar</outputFileNameMapping>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.ringsmith:ringsmith-runtime</include>
      </includes>
    </dependencySet>
  </dependencySets>

  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>LICENSE</include>
        <include>README.md</include>
        <include>.mvn/jdk.sh</include>
        <include>examples/ping-pong/src/main/**</include>
        <include>docs/**</include>
        <include>examples/devices/*/*.wqe</include>
        <include>examples/devices/*/traces/*.json</include>
        <include>examples/consumer/pom.xml</include>
        <include>examples/consumer/src/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
