<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ringsmith</groupId>
    <artifactId>ringsmith-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>

  <artifactId>ringsmith-vscode</artifactId>
  <description>The VS Code extension.</description>
  <packaging>pom</packaging>

  <dependencies>
    <!-- Orders the reactor: the extension carries the server's jar. -->
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-language-server</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <testSourceDirectory>test/java</testSourceDirectory>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>notices-check</id>
            <goals><goal>add-test-source</goal></goals>
            <configuration>
              <sources><source>../cli/src/test/java/org/ringsmith/notices</source></sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>vsix</id>
            <phase>package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target xmlns:if="ant:if" xmlns:unless="ant:unless">
                <condition property="npm" value="npm.cmd" else="npm"><os family="windows"/></condition>
                <exec executable="node" failifexecutionfails="false" outputproperty="node.version"><arg value="-v"/></exec>
                <exec executable="${npm}" failifexecutionfails="false" outputproperty="npm.version"><arg value="-v"/></exec>
                <condition property="node.found">
                  <and><matches string="${node.version}" pattern="^v[2-9]\d\."/><matches string="${npm.version}" pattern="^\d"/></and>
                </condition>
                <echo unless:set="node.found" level="warning">Not building the VS Code extension: it needs Node.js 20 or later, with npm.</echo>
                <sequential if:set="node.found">
                  <uptodate property="npm.installed" srcfile="package-lock.json" targetfile="node_modules/.package-lock.json"/>
                  <exec unless:set="npm.installed" executable="${npm}" failonerror="true">
                    <arg line="ci --ignore-scripts --no-audit --no-fund --loglevel=error"/>
                  </exec>
                  <exec executable="${npm}" failonerror="true"><arg line="run --silent package ${project.version}"/></exec>
                </sequential>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <goals><goal>testCompile</goal></goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <maven.repository>${settings.localRepository}</maven.repository>
            <ringsmith.vsix>${project.build.directory}/ringsmith-${project.version}.vsix</ringsmith.vsix>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
