<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.gale</groupId>
    <artifactId>gale</artifactId>
    <version>0.1.0</version>
    <relativePath>pom.xml</relativePath>
  </parent>

  <!-- Nothing depends on it, so it runs while storm-client compiles. It lies here since Spotless looks only downwards. -->
  <artifactId>gale-format</artifactId>
  <packaging>pom</packaging>
  <description>Checks the format of all modules.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <directory>${project.basedir}/target/format</directory>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <configuration>
          <java>
            <includes>
              <include>*/src/main/java/**/*.java</include>
              <include>*/src/test/java/**/*.java</include>
              <include>*/*/src/main/java/**/*.java</include>
              <include>*/*/src/test/java/**/*.java</include>
            </includes>
          </java>
        </configuration>
        <executions>
          <execution>
            <phase>process-sources</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
