<?xml version="1.0" encoding="UTF-8"?>
<!-- Run by Maven, which has put the platform's jars in ${plugins} and sets `version` and `target`. -->
<project default="site">
  <property name="platform" location="${target}/platform"/>
  <property name="plugins" location="${platform}/plugins"/>
  <property name="source" location="${target}/site-source"/>
  <property name="notices" location="${source}/THIRD-PARTY-NOTICES.txt"/>
  <property name="site" location="${target}/site"/>
  <loadresource property="osgi.version">
    <string value="${version}"/>
    <filterchain><replacestring from="-" to="."/></filterchain>
  </loadresource>

  <!-- Wraps libraries that the workbench needs as bundles, and that Maven Central has only as plain jars. -->
  <macrodef name="wrap">
    <attribute name="bundle"/>
    <attribute name="bundleVersion"/>
    <attribute name="jars"/>
    <attribute name="exports"/>
    <sequential>
      <jar destfile="${plugins}/@{bundle}-@{bundleVersion}.jar">
        <restrict>
          <archives><zips><fileset dir="${target}/plain-jars" includes="@{jars}"/></zips></archives>
          <name name="org/**"/>
        </restrict>
        <manifest>
          <attribute name="Bundle-ManifestVersion" value="2"/>
          <attribute name="Bundle-SymbolicName" value="@{bundle}"/>
          <attribute name="Bundle-Version" value="@{bundleVersion}"/>
          <attribute name="Export-Package" value="@{exports}"/>
          <attribute name="DynamicImport-Package" value="org.w3c.dom,org.w3c.dom.*,javax.xml.*"/>
        </manifest>
      </jar>
    </sequential>
  </macrodef>

  <target name="platform" description="A runnable Eclipse, never shipped.">
    <wrap bundle="org.apache.batik.css" bundleVersion="1.17.0" jars="batik-*,xml-apis-ext-*"
          exports="org.apache.batik.css.parser,org.w3c.css.sac;org.w3c.css.sac.helpers;version=1.3.0"/>
    <wrap bundle="org.apache.commons.jxpath" bundleVersion="1.3.0" jars="commons-jxpath-*"
          exports="org.apache.commons.jxpath;org.apache.commons.jxpath.ri;org.apache.commons.jxpath.ri.compiler;org.apache.commons.jxpath.ri.model;org.apache.commons.jxpath.util;version=1.3.0"/>
    <pathconvert property="bundles" pathsep=",">
      <fileset dir="${plugins}" excludes="org.eclipse.osgi-*,org.eclipse.equinox.launcher-*"/>
      <chainedmapper>
        <flattenmapper/>
        <firstmatchmapper>
          <regexpmapper from="^.*(felix\.scr|equinox\.common|equinox\.event)-.*" to="reference:file:\0@2:start"/>
          <regexpmapper from="^.*core\.runtime-.*" to="reference:file:\0@start"/>
          <globmapper from="*" to="reference:file:*"/>
        </firstmatchmapper>
      </chainedmapper>
    </pathconvert>
    <pathconvert property="launcher"><fileset dir="${plugins}" includes="org.eclipse.equinox.launcher-*"/></pathconvert>
    <pathconvert property="framework"><fileset dir="${plugins}" includes="org.eclipse.osgi-*"/><flattenmapper/></pathconvert>
    <echo file="${platform}/configuration/config.ini">osgi.framework=file:plugins/${framework}
osgi.bundles.defaultStartLevel=4
osgi.bundles=${bundles}
</echo>
  </target>

  <target name="plug-in">
    <delete dir="${source}"/>
    <!-- The libraries in lib are among the server's. -->
    <copy file="../language-server/target/THIRD-PARTY-NOTICES.txt" tofile="${notices}"/>
    <jar destfile="${source}/plugins/org.ringsmith.eclipse_${osgi.version}.jar" manifest="src/p2/MANIFEST.MF">
      <manifest><attribute name="Bundle-Version" value="${osgi.version}"/></manifest>
      <fileset dir="${target}/classes"/>
      <fileset file="../LICENSE"/>
      <fileset file="${notices}"/>
      <zipfileset dir="${target}/embedded" prefix="lib"/>
      <zipfileset file="../language-server/target/ringsmith-language-server.jar" prefix="server"/>
    </jar>
  </target>

  <target name="site" depends="platform,plug-in">
    <fail message="The language server is not built: add -am.">
      <condition><not><available file="../language-server/target/ringsmith-language-server.jar"/></not></condition>
    </fail>
    <filter token="VERSION" value="${osgi.version}"/>
    <copy file="src/p2/site.xml" todir="${source}" filtering="true"/>
    <copy file="src/p2/feature.xml" todir="${source}/feature" filtering="true"/>
    <zip destfile="${source}/features/org.ringsmith.feature_${osgi.version}.jar" basedir="${source}/feature"/>
    <delete dir="${site}"/>
    <!-- Without the names and the qualifier, the site would record this machine's paths. -->
    <java jar="${launcher}" fork="true" failonerror="true">
      <jvmarg line="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --sun-misc-unsafe-memory-access=allow"/>
      <arg value="-install"/><arg file="${platform}"/>
      <arg value="-configuration"/><arg file="${platform}/configuration"/>
      <arg line="-nosplash -consoleLog -application org.eclipse.equinox.p2.publisher.UpdateSitePublisher"/>
      <arg value="-source"/><arg file="${source}"/>
      <arg value="-metadataRepository"/><arg value="file:${site}"/>
      <arg value="-artifactRepository"/><arg value="file:${site}"/>
      <arg line="-metadataRepositoryName Ringsmith -artifactRepositoryName Ringsmith -categoryQualifier org.ringsmith"/>
      <arg line="-publishArtifacts -compress"/>
    </java>
    <zip destfile="${target}/ringsmith-eclipse-${version}-site.zip" basedir="${site}" compress="false">
      <fileset file="../LICENSE"/>
      <fileset file="${notices}"/>
    </zip>
  </target>
</project>
