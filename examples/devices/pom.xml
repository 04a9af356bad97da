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

  <artifactId>ringsmith-devices</artifactId>
  <description>The example devices: descriptions and their generated classes.</description>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-runtime</artifactId>
    </dependency>
    <!-- Only the classes that attach to a real device need it. -->
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-uverbs</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-generator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ringsmith</groupId>
      <artifactId>ringsmith-replay</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.ringsmith</groupId>
        <artifactId>ringsmith-maven-plugin</artifactId>
        <version>${project.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <sourceDirectory>${project.basedir}</sourceDirectory>
          <includes>
            <include>*/*.wqe</include>
          </includes>
          <failOnWarning>true</failOnWarning>
        </configuration>
      </plugin>
      <!-- Hand-written companions stand beside their device's description. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <skipAddSourceIfMissing>true</skipAddSourceIfMissing>
              <sources>
                <source>erdma/java</source>
                <source>hfi1/java</source>
                <source>hns/java</source>
                <source>mlx5/java</source>
                <source>rxe/java</source>
                <source>xscale/java</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <parameters>true</parameters>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-processing</arg>
                <arg>-Xdoclint:all,-missing</arg>
                <arg>-Werror</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>direct</excludedGroups>
            </configuration>
          </execution>
          <!-- Races run as in an application: with the optimizing compiler, and no guard pages. -->
          <execution>
            <id>direct</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm} -XX:TieredStopAtLevel=4 --enable-native-access=ALL-UNNAMED</argLine>
              <forkCount>1</forkCount>
              <groups>direct</groups>
            </configuration>
          </execution>
          <!-- The other tests run again without native access, where every queue is checked. -->
          <execution>
            <id>checked</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${test.jvm}</argLine>
              <reportNameSuffix>checked</reportNameSuffix>
              <excludedGroups>direct</excludedGroups>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- For the tests that build projects with the plugin. -->
          <systemPropertyVariables>
            <maven.home>${maven.home}</maven.home>
            <ringsmith.localRepository>${settings.localRepository}</ringsmith.localRepository>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
