<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.gale</groupId>
    <artifactId>gale</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>storm-drpc</artifactId>
  <description>The DRPC server, over Thrift and HTTP or in process.</description>

  <dependencies>
    <dependency>
      <groupId>io.gale</groupId>
      <artifactId>storm-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-http</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- Tests load Apache Storm's client in a class loader of its own. It is on no class path of the build. -->
          <execution>
            <id>apache-storm</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <skip>${skipTests}</skip>
              <outputDirectory>${project.build.directory}/apache-storm</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.storm</groupId>
                  <artifactId>storm-client</artifactId>
                  <version>2.8.3</version>
                </artifactItem>
                <artifactItem>
                  <groupId>org.apache.storm</groupId>
                  <artifactId>storm-shaded-deps</artifactId>
                  <version>2.8.3</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
