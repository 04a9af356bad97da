<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ringsmith</groupId>
    <artifactId>ringsmith-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>ringsmith-benchmarks</artifactId>
  <description>Times generated loops beside the real providers.</description>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <jmh.version>1.37</jmh.version>
    <typed.loops>${project.build.directory}/generated-sources/loops</typed.loops>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-devices</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>benchmarks</finalName>
    <plugins>
      <!-- The timed loops once more for each device, with its generated classes in place of the interfaces. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <macrodef name="loops">
                  <attribute name="device"/>
                  <attribute name="prefix"/>
                  <attribute name="files" default="Loops.java HarderLoops.java UdSrqLoops.java"/>
                  <sequential>
                    <copy todir="${typed.loops}/org/ringsmith/benchmarks">
                      <fileset dir="${project.build.sourceDirectory}/org/ringsmith/benchmarks"
                               includes="@{files}"/>
                      <globmapper from="*" to="@{prefix}*"/>
                      <filterchain>
                        <replaceregex pattern="runtime\.(?=\w+Queue;)" replace="devices.@{device}." flags="g"/>
                        <replaceregex pattern="\b(Loops|HarderLoops|UdSrqLoops|[A-Z]\w+Queue)\b" replace="@{prefix}\1" flags="g"/>
                      </filterchain>
                    </copy>
                  </sequential>
                </macrodef>
                <loops device="erdma" prefix="Erdma" files="Loops.java HarderLoops.java"/>
                <loops device="hns" prefix="Hns"/>
                <loops device="mlx5" prefix="Mlx5"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>${typed.loops}</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <proc>full</proc>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <overWriteIfNewer>false</overWriteIfNewer>
              <overWriteReleases>true</overWriteReleases>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
