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

  <artifactId>ringsmith-language-server</artifactId>
  <description>Editor features over the Language Server Protocol.</description>

  <properties>
    <!-- Beside the plain jar, on which the command line depends. -->
    <runnable.jar>ringsmith-language-server.jar</runnable.jar>
    <runnable.main>org.ringsmith.server.Main</runnable.main>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-dsl</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-diff</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-decode</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-generator</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource><directory>src/main/resources</directory></resource>
      <resource>
        <directory>../examples/devices</directory>
        <targetPath>org/ringsmith/devices</targetPath>
        <includes>
          <include>*/*.wqe</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <id>notices</id>
            <phase>prepare-package</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
