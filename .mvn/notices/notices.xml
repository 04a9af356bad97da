<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by Maven, in a module that bundles its libraries. Writes that module's target/THIRD-PARTY-NOTICES.txt. -->
<project name="notices" default="notices">
  <dirname property="here" file="${ant.file.notices}"/>
  <property name="output" location="target/THIRD-PARTY-NOTICES.txt"/>
  <!-- Only a POM changes the libraries, so the launcher's everyday build skips the work. -->
  <uptodate property="current" targetfile="${output}">
    <srcfiles dir="${here}/../.." includes="pom.xml,cli/pom.xml,language-server/pom.xml,dsl/*/pom.xml,generator/*/pom.xml,runtime/*/pom.xml"/>
    <srcfiles dir="${here}"/>
  </uptodate>

  <target name="notices" unless="current">
    <pathconvert property="epl">
      <restrict><path refid="maven.plugin.classpath"/><name regex="junit-platform-commons-[^/\\]*jar$"/></restrict>
    </pathconvert>
    <pathconvert property="antlr">
      <restrict><path refid="maven.plugin.classpath"/><name regex="antlr-runtime-[^/\\]*sources\.jar$"/></restrict>
    </pathconvert>
    <java sourcefile="${here}/Notices.java" fork="true" dir="${basedir}" failonerror="true">
      <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"/>
      <sysproperty key="output" value="${output}"/>
      <sysproperty key="libraries" value="${toString:maven.runtime.classpath}"/>
      <sysproperty key="repository" value="${repository}"/>
      <sysproperty key="apache" file="${here}/../../LICENSE"/>
      <sysproperty key="epl" value="${epl}"/>
      <sysproperty key="antlr" value="${antlr}"/>
    </java>
  </target>
</project>
