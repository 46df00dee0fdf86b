<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lockstep</groupId>
    <artifactId>lockstep-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>lockstep-example-remote-step</artifactId>
  <description>The message-driven bean of the remote step example, as an EJB jar.</description>

  <dependencies>
    <dependency><groupId>jakarta.ejb</groupId><artifactId>jakarta.ejb-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.inject</groupId><artifactId>jakarta.inject-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.jms</groupId><artifactId>jakarta.jms-api</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>jakarta.json</groupId><artifactId>jakarta.json-api</artifactId><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <finalName>remote-step</finalName>
  </build>
</project>
