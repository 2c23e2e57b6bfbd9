<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.gale</groupId>
    <artifactId>gale</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>storm-core</artifactId>
  <description>One worker's engine: executors, routing, ackers, serialization and transport.</description>

  <dependencies>
    <dependency>
      <groupId>io.gale</groupId>
      <artifactId>storm-client</artifactId>
    </dependency>
    <dependency>
      <groupId>com.lmax</groupId>
      <artifactId>disruptor</artifactId>
    </dependency>
    <dependency>
      <groupId>com.carrotsearch</groupId>
      <artifactId>hppc</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-generator-annprocess</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Only the profiles below generate harnesses for the *Stress and *Benchmark classes. -->
          <proc>none</proc>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -Pjcstress -pl storm-core -am process-test-classes -->
    <profile>
      <id>jcstress</id>
      <properties>
        <jcstress.args>-m quick</jcstress.args>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <property name="work" location="${project.build.directory}/jcstress"/>
                    <delete dir="${work}"/>
                    <mkdir dir="${work}/classes"/>
                    <javac srcdir="src/test/java" sourcepath="" includes="**/*Stress.java" destdir="${work}/classes"
                          classpathref="maven.test.classpath" includeantruntime="false" encoding="UTF-8">
                      <compilerarg line="-processor org.openjdk.jcstress.infra.processors.JCStressTestProcessor"/>
                    </javac>
                    <java classname="org.openjdk.jcstress.Main" fork="true" failonerror="true" dir="${work}">
                      <classpath location="${work}/classes"/>
                      <classpath refid="maven.test.classpath"/>
                      <arg line="${jcstress.args}"/>
                    </java>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- mvn -Pjmh -pl storm-core -am process-test-classes -->
    <profile>
      <id>jmh</id>
      <properties>
        <jmh.args>-f 1 -wi 2 -w 1s -i 3 -r 1s</jmh.args>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>jmh</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <property name="work" location="${project.build.directory}/jmh"/>
                    <delete dir="${work}"/>
                    <mkdir dir="${work}/classes"/>
                    <javac srcdir="src/test/java" sourcepath="" includes="**/*Benchmark.java" destdir="${work}/classes"
                          classpathref="maven.test.classpath" includeantruntime="false" encoding="UTF-8">
                      <compilerarg line="-processor org.openjdk.jmh.generators.BenchmarkProcessor"/>
                    </javac>
                    <java classname="org.openjdk.jmh.Main" fork="true" failonerror="true" dir="${work}">
                      <classpath location="${work}/classes"/>
                      <classpath refid="maven.test.classpath"/>
                      <!-- Workers use this collector too. -->
                      <jvmarg value="-XX:+UseParallelGC"/>
                      <arg line="-bm avgt -tu ns -prof gc -foe true -rf text -rff results.txt ${jmh.args}"/>
                    </java>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
