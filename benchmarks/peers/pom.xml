<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-benchmarks</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>lockstep-benchmark-peers</artifactId>
  <packaging>pom</packaging>
  <description>Other embedded workflow engines, each on a class path of its own.</description>

  <modules>
    <module>common</module>
    <module>flowable</module>
    <module>operaton</module>
    <module>dbos</module>
  </modules>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-benchmark-peer</artifactId><version>${project.version}</version></dependency>
    </dependencies>
  </dependencyManagement>
</project>
