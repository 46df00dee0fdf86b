<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>lockstep-benchmarks</artifactId>
  <packaging>pom</packaging>
  <description>Measures the real distribution, and other engines on the same database.</description>

  <modules>
    <module>driver</module>
    <module>archive</module>
    <module>runner</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-benchmark-driver</artifactId><version>${project.version}</version></dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- A module that names this plugin runs on the class path target/classes:target/lib/*. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <phase>package</phase>
              <goals><goal>copy-dependencies</goal></goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Off by default, so that an ordinary build downloads no other engine. -->
    <profile>
      <id>peers</id>
      <modules>
        <module>peers</module>
      </modules>
    </profile>
  </profiles>
</project>
