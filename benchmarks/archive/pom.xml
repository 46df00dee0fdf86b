<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-benchmarks</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>lockstep-benchmark-archive</artifactId>
  <packaging>war</packaging>
  <description>Step beans, the hand-written baselines, and the driver as an application that is deployed beside Lockstep.</description>

  <dependencies>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-benchmark-driver</artifactId></dependency>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.annotation</groupId><artifactId>jakarta.annotation-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.enterprise.concurrent</groupId><artifactId>jakarta.enterprise.concurrent-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.inject</groupId><artifactId>jakarta.inject-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.jms</groupId><artifactId>jakarta.jms-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.json</groupId><artifactId>jakarta.json-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.servlet</groupId><artifactId>jakarta.servlet-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.transaction</groupId><artifactId>jakarta.transaction-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ws.rs</groupId><artifactId>jakarta.ws.rs-api</artifactId><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <finalName>benchmarks</finalName>
  </build>
</project>
