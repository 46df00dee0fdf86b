<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>lockstep-web</artifactId>
  <packaging>war</packaging>
  <description>The REST interface.</description>

  <dependencies>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-runtime</artifactId><version>${project.version}</version><scope>provided</scope></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.enterprise</groupId><artifactId>jakarta.enterprise.cdi-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.annotation</groupId><artifactId>jakarta.annotation-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ws.rs</groupId><artifactId>jakarta.ws.rs-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.servlet</groupId><artifactId>jakarta.servlet-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>io.undertow</groupId><artifactId>undertow-servlet</artifactId><version>2.3.22.Final</version><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Without the check, a class that has been removed stays in the WAR of an earlier build. -->
      <plugin><artifactId>maven-war-plugin</artifactId><configuration><outdatedCheckPath>/</outdatedCheckPath></configuration></plugin>
    </plugins>
  </build>
</project>
