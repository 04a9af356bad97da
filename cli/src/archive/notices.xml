<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by Maven. Writes target/notices: cli.txt for the command, and language-server.txt for the editors' archives. -->
<project default="notices">
  <property name="output" location="target/notices"/>
  <!-- Only a POM changes the libraries, so the launcher's everyday build skips the work. -->
  <uptodate property="current" targetfile="${output}/cli.txt">
    <srcfiles dir=".." includes="pom.xml,cli/pom.xml,language-server/pom.xml,dsl/*/pom.xml,generator/*/pom.xml,runtime/*/pom.xml"/>
    <srcfiles dir="src/archive" includes="Notices.java,notices.xml"/>
  </uptodate>

  <target name="notices" unless="current">
    <pathconvert property="epl">
      <restrict><path refid="maven.plugin.classpath"/><name regex="junit-platform-commons-[^/\\]*jar$"/></restrict>
    </pathconvert>
    <pathconvert property="antlr">
      <restrict><path refid="maven.plugin.classpath"/><name regex="antlr-runtime-[^/\\]*sources\.jar$"/></restrict>
    </pathconvert>
    <java sourcefile="src/archive/Notices.java" fork="true" dir="${basedir}" failonerror="true">
      <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"/>
      <sysproperty key="output" value="${output}"/>
      <sysproperty key="libraries" value="${toString:maven.runtime.classpath}"/>
      <sysproperty key="repository" value="${repository}"/>
      <sysproperty key="server" file="../language-server/target/ringsmith-language-server.jar"/>
      <sysproperty key="apache" file="../LICENSE"/>
      <sysproperty key="epl" value="${epl}"/>
      <sysproperty key="antlr" value="${antlr}"/>
    </java>
  </target>
</project>
