<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>lockstep-example-orders</artifactId>
  <description>The step beans and the entity of the orders example, as an EJB jar.</description>

  <dependencies>
    <dependency><groupId>dev.lockstep</groupId><artifactId>lockstep-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.persistence</groupId><artifactId>jakarta.persistence-api</artifactId><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <finalName>orders</finalName>
  </build>
</project>
