<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-testkit</artifactId>
  <packaging>jar</packaging>
  <description>Runs workflows in memory, on a virtual clock.</description>

  <dependencies>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-core</artifactId></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId></dependency>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>provided</scope></dependency>
  </dependencies>
</project>
