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

  <artifactId>ringsmith-importer</artifactId>
  <description>Turns C headers into .wqe text.</description>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-dsl</artifactId>
    </dependency>
    <!-- A re-release of Eclipse CDT that runs outside Eclipse. Its internal packages are used: upgrade with care. -->
    <dependency>
      <groupId>io.joern</groupId>
      <artifactId>eclipse-cdt-core</artifactId>
      <version>9.2.100.202507101054+1</version>
    </dependency>
    <!-- CDT logs through SLF4J, which complains on standard error unless it has somewhere to send that. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.7</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
