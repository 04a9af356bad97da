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

  <artifactId>ringsmith-real-device</artifactId>
  <description>Runs generated loops on a real Linux RDMA device.</description>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-devices</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-uverbs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-ping-pong</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
