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

  <artifactId>ringsmith-generator</artifactId>
  <description>Turns a resolved model into Java, C, diagrams and pages.</description>

  <properties>
    <!-- The tests run generated code. -->
    <maven.compiler.testRelease>25</maven.compiler.testRelease>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-dsl</artifactId>
    </dependency>
    <!-- Its report is drawn as a page. -->
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-diff</artifactId>
    </dependency>
    <dependency>
      <groupId>com.palantir.javapoet</groupId>
      <artifactId>javapoet</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The manual shows flyweights on their buffers. -->
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-buffer</artifactId>
      <version>4.1.138.Final</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
