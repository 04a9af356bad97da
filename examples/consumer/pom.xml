<?xml version="1.0" encoding="UTF-8"?>
<!-- A project of its own, as yours would be. It needs JDK 25, and Ringsmith installed by `./build install -DskipTests`. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>consumer</artifactId>
  <version>1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <ringsmith.version>0.1.0</ringsmith.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-runtime</artifactId>
      <version>${ringsmith.version}</version>
    </dependency>
    <!-- Only for the description that src/main/wqe/ssd.wqe imports. -->
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-devices</artifactId>
      <version>${ringsmith.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.ringsmith</groupId>
        <artifactId>ringsmith-maven-plugin</artifactId>
        <version>${ringsmith.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <configuration>
          <mainClass>org.example.consumer.Main</mainClass>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
