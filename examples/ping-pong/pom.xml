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

  <artifactId>ringsmith-ping-pong</artifactId>
  <description>Applications written once, for the loopback device and real ones.</description>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-devices</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The loopback's tests run again without native access, where every queue is checked. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>checked</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm}</argLine>
              <reportNameSuffix>checked</reportNameSuffix>
              <includes>
                <include>**/LoopbackTest.java</include>
                <include>**/StrictLoopbackTest.java</include>
                <include>**/DatagramTest.java</include>
                <include>**/DataInCompletionsTest.java</include>
                <include>**/HeaderAndInvalidationTest.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
